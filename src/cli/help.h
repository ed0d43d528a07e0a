/* What is made of GLib's list of a command's flags. */
#pragma once

#include <glib.h>

#define CLI_HELP_WIDTH 80

/* The command's help, with the flags' descriptions wrapped. */
char *cli_help_format (GOptionContext *context);

/* The flag that was probably meant where parsing failed on an unknown one, or NULL. */
char *cli_help_suggest_flag (GOptionContext *context, const GError *failure);
