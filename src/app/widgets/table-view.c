#include "app/widgets/table-view.h"

#include "app/widgets/common.h"
#include "app/widgets/table-cell.h"
#include "app/widgets/table-clipboard.h"
#include "app/widgets/table-columns.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LONG_TABLE_HEIGHT 560

struct _AnemoTableView
{
  GtkWidget parent_instance;

  AnemoTableModel *model;
  gboolean preview;
  AnemoTable *fitted_table; /* what the columns were last measured for */
  AnemoTimeUnit fitted_unit;

  GtkWidget *scroller;
  GtkWidget *columns;
  GtkWidget *menu;
  guint menu_position;
};

G_DEFINE_FINAL_TYPE (AnemoTableView, anemo_table_view, GTK_TYPE_WIDGET)

static guint key_activated;

static AnemoKey
get_key (AnemoTableView *self, guint position)
{
  if (position >= anemo_table_model_get_n_rows (self->model))
    return (AnemoKey){ 0 };
  return anemo_table_get_key (anemo_table_model_get_table (self->model),
                              anemo_table_model_get_row (self->model, position));
}

static void
activate_row (AnemoTableView *self, guint position)
{
  g_autoptr (AnemoTable) owner_of_key = g_object_ref (anemo_table_model_get_table (self->model));
  AnemoKey key = get_key (self, position);

  if (anemo_key_leads_somewhere (&key))
    g_signal_emit (self, key_activated, 0, NULL, &key);
}

/* The height follows the whole table, so that the page stays still during a search. */
static void
fit_height (AnemoTableView *self, AnemoTable *table)
{
  gboolean is_long = !self->preview && anemo_table_get_n_rows (table) > ANEMO_SHORT_TABLE_ROWS;

  g_object_set (self->scroller, "vscrollbar-policy",
                is_long ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER, "min-content-height",
                is_long ? LONG_TABLE_HEIGHT : -1, NULL);
  gtk_widget_set_vexpand (GTK_WIDGET (self), is_long);
}

static void
fit_to_rows (AnemoTableView *self)
{
  AnemoTable *table = anemo_table_model_get_table (self->model);
  AnemoTimeUnit unit = anemo_table_model_get_time_unit (self->model);
  gboolean new_unit = unit != self->fitted_unit;

  fit_height (self, table);
  /* Until it is in a window it has no font to measure with. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || (table == self->fitted_table && !new_unit))
    return;
  anemo_table_columns_fit (GTK_COLUMN_VIEW (self->columns), new_unit);
  g_set_weak_pointer (&self->fitted_table, table);
  self->fitted_unit = unit;
}

/* A new order or search starts at its top. */
static void
scroll_to_top (AnemoTableView *self)
{
  gtk_adjustment_set_value (
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
}

static gboolean
can_scroll_vertically (AnemoTableView *self, double dy)
{
  GtkAdjustment *rows = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  double above = gtk_adjustment_get_value (rows);
  double below = gtk_adjustment_get_upper (rows) - gtk_adjustment_get_page_size (rows) - above;

  return (dy < 0 ? above : below) >= 1;
}

/* A scrolled window swallows the wheel even where it cannot move, which would trap the page under
 * the pointer. So it is made deaf to the events that it has no use for. */
static gboolean
route_scroll (GtkEventController *source, double dx, double dy, AnemoTableView *self)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (self->scroller);
  gboolean sideways =
      fabs (dx) >= fabs (dy)
      || (gtk_event_controller_get_current_event_state (source) & GDK_SHIFT_MASK) != 0;
  GtkEventControllerScrollFlags flags = GTK_EVENT_CONTROLLER_SCROLL_KINETIC;

  if (sideways || can_scroll_vertically (self, dy))
    flags |= GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES;
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_scroll_set_flags (GTK_EVENT_CONTROLLER_SCROLL (controller), flags);
    }
  return GDK_EVENT_PROPAGATE;
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  anemo_table_copy_selection (widget, ANEMO_TABLE_VIEW (widget)->model);
}

static void
select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_selection_model_select_all (GTK_SELECTION_MODEL (ANEMO_TABLE_VIEW (widget)->model));
}

static void
show_details (GtkWidget *widget, const char *action, GVariant *parameter)
{
  activate_row (ANEMO_TABLE_VIEW (widget), ANEMO_TABLE_VIEW (widget)->menu_position);
}

