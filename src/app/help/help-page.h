/* One page of the manual as widgets. A click on a link into the manual activates "help.go" (s). */
#pragma once

#include "app/help/manual.h"

#include <adwaita.h>

GtkWidget *anemo_help_page_new (const AnemoManualPage *page);
/* Each gives the first such part of the page, or NULL. */
GtkWidget *anemo_help_page_find_heading (GtkWidget *self, const char *anchor);
GtkWidget *anemo_help_page_find_text (GtkWidget *self, const char *wanted);

/* Whatever the case. */
gboolean anemo_text_mentions (const char *text, const char *wanted);
