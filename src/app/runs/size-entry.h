/* An entry for the size of a problem, which marks text that is none.
 *
 * Signal "committed": the user pressed Enter or left, with a new size or with nothing. */
#pragma once

#include <gtk/gtk.h>

#define ANEMO_TYPE_SIZE_ENTRY (anemo_size_entry_get_type ())
G_DECLARE_FINAL_TYPE (AnemoSizeEntry, anemo_size_entry, ANEMO, SIZE_ENTRY, GtkEntry)

GtkWidget *anemo_size_entry_new (const char *accessible_label, const char *placeholder);

/* NaN stands for none. */
double anemo_size_entry_get_size (AnemoSizeEntry *self);
/* Leaves alone what the user is typing. */
void anemo_size_entry_set_size (AnemoSizeEntry *self, double size);