static GtkWidget *
create_menu (void)
{
  g_autoptr (GMenu) items = g_menu_new ();

  g_menu_append (items, _ ("Show _Details"), "table.show-details");
  g_menu_append (items, _ ("_Copy"), "table.copy");
  g_menu_append (items, _ ("Select _All"), "table.select-all");
  return g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", items, "has-arrow", FALSE, "halign",
                       GTK_ALIGN_START, NULL);
}

static void
open_menu (AnemoTableView *self, AnemoTableCell *cell, double x, double y)
{
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (self->model);
  guint position = anemo_table_cell_get_position (cell);
  AnemoKey key = get_key (self, position);

  if (self->menu == NULL)
    {
      self->menu = create_menu ();
      gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
    }
  if (!gtk_selection_model_is_selected (selection, position))
    gtk_selection_model_select_item (selection, position, TRUE);
  self->menu_position = position;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.show-details",
                                 anemo_key_leads_somewhere (&key));
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
on_secondary_click (GtkGesture *gesture, int n_presses, double x, double y, AnemoTableView *self)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (!ANEMO_IS_TABLE_CELL (picked))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  open_menu (self, ANEMO_TABLE_CELL (picked), x, y);
}

static void
open_menu_at_focus (GtkWidget *view, const char *action, GVariant *parameter)
{
  GtkWidget *cell = gtk_root_get_focus (gtk_widget_get_root (view));
  graphene_rect_t bounds;

  while (cell != NULL && !ANEMO_IS_TABLE_CELL (cell))
    cell = gtk_widget_get_first_child (cell);
  if (cell != NULL && gtk_widget_compute_bounds (cell, view, &bounds))
    open_menu (ANEMO_TABLE_VIEW (view), ANEMO_TABLE_CELL (cell), MAX (0, bounds.origin.x),
               bounds.origin.y + bounds.size.height);
}

static void
anemo_table_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (anemo_table_view_parent_class)->map (widget);
  fit_to_rows (ANEMO_TABLE_VIEW (widget));
}

static void
anemo_table_view_dispose (GObject *object)
{
  AnemoTableView *self = ANEMO_TABLE_VIEW (object);

  anemo_widget_remove_children (GTK_WIDGET (self));
  g_clear_weak_pointer (&self->fitted_table);
  g_clear_object (&self->model);
  G_OBJECT_CLASS (anemo_table_view_parent_class)->dispose (object);
}

static void
anemo_table_view_class_init (AnemoTableViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = anemo_table_view_dispose;
  widget_class->map = anemo_table_view_map;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (widget_class, "tableview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  key_activated = anemo_key_signal_new (klass);

  gtk_widget_class_install_action (widget_class, "table.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "table.select-all", NULL, select_all);
  gtk_widget_class_install_action (widget_class, "table.show-details", NULL, show_details);
  gtk_widget_class_install_action (widget_class, "table.menu", NULL, open_menu_at_focus);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Menu, 0, "table.menu", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "table.menu",
                                       NULL);
}

static void
anemo_table_view_init (AnemoTableView *self)
{
  GtkGesture *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->columns = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->columns, NULL);
  gtk_widget_set_parent (self->scroller, GTK_WIDGET (self));
  g_signal_connect_swapped (self->columns, "activate", G_CALLBACK (activate_row), self);

  g_signal_connect (click, "pressed", G_CALLBACK (on_secondary_click), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_event_controller_set_propagation_phase (scroll, GTK_PHASE_CAPTURE);
  g_signal_connect (scroll, "scroll", G_CALLBACK (route_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
}

GtkWidget *
anemo_table_view_new (AnemoTableModel *model, gboolean preview)
{
  AnemoTableView *self = g_object_new (ANEMO_TYPE_TABLE_VIEW, NULL);
  GtkColumnView *columns = GTK_COLUMN_VIEW (self->columns);

  self->model = g_object_ref (model);
  self->preview = preview;
  anemo_table_columns_add (columns, model, !preview);
  gtk_column_view_set_single_click_activate (columns, preview);
  gtk_column_view_set_model (columns, GTK_SELECTION_MODEL (model));
  anemo_widget_set_accessible_label (self->columns,
                                     anemo_table_get_title (anemo_table_model_get_table (model)));
  anemo_widget_set_style_class (GTK_WIDGET (self), "preview", preview);

  g_signal_connect_object (model, "rows-changed", G_CALLBACK (fit_to_rows), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "query-applied", G_CALLBACK (scroll_to_top), self,
                           G_CONNECT_SWAPPED);
  fit_to_rows (self);
  return GTK_WIDGET (self);
}

AnemoTableModel *
anemo_table_view_get_model (AnemoTableView *self)
{
  return self->model;
}
