/* What "report" shares with "compare". */
#pragma once

#include "cli/compare-input.h"
#include "cli/result-flags.h"

/* Reads, compares and writes, once the flags are parsed. Gives the exit status. */
int cli_compare (CliCompareInput *input, CliResultFlags *flags, GError **error);

/* The input may be NULL. */
gboolean cli_write_report (const char *output, AnemoProfile *input, AnemoReport *report,
                           GError **error);
