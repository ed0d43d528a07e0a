/* anemo-cli report: the findings and every view as one web page. */
#include "cli/arguments.h"
#include "cli/compare-command.h"
#include "cli/destination.h"
#include "cli/messages.h"

#include <glib/gi18n-lib.h>

static const char *const examples[] = {
  "-o report.html run.log",
  "--fold --phase steady -o report.html logs/",
  "-o report.html --base main/*.log --new branch/*.log",
  NULL,
};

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
  return report != NULL && cli_write_report (flags->output, profile, report, error);
}

int
cli_run_report (const CliCommand *self, GStrv arguments, GError **error)
{
  g_autoptr (GOptionContext) context = cli_arguments_new (self, _ ("FILE…"), examples);
  g_auto (CliCompareInput) input = { 0 };
  g_auto (CliResultFlags) flags = { .format = CLI_FORMAT_HTML };
  int status;
  const GOptionEntry entries[] = {
    { "unit", 0, 0, CLI_ARG_TEXT, &flags.unit_name,
      _ ("Times: auto (the default), ns, us, ms or s"), _ ("UNIT") },
    G_OPTION_ENTRY_NULL,
  };

  cli_compare_input_add_flags (&input, context);
  g_option_context_add_main_entries (context, entries, NULL);
  cli_destination_add_flag (&flags.output, context);
  if (!cli_arguments_parse (context, arguments, &status, error))
    return status;
  if (cli_compare_input_is_given (&input))
    return cli_compare (&input, &flags, error);
  return export_report (&input.input, &flags, error) ? CLI_STATUS_DONE : CLI_STATUS_TROUBLE;
}
