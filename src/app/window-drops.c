/* Files dropped on the window. It divides into zones, side by side, for what can be done with them
 * on the page that shows. */
#include "app/window-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *icon;
  const char *title;
  const char *description;
  const char *list; /* the runs that it adds to; NULL opens the files */
} Zone;

typedef struct
{
  const Zone *items[2];
  int count;
} Zones;

static const Zone open_zone = { "document-open-symbolic", N_ ("Drop to Open"),
                                N_ ("Several files make one profile") };
static const Zone compare_zone = { "anemo-compare-symbolic", N_ ("Drop to Compare"),
                                   N_ ("The open profile is the base"), ANEMO_NEW_RUNS };
static const Zone base_zone = { "list-add-symbolic", N_ ("Add to Base"),
                                N_ ("Runs from before the change"), ANEMO_BASE_RUNS };
static const Zone new_zone = { "list-add-symbolic", N_ ("Add to New"),
                               N_ ("Runs from after the change"), ANEMO_NEW_RUNS };
static const Zone sizes_zone = { "anemo-scaling-symbolic", N_ ("Add to Scaling"),
                                 N_ ("Runs at other sizes"), ANEMO_SIZED_RUNS };

static Zones
get_zones (AnemoWindow *self)
{
  const char *page = gtk_stack_get_visible_child_name (self->pages);

  if (g_strcmp0 (gtk_stack_get_visible_child_name (self->screens), "profile") != 0)
    return (Zones){ { &open_zone }, 1 };
  if (g_strcmp0 (page, anemo_compare_view.id) == 0)
    return (Zones){ { &base_zone, &new_zone }, 2 };
  if (g_strcmp0 (page, anemo_scaling_view.id) == 0)
    return (Zones){ { &open_zone, &sizes_zone }, 2 };
  return (Zones){ { &open_zone, &compare_zone }, 2 };
}

static int
find_zone (AnemoWindow *self, const Zones *zones, double x)
{
  GtkWidget *area = GTK_WIDGET (self->screens);
  gboolean in_right_half = x > gtk_widget_get_width (area) / 2.0;

  return zones->count > 1 && in_right_half != (gtk_widget_get_direction (area) == GTK_TEXT_DIR_RTL);
}

static gboolean
on_drop (AnemoWindow *self, const GValue *value, double x)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  Zones zones = get_zones (self);
  const Zone *zone = zones.items[find_zone (self, &zones, x)];

  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_list_store_append (files, link->data);
  gtk_widget_hide (self->drop_hint);
  if (zone->list != NULL)
    anemo_window_add_runs (self, zone->list, G_LIST_MODEL (files));
  else
    anemo_window_open (self, G_LIST_MODEL (files));
  return TRUE;
}

static GdkDragAction
on_motion (AnemoWindow *self, double x)
{
  Zones zones = get_zones (self);
  int position = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (self->drop_hint); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    anemo_widget_set_style_class (child, "aimed-at", position++ == find_zone (self, &zones, x));
  return GDK_ACTION_COPY;
}

static void
on_drag_changed (AnemoWindow *self, GParamSpec *spec, GtkDropTarget *target)
{
  Zones zones = get_zones (self);

  anemo_widget_remove_children (self->drop_hint);
  for (int i = 0; i < zones.count; i++)
    gtk_box_append (GTK_BOX (self->drop_hint),
                    g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", zones.items[i]->icon, "title",
                                  _ (zones.items[i]->title), "description",
                                  _ (zones.items[i]->description), NULL));
  gtk_widget_set_visible (self->drop_hint, gtk_drop_target_get_current_drop (target) != NULL);
}

void
anemo_window_set_up_drops (AnemoWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  g_signal_connect_swapped (target, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "notify::current-drop", G_CALLBACK (on_drag_changed), self);
  gtk_widget_add_controller (GTK_WIDGET (self->screens), GTK_EVENT_CONTROLLER (target));
}
