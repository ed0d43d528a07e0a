/* Spells out the control characters of lines on their way to a terminal. It is for formats such
 * as CSV, whose files must hold names unchanged. */
#pragma once

#include <gio/gio.h>

#define CLI_TYPE_TERMINAL_STREAM (cli_terminal_stream_get_type ())
G_DECLARE_FINAL_TYPE (CliTerminalStream, cli_terminal_stream, CLI, TERMINAL_STREAM,
                      GFilterOutputStream)

/* Closing it writes any unfinished line and leaves the base stream open. */
GOutputStream *cli_terminal_stream_new (GOutputStream *base);
