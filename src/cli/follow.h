/* --follow: writes a view again and again while its log grows. */
#pragma once

#include "cli/input.h"
#include "cli/result-flags.h"

/* Returns when a pipe ends, a signal comes or nobody reads the output any more. */
gboolean cli_follow (const AnemoAnalysis *view, AnemoOptions *options, CliInput *input,
                     const CliResultFlags *flags, GError **error);
