/* Small things that the widgets share. */
#pragma once

#include "charts/chart.h"

#include <adwaita.h>

/* Plain text, aligned to the start. The style classes are joined by spaces. */
GtkWidget *anemo_label_new (const char *style_classes);
/* The same, wrapping anywhere if it must. */
GtkWidget *anemo_paragraph_new (const char *style_classes);
/* Hides the label when there is no text. */
void anemo_label_show_text (GtkWidget *label, const char *text);

void anemo_widget_set_style_class (GtkWidget *widget, const char *style_class, gboolean set);
void anemo_widget_set_accessible_label (GtkWidget *widget, const char *label);
void anemo_widget_set_accessible_description (GtkWidget *widget, const char *description);
void anemo_widget_remove_children (GtkWidget *widget);
/* Scrolls the nearest page as little as will show the widget, once that has been laid out. */
void anemo_widget_scroll_into_sight (GtkWidget *widget);
/* The same for a stretch of its height, at once. */
void anemo_widget_scroll_to_part (GtkWidget *widget, double top, double height);

/* Plain text, through the nearest AdwToastOverlay at or above the widget, if there is one. */
void anemo_widget_show_toast (GtkWidget *widget, const char *text);

/* The shade for the current style. */
GdkRGBA anemo_color_get_rgba (AnemoColor color);

/* Whether the key stands for something that has details to show. */
gboolean anemo_key_leads_somewhere (const AnemoKey *key);
/* Declares "key-activated" (const char *view, const AnemoKey *key), as result-view.h has it. */
guint anemo_key_signal_new (gpointer klass);
/* Makes the widget repeat the "key-activated" of one of its parts. */
void anemo_key_signal_forward (GtkWidget *part, gpointer widget);
