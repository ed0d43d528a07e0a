/* anemo-cli report: the findings and every view as one web page. */
#include "cli/arguments.h"
#include "cli/destination.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/result-flags.h"

#include <glib/gi18n-lib.h>

static const char *const examples[] = {
  "-o report.html run.log",
  "--fold --phase steady -o report.html logs/",
  NULL,
};

static gboolean
write_report (GOutputStream *stream, gpointer report, GCancellable *cancellable, GError **error)
{
  return anemo_write_report (stream, report, cancellable, error);
}

static gboolean
export_report (CliInput *input, CliResultFlags *flags, GError **error)
{
  if (!cli_result_flags_check (flags, error))
    return FALSE;

  g_autoptr (AnemoProfile) profile = cli_input_load (input, flags->output, error);
  if (profile == NULL)
    return FALSE;
  cli_report_notices (anemo_profile_get_notices (profile));

  g_autoptr (AnemoReport) report = anemo_compose_report (
      &(AnemoReportRequest){ profile, &input->filter, NULL, flags->unit }, error);
  return report != NULL && cli_write (flags->output, profile, write_report, report, error);
}

int
cli_run_report (const CliCommand *self, GStrv arguments, GError **error)
{
  g_autoptr (GOptionContext) context = cli_arguments_new (self, _ ("FILE…"), examples);
  g_auto (CliInput) input = { 0 };
  g_auto (CliResultFlags) flags = { 0 };
  int status;
  const GOptionEntry entries[] = {
    { "unit", 0, 0, CLI_ARG_TEXT, &flags.unit_name,
      _ ("Times: auto (the default), ns, us, ms or s"), _ ("UNIT") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, NULL);
  cli_destination_add_flag (&flags.output, context);
  cli_input_add_flags (&input, context);
  if (!cli_arguments_parse (context, arguments, &status, error))
    return status;
  return export_report (&input, &flags, error) ? CLI_STATUS_DONE : CLI_STATUS_TROUBLE;
}
