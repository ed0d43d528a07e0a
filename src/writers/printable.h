/* Text that is safe to show in a terminal, and the room that it takes there. */
#pragma once

#include <glib.h>

/* Whether a terminal would act on it or reorder text for it: C0, DEL, C1, bidirectional controls
 * and line separators. */
gboolean anemo_is_control (gunichar character);

/* Spells out control characters and bytes that are not UTF-8, as in "\x1b" and "\u202e". */
char *anemo_printable (const char *text);

/* The rest take printable text. A wide character is two columns and a combining mark none. */
guint anemo_display_width (const char *text);

/* Drops the middle of text that is wider, since names often differ only at their ends. */
char *anemo_ellipsize (const char *text, guint width);

/* Breaks lines at spaces. A word that is wider stays whole. */
GStrv anemo_wrap (const char *text, guint width);
