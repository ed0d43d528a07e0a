/* A block at the bottom of the terminal on standard output, which is redrawn in place. */
#pragma once

#include <glib.h>

/* Start from zeros. */
typedef struct
{
  guint n_lines; /* that are on the screen */
} CliLiveScreen;

/* Whether standard output is a terminal that can move its cursor. */
gboolean cli_live_screen_is_possible (void);
guint cli_live_screen_get_width (void);

/* Shows as many of the text's lines as fit, and the status under them. The text may be NULL. */
void cli_live_screen_draw (CliLiveScreen *self, const char *text, const char *status);
/* Call before writing anything else. */
void cli_live_screen_erase (CliLiveScreen *self);
