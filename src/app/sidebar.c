#include "app/sidebar.h"

#include "app/common.h"
#include "app/picker.h"
#include "app/status-panel.h"

#include <glib/gi18n-lib.h>

struct _AnemoSidebar
{
  GtkBox parent_instance;

  GtkListBox *pages;
  GtkWidget *views_heading;
  GtkWidget *fold_row;
  GtkWidget *steady_row;
  GtkWidget *steady_reason;
  GtkBox *filters;
  AnemoStatusPanel *status;

  AnemoPicker *graph_picker;
  AnemoPicker *device_picker;
};

G_DEFINE_FINAL_TYPE (AnemoSidebar, anemo_sidebar, GTK_TYPE_BOX)

/* No tooltips here: one would cover the next row and take its click. */
static GtkListBoxRow *
add_page_row (AnemoSidebar *self, const char *page, const char *title, const char *description)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkWidget *icon =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "name", page, NULL);

  anemo_image_set_page_icon (GTK_IMAGE (icon), page);
  gtk_box_append (box, icon);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", page);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.page");
  gtk_list_box_append (self->pages, row);
  return GTK_LIST_BOX_ROW (row);
}

static void
add_view_row (AnemoSidebar *self, const AnemoAnalysis *analysis)
{
  GtkListBoxRow *row =
      add_page_row (self, analysis->id, _ (analysis->title), _ (analysis->description));
  g_autofree char *action = g_strconcat ("win.show-", analysis->id, NULL);
  g_autofree char *label = g_strdup_printf (_ ("Show %s on the dashboard"), _ (analysis->title));
  GtkWidget *toggle =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "action-name", action, "valign", GTK_ALIGN_CENTER, NULL);

  anemo_widget_set_accessible_label (toggle, label);
  gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (row)), toggle);
}

void
anemo_sidebar_select_page (AnemoSidebar *self, const char *page)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->pages, i)) != NULL; i++)
    if (g_str_equal (gtk_widget_get_name (GTK_WIDGET (row)), page))
      gtk_list_box_select_row (self->pages, row);
}

static void
on_filter_picked (GtkWidget *picker, const char *value, gpointer action)
{
  gtk_widget_activate_action (picker, action, "s", value);
}

static AnemoPicker *
add_filter (AnemoSidebar *self, const char *title, const char *action)
{
  GtkWidget *picker = anemo_picker_new (title, ANEMO_OPTION_CHOICE);

  g_signal_connect (picker, "picked", G_CALLBACK (on_filter_picked), (gpointer)action);
  gtk_box_append (self->filters, picker);
  return ANEMO_PICKER (picker);
}

static void
show_filter (AnemoPicker *picker, GArray *choices, const char *value)
{
  anemo_picker_set_choices (picker, choices, value);
  gtk_widget_set_sensitive (GTK_WIDGET (picker), choices->len > 1);
  anemo_widget_set_style_class (GTK_WIDGET (picker), "filtering", value != NULL);
}

static void
on_scope_changed (AnemoSidebar *self, AnemoState *state)
{
  const AnemoScope *scope = anemo_state_get_scope (state);

  gtk_widget_set_visible (self->fold_row, scope->can_fold);
  show_filter (self->graph_picker, scope->graphs, scope->filter->graph);
  show_filter (self->device_picker, scope->devices, scope->filter->device);
}

static void
on_profile_changed (AnemoSidebar *self, AnemoState *state)
{
  gboolean has_records = anemo_profile_has_records (anemo_state_get_profile (state));

  gtk_widget_set_sensitive (self->steady_row, has_records);
  gtk_widget_set_visible (self->steady_reason, !has_records);
  anemo_status_panel_set_profile (self->status, anemo_state_get_profile (state));
}

static void
place_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer heading)
{
  if (g_str_equal (gtk_widget_get_name (GTK_WIDGET (row)), anemo_registry_list ()[0]->id)
      && gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (row, heading);
}

static void
anemo_sidebar_class_init (AnemoSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ANEMO_TYPE_STATUS_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, ANEMO_RESOURCE ("sidebar.ui"));
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, pages);
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, views_heading);
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, fold_row);
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, steady_row);
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, steady_reason);
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, filters);
  gtk_widget_class_bind_template_child (widget_class, AnemoSidebar, status);
}

static void
anemo_sidebar_init (AnemoSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  add_page_row (self, ANEMO_DASHBOARD_PAGE, _ ("Dashboard"), _ ("The ticked views on one page"));
  for (const AnemoAnalysis *const *view = anemo_registry_list_across_runs (); *view != NULL; view++)
    add_page_row (self, (*view)->id, _ ((*view)->title), _ ((*view)->description));
  for (const AnemoAnalysis *const *analysis = anemo_registry_list (); *analysis != NULL; analysis++)
    add_view_row (self, *analysis);
  gtk_list_box_set_header_func (self->pages, place_heading, self->views_heading, NULL);

  self->graph_picker = add_filter (self, _ ("Filter by graph"), "win.filter-graph");
  self->device_picker = add_filter (self, _ ("Filter by device"), "win.filter-device");
}

GtkWidget *
anemo_sidebar_new (AnemoState *state)
{
  GtkWidget *self = g_object_new (ANEMO_TYPE_SIDEBAR, NULL);

  g_signal_connect_object (state, "scope-changed", G_CALLBACK (on_scope_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "scope-renewed", G_CALLBACK (on_scope_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "profile-changed", G_CALLBACK (on_profile_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
