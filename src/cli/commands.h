/* Everything that may follow "anemo-cli": the views of the registry, then the other commands. */
#pragma once

#include "engine/engine.h"

#define CLI_NAME "anemo-cli"

typedef enum
{
  CLI_STATUS_DONE = 0,
  CLI_STATUS_GATE_FAILED = 1,
  CLI_STATUS_TROUBLE = 2, /* bad usage, nothing readable, or a failed write */
} CliStatus;

typedef struct CliCommand CliCommand;

/* Its texts are untranslated: pass them through _(). */
struct CliCommand
{
  const char *name;
  const char *summary; /* one line */
  /* The arguments start with the command's name. Returns the exit status; the caller prints the
   * error, if one is set. */
  int (*run) (const CliCommand *self, GStrv arguments, GError **error);
  const AnemoAnalysis *view; /* NULL for a command that is not a view */
};

/* An array of CliCommand. */
GArray *cli_list_commands (void);

int cli_run_view (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_compare (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_scaling (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_report (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_convert (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_preset (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_record (const CliCommand *self, GStrv arguments, GError **error);
int cli_run_listen (const CliCommand *self, GStrv arguments, GError **error);
