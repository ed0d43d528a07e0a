/* The keys that go from mark to mark in any chart. */
#include "app/widgets/chart-view-private.h"

void
anemo_chart_view_step (AnemoChartView *self, int places)
{
  anemo_chart_view_move_to_mark (self, anemo_chart_view_get_highlighted_position (self) + places);
}

static gboolean
on_key_pressed (AnemoChartView *self, guint keyval, guint keycode, GdkModifierType state)
{
  gboolean has_mark = anemo_chart_view_get_highlighted_position (self) != ANEMO_NO_MARK;

  if ((state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  switch (keyval)
    {
    case GDK_KEY_Right:
    case GDK_KEY_Down:
      anemo_chart_view_step (self, 1);
      return GDK_EVENT_STOP;
    case GDK_KEY_Left:
    case GDK_KEY_Up:
      anemo_chart_view_step (self, -1);
      return GDK_EVENT_STOP;
    case GDK_KEY_Home:
    case GDK_KEY_End:
      anemo_chart_view_move_to_mark (self, keyval == GDK_KEY_Home ? 0 : G_MAXINT);
      return GDK_EVENT_STOP;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_space:
      anemo_chart_view_activate_highlighted (self);
      return has_mark;
    case GDK_KEY_Escape:
      anemo_chart_view_clear_highlight (self);
      return has_mark;
    default:
      return GDK_EVENT_PROPAGATE;
    }
}

GtkEventController *
anemo_chart_keys_new (AnemoChartView *view)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), view);
  return keys;
}
