#include "app/status-panel.h"

#include "app/common.h"
#include "model/units.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_FILES 20

struct _AnemoStatusPanel
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkImage *icon;
  GtkLabel *amount;
  GtkLabel *format;
  GtkLabel *verdict;
  GtkBox *details;

  AnemoProfile *profile;
};

G_DEFINE_FINAL_TYPE (AnemoStatusPanel, anemo_status_panel, ADW_TYPE_BIN)

static const struct
{
  const char *heading;
  const char *verdict;
  const char *icon;
  const char *style_class;
} severities[] = {
  [ANEMO_SEVERITY_NOTE] = { N_ ("Notes"), N_ ("Nothing skipped; see the notes"),
                            "dialog-information-symbolic", "dim-label" },
  [ANEMO_SEVERITY_DOUBT] = { N_ ("Doubtful"), N_ ("Some values are doubtful"),
                             "dialog-warning-symbolic", "warning" },
  [ANEMO_SEVERITY_LOSS] = { N_ ("Skipped"), N_ ("Part of the input was skipped"),
                            "dialog-warning-symbolic", "error" },
};

static const char *const record_kinds[ANEMO_N_RECORD_KINDS] = {
  [ANEMO_RECORD_EXECUTION] = N_ ("Executions"),
  [ANEMO_RECORD_COMPILE] = N_ ("Compilation only"),
  [ANEMO_RECORD_SYNC] = N_ ("On-demand copies"),
  [ANEMO_RECORD_PARTIAL] = N_ ("Without a total"),
};

static GtkBox *
add_section (AnemoStatusPanel *self, const char *heading)
{
  GtkBox *section = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));

  gtk_box_append (section, anemo_text_new (heading, "heading"));
  gtk_box_append (self->details, GTK_WIDGET (section));
  return section;
}

static void
add_pair (GtkBox *section, const char *name, const char *value)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18));
  GtkWidget *value_label = gtk_label_new (value);

  gtk_widget_add_css_class (value_label, "dim-label");
  gtk_widget_add_css_class (value_label, "numeric");
  gtk_widget_set_valign (value_label, GTK_ALIGN_START);
  gtk_box_append (row, anemo_text_new (name, ""));
  gtk_box_append (row, value_label);
  gtk_box_append (section, GTK_WIDGET (row));
}

static void
list_files (AnemoStatusPanel *self)
{
  guint n_files = anemo_profile_get_n_sources (self->profile);
  GtkBox *section = add_section (self, g_dngettext (GETTEXT_PACKAGE, "File", "Files", n_files));

  for (guint i = 0; i < MIN (n_files, MAX_LISTED_FILES); i++)
    {
      const AnemoSourceInfo *source = anemo_profile_get_source (self->profile, i);
      add_pair (section, source->name, _ (source->format));
    }
  if (n_files > MAX_LISTED_FILES)
    {
      g_autofree char *count = anemo_format_count (n_files - MAX_LISTED_FILES);
      add_pair (section, _ ("Other files"), count);
    }
}

static void
list_records (AnemoStatusPanel *self)
{
  const AnemoGraphSums *totals = anemo_profile_get_totals (self->profile);
  GtkBox *section = add_section (self, _ ("Records"));

  for (guint kind = 0; kind < ANEMO_N_RECORD_KINDS; kind++)
    {
      g_autofree char *count = anemo_format_count (totals->n_by_kind[kind]);
      if (totals->n_by_kind[kind] > 0)
        add_pair (section, _ (record_kinds[kind]), count);
    }
}

static void
list_notices (AnemoStatusPanel *self, AnemoSeverity severity)
{
  const AnemoNotices *notices = anemo_profile_get_notices (self->profile);
  GtkBox *section = NULL;

  for (guint i = 0; i < anemo_notices_get_length (notices); i++)
    {
      const AnemoNotice *notice = anemo_notices_get (notices, i);
      if (notice->severity != severity)
        continue;
      if (section == NULL)
        section = add_section (self, _ (severities[severity].heading));

      g_autofree char *text = anemo_notice_describe (notice);
      gtk_box_append (section, anemo_text_new (text, ""));
    }
}

static void
fill_details (AnemoStatusPanel *self)
{
  anemo_widget_remove_children (GTK_WIDGET (self->details));
  list_files (self);
  if (anemo_profile_has_records (self->profile))
    list_records (self);
  list_notices (self, ANEMO_SEVERITY_LOSS);
  list_notices (self, ANEMO_SEVERITY_DOUBT);
  list_notices (self, ANEMO_SEVERITY_NOTE);
}

static void
show_amount (AnemoStatusPanel *self)
{
  gint64 n_records = anemo_profile_get_totals (self->profile)->n_records;
  g_autofree char *count = anemo_format_count (n_records);
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s record read", "%s records read", (gulong)n_records), count);

  gtk_label_set_text (self->amount,
                      anemo_profile_has_records (self->profile) ? text : _ ("Summaries read"));
}

static void
show_format (AnemoStatusPanel *self)
{
  guint n_files = anemo_profile_get_n_sources (self->profile);
  g_autofree char *files =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u file", "%u files", n_files), n_files);

  gtk_label_set_text (
      self->format, n_files == 1 ? _ (anemo_profile_get_source (self->profile, 0)->format) : files);
}

static void
set_verdict (AnemoStatusPanel *self, const char *text, const char *icon, const char *style_class)
{
  gtk_label_set_text (self->verdict, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict),
                              (const char *[]){ "caption", style_class, NULL });
  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon), (const char *[]){ style_class, NULL });
}

static void
show_verdict (AnemoStatusPanel *self)
{
  const AnemoNotices *notices = anemo_profile_get_notices (self->profile);
  AnemoSeverity worst = ANEMO_SEVERITY_NOTE;

  for (guint i = 0; i < anemo_notices_get_length (notices); i++)
    worst = MAX (worst, anemo_notices_get (notices, i)->severity);
  if (anemo_notices_get_length (notices) == 0)
    set_verdict (self, _ ("Nothing skipped"), "emblem-ok-symbolic", "dim-label");
  else
    set_verdict (self, _ (severities[worst].verdict), severities[worst].icon,
                 severities[worst].style_class);
}

void
anemo_status_panel_set_profile (AnemoStatusPanel *self, AnemoProfile *profile)
{
  g_set_object (&self->profile, profile);
  show_amount (self);
  show_format (self);
  show_verdict (self);
}

static void
finalize (GObject *object)
{
  g_clear_object (&ANEMO_STATUS_PANEL (object)->profile);
  G_OBJECT_CLASS (anemo_status_panel_parent_class)->finalize (object);
}

static void
anemo_status_panel_class_init (AnemoStatusPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ANEMO_RESOURCE ("status-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, AnemoStatusPanel, button);
  gtk_widget_class_bind_template_child (widget_class, AnemoStatusPanel, icon);
  gtk_widget_class_bind_template_child (widget_class, AnemoStatusPanel, amount);
  gtk_widget_class_bind_template_child (widget_class, AnemoStatusPanel, format);
  gtk_widget_class_bind_template_child (widget_class, AnemoStatusPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, AnemoStatusPanel, details);
  gtk_widget_class_bind_template_callback (widget_class, fill_details);
}

static void
anemo_status_panel_init (AnemoStatusPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  anemo_menu_button_fill (self->button);
}
