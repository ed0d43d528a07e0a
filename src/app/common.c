#include "app/common.h"

#include "analyses/analysis.h"

#include <glib/gi18n-lib.h>

void
anemo_image_set_page_icon (GtkImage *image, const char *page)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());
  g_autofree char *name = g_strdup_printf ("anemo-%s-symbolic", page);

  gtk_image_set_from_icon_name (
      image, gtk_icon_theme_has_icon (theme, name) ? name : "anemo-view-symbolic");
}

GtkWidget *
anemo_text_new (const char *text, const char *style_classes)
{
  GtkWidget *label = anemo_paragraph_new (style_classes);

  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_widget_set_hexpand (label, TRUE);
  return label;
}

void
anemo_menu_button_fill (GtkMenuButton *button)
{
  gtk_widget_set_halign (gtk_widget_get_parent (gtk_menu_button_get_child (button)),
                         GTK_ALIGN_FILL);
}

void
anemo_stack_show_only (GtkStack *stack, const char *name)
{
  GtkWidget *wanted = gtk_stack_get_child_by_name (stack, name);

  gtk_widget_show (wanted);
  gtk_stack_set_visible_child (stack, wanted);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, child == wanted);
}

void
anemo_list_box_remove_all (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

char *
anemo_file_dup_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_filename_display_name (name != NULL ? name : "");
}

char *
anemo_file_dup_folder (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());

  if (folder == NULL)
    return g_strdup ("");
  if (g_file_equal (folder, home))
    return g_strdup (_ ("Home"));

  g_autofree char *relative = g_file_get_relative_path (home, folder);
  g_autofree char *path =
      relative != NULL ? g_build_filename ("~", relative, NULL) : g_file_get_parse_name (folder);
  return g_filename_display_name (path);
}

static char *
describe_briefly (const AnemoNotice *notice)
{
  AnemoNotice brief = *notice;
  g_autofree char *name =
      notice->first.file != NULL ? g_path_get_basename (notice->first.file) : NULL;

  brief.first.file = name;
  return anemo_notice_describe (&brief);
}

char *
anemo_notices_describe_losses (const AnemoNotices *notices)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < anemo_notices_get_length (notices); i++)
    {
      const AnemoNotice *notice = anemo_notices_get (notices, i);
      g_autofree char *description = describe_briefly (notice);
      if (notice->severity == ANEMO_SEVERITY_LOSS)
        g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", description);
    }
  return g_string_free (text, FALSE);
}

gboolean
anemo_choices_contain (GArray *choices, const char *value)
{
  for (guint i = 0; i < choices->len; i++)
    if (g_strcmp0 (g_array_index (choices, AnemoChoice, i).value, value) == 0)
      return TRUE;
  return FALSE;
}

guint
anemo_plain_signal_new (gpointer klass, const char *name)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 0);
}
