/* The manual, in a window of its own. */
#pragma once

#include <adwaita.h>

#define ANEMO_TYPE_HELP_WINDOW (anemo_help_window_get_type ())
G_DECLARE_FINAL_TYPE (AnemoHelpWindow, anemo_help_window, ANEMO, HELP_WINDOW, AdwWindow)

/* Shows a place of the manual (see manual.h) in the application's one help window. */
void anemo_help_window_present (GtkApplication *application, const char *place);
