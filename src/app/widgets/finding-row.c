#include "app/widgets/finding-row.h"

#include "app/widgets/common.h"

#include <glib/gi18n-lib.h>

struct _AnemoFindingRow
{
  GtkBox parent_instance;

  AnemoResult *result;
  const AnemoFinding *finding;

  GtkWidget *rank;
  GtkWidget *title;
  GtkWidget *saving;
  GtkWidget *evidence;
  GtkWidget *advice;
  GtkWidget *snippet;
  GtkWidget *code;
  GtkWidget *copy;
  GtkWidget *link;
};

G_DEFINE_FINAL_TYPE (AnemoFindingRow, anemo_finding_row, GTK_TYPE_BOX)

static guint key_activated;

static void
on_link_clicked (AnemoFindingRow *self)
{
  g_autoptr (AnemoResult) result = g_object_ref (self->result);

  g_signal_emit (self, key_activated, 0, self->finding->view, &self->finding->key);
}

static void
on_copy_clicked (AnemoFindingRow *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->finding->code);
  anemo_widget_show_toast (GTK_WIDGET (self), _ ("Copied"));
}

static void
show_saving (AnemoFindingRow *self, AnemoTimeUnit time_unit)
{
  const AnemoFinding *finding = self->finding;
  g_autofree char *time = anemo_format (finding->saving, time_unit);
  g_autofree char *exact = anemo_format_exact (finding->saving);
  /* Translators: a time, then words such as "25% of the steady time". */
  g_autofree char *text = anemo_value_is_number (finding->saving)
                              ? g_strdup_printf (_ ("Saves at most %s · %s"), time, finding->detail)
                              : NULL;

  anemo_label_show_text (self->saving, text);
  gtk_widget_set_tooltip_text (self->saving, exact);
}

void
anemo_finding_row_show (AnemoFindingRow *self, AnemoResult *result, guint position,
                        AnemoTimeUnit time_unit, gboolean brief)
{
  const AnemoFinding *finding = anemo_result_get_finding (result, position);
  g_autofree char *rank = anemo_format_count (position + 1);
  g_autofree char *link = g_strdup_printf (_ ("Show chart: %s"), finding->title);
  g_autofree char *copy = g_strdup_printf (_ ("Copy the code: %s"), finding->title);

  g_set_object (&self->result, result);
  self->finding = finding;

  anemo_label_show_text (self->rank, rank);
  anemo_label_show_text (self->title, finding->title);
  show_saving (self, time_unit);
  anemo_label_show_text (self->evidence, brief ? NULL : finding->evidence);
  anemo_label_show_text (self->advice, brief ? NULL : finding->advice);
  anemo_label_show_text (self->code, finding->code);
  gtk_widget_set_visible (self->snippet, !brief && finding->code != NULL);
  gtk_widget_set_tooltip_text (self->title, brief ? finding->evidence : NULL);
  anemo_widget_set_accessible_label (self->link, link);
  anemo_widget_set_accessible_label (self->copy, copy);
}

static void
anemo_finding_row_finalize (GObject *object)
{
  g_clear_object (&ANEMO_FINDING_ROW (object)->result);
  G_OBJECT_CLASS (anemo_finding_row_parent_class)->finalize (object);
}

static void
anemo_finding_row_class_init (AnemoFindingRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = anemo_finding_row_finalize;
  key_activated = anemo_key_signal_new (klass);
}

static GtkWidget *
create_header (AnemoFindingRow *self)
{
  GtkWidget *header = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   1, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  self->title = anemo_paragraph_new ("heading");
  self->saving = anemo_paragraph_new ("saving numeric");
  self->link = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show Chart"), "has-frame", FALSE,
                             "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (self->link, "lead");
  anemo_widget_set_accessible_description (self->link,
                                           _ ("Opens the view that holds the evidence"));
  g_signal_connect_swapped (self->link, "clicked", G_CALLBACK (on_link_clicked), self);
  gtk_box_append (GTK_BOX (words), self->title);
  gtk_box_append (GTK_BOX (words), self->saving);
  gtk_box_append (GTK_BOX (header), words);
  gtk_box_append (GTK_BOX (header), self->link);
  return header;
}

static GtkWidget *
create_snippet (AnemoFindingRow *self)
{
  GtkWidget *snippet = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  self->code = anemo_paragraph_new ("monospace");
  self->copy = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame", FALSE,
                             "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Copy"), NULL);
  g_object_set (self->code, "hexpand", TRUE, "yalign", 0.5, NULL);
  g_signal_connect_swapped (self->copy, "clicked", G_CALLBACK (on_copy_clicked), self);
  gtk_widget_add_css_class (snippet, "snippet");
  gtk_box_append (GTK_BOX (snippet), self->code);
  gtk_box_append (GTK_BOX (snippet), self->copy);
  return snippet;
}

static void
anemo_finding_row_init (AnemoFindingRow *self)
{
  GtkWidget *body = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  self->rank = anemo_label_new ("rank numeric");
  self->evidence = anemo_paragraph_new ("evidence");
  self->advice = anemo_paragraph_new ("advice");
  self->snippet = create_snippet (self);
  g_object_set (self->rank, "xalign", 0.5, "valign", GTK_ALIGN_START, NULL);

  gtk_box_append (GTK_BOX (body), create_header (self));
  gtk_box_append (GTK_BOX (body), self->evidence);
  gtk_box_append (GTK_BOX (body), self->advice);
  gtk_box_append (GTK_BOX (body), self->snippet);
  gtk_box_append (GTK_BOX (self), self->rank);
  gtk_box_append (GTK_BOX (self), body);
  gtk_box_set_spacing (GTK_BOX (self), 14);
  gtk_widget_add_css_class (GTK_WIDGET (self), "finding");
}

GtkWidget *
anemo_finding_row_new (gboolean framed)
{
  GtkWidget *self = g_object_new (ANEMO_TYPE_FINDING_ROW, NULL);

  anemo_widget_set_style_class (self, "card", framed);
  return self;
}
