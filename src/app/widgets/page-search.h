/* Ctrl+F: finds the search entry that the user most likely means. */
#pragma once

#include <gtk/gtk.h>

/* Says that the entry searches the card in which it lies. It may be hidden until it is wanted. */
void anemo_page_search_offer (GtkWidget *card, GtkWidget *entry);

/* Makes Ctrl+F and the action "search.start" go to the entry of the card that has the focus, or
 * else to the first on show. From an entry they go on to the next. */
void anemo_page_search_install (GtkWidgetClass *window_class);
