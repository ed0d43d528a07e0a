/* Arguments, exit statuses, the standard streams, and names that could do harm. */
#include "cli/runner.h"

#include <string.h>
#include <unistd.h>

#define SMALL cli_fixture ("small.log")
#define RECORD(graph)                                                                              \
  "{\"" graph "\": {\"TOTAL_TASK_GRAPH_TIME\": \"9\", \"TOTAL_KERNEL_TIME\": \"5\", \"" graph      \
  ".t\": {\"METHOD\": \"" graph "\", \"DEVICE\": \"" graph "\", \"TASK_KERNEL_TIME\": \"5\"}}}\n"
#define CUT_RECORD                                                                                 \
  "{\n    \"s0\": {\n        \"TOTAL_TASK_GRAPH_TIME\": \"7\",\n        \"TOTAL_KER"
/* An escape sequence, a C1 one, DEL and a right-to-left override. */
#define HOSTILE "x\033[2J\302\233H\177\342\200\256y\342\200\254"

static void
test_help_and_version (void)
{
  g_autoptr (CliRun) help = cli_run_in (&(CliSetting){ .variable = "LC_ALL=C" }, "--help");
  g_autoptr (CliRun) convert = cli_run ("help", "convert");
  g_autoptr (CliRun) version = cli_run ("--version");
  g_autoptr (CliRun) bare = cli_run (NULL);

  assert_done (help);
  assert_contains (help->out, "FILE…");
  assert_contains (help->out, "\n  breakdown ");
  assert_contains (help->out, "\n  convert ");
  assert_done (convert);
  assert_contains (convert->out, "anemo-cli convert [OPTION…] FILE…");
  assert_done (version);
  g_assert_cmpstr (version->out, ==, "anemo-cli " ANEMO_VERSION "\n");
  assert_refused (bare, "Usage:");
}

static void
test_bad_usage (void)
{
  static const char *const cases[][3] = {
    { "overveiw", "--fold", "Did you mean “overview”? The choices are: overview," },
    { "dance", "--fold", "There is no command “dance”. The choices are: overview," },
    { "--fold", "tasks", "A command must come before “--fold”" },
    { "tasks", "--format=JSON", "Did you mean “json”? The choices are: text, csv, json." },
    { "tasks", "--unit=min", "The choices are: auto, ns, us, ms, s." },
    { "tasks", "--table=task", "Did you mean “tasks”?" },
    { "tasks", "--graph=absent", "layer_0" },
    { "tasks", "--colour", "anemo-cli tasks --help" },
    { "tasks", "--output=absent/folder/", "names no file" },
    { "tasks", "absent.log", "absent.log" },
    { "tasks", "", "name is empty" },
    { "stats", "--metric=ABSENT", "ABSENT" },
    { "convert", "--to=tidy", "Did you mean “tidy-csv”?" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CliRun) run = cli_run (cases[i][0], cases[i][1], SMALL);
      assert_refused (run, cases[i][2]);
    }
}

static void
test_nothing_to_read (void)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  g_autoptr (CliRun) no_file = cli_run ("tasks");
  g_autoptr (CliRun) no_profile =
      cli_run ("tasks", "-o", test_scratch_write (scratch, "out", "old"),
               test_scratch_write (scratch, "notes.txt", "Nothing here.\n"));

  assert_refused (no_file, "Name a file");
  assert_refused (no_profile, "notes.txt");
  assert_scratch_file (scratch, "out", "old");
}

static void
test_files_and_flags_mix (void)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  CliSetting setting = { scratch, .input_path = SMALL };

  test_scratch_write (scratch, "--fold", RECORD ("a"));
  test_scratch_write (scratch, "run:1", RECORD ("b"));
  g_autoptr (CliRun) run = cli_run_in (&setting, "overview", "-", "run:1", "--format", "json", "-o",
                                       "-", "--", "--fold");
  assert_json_table (run, "totals", "records total_ns", "6|10000018\n");
}

static void
test_any_name_in_the_c_locale (void)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  CliSetting setting = { scratch, .variable = "LC_ALL=C" };

  test_scratch_write (scratch, "größe caf\351.log", RECORD ("行列") RECORD ("other"));
  g_autoptr (CliRun) run =
      cli_run_in (&setting, "tasks", "--graph", "行列", "größe caf\351.log", "-o", "结果:1");
  g_autoptr (CliRun) absent = cli_run_in (&setting, "tasks", "größe.log");

  assert_done (run);
  g_autofree char *text = test_scratch_read (scratch, "结果:1");
  assert_contains (text, "行列");
  g_assert_null (strstr (text, "other"));
  assert_refused (absent, "größe.log");
}

static void
test_notices (void)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  const char *log = test_scratch_write (scratch, "cut.log", RECORD ("s0") CUT_RECORD);
  g_autoptr (CliRun) json = cli_run ("overview", "--format", "json", log);
  g_autoptr (CliRun) conversion = cli_run ("convert", log);
  JsonArray *notices = json_object_get_array_member (cli_run_get_json (json), "notices");
  JsonObject *notice = json_array_get_object_element (notices, 0);

  g_assert_cmpstr (json_object_get_string_member (notice, "severity"), ==, "loss");
  assert_contains (json_object_get_string_member (notice, "file"), "cut.log");
  assert_contains (json->err, json_object_get_string_member (notice, "message"));
  assert_done (conversion);
  assert_contains (conversion->err, json_object_get_string_member (notice, "message"));
}

static void
assert_harmless (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      GUnicodeType type = g_unichar_type (g_utf8_get_char (text));
      g_assert_true (*text == '\n' || (type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT));
    }
}

static void
test_controls_never_reach_the_terminal (void)
{
  static const char *const calls[][2] = {
    { "overview", "--format=text" }, { "tasks", "--format=text" },
    { "tasks", "--format=csv" },     { "tasks", "--format=json" },
    { "convert", "--to=tidy-csv" },  { "convert", "--to=pulse-csv" },
    { "tasks", "--graph=" HOSTILE }, { "convert", "--output=/dev/stdout" },
    { "tasks", "--" HOSTILE },       { HOSTILE, "--fold" },
  };
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  CliSetting terminal = { .terminal_width = 200, .variable = "NO_COLOR=1" };
  const char *log = test_scratch_write (
      scratch, HOSTILE, RECORD ("a\\u001b]0;b\\u0007\\r\\u009bH\177\\u202ez") CUT_RECORD);

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (CliRun) run = cli_run_in (&terminal, calls[i][0], calls[i][1], log);

      assert_harmless (run->out);
      assert_harmless (run->err);
      assert_contains (run->err, "\\u202ey");
      if (run->status == 0)
        assert_contains (run->out, "\\u202ez");
    }
}

static void
test_terminal_style (void)
{
  CliSetting no_color = { .terminal_width = 200, .variable = "NO_COLOR=1" };
  g_autoptr (CliRun) styled = cli_run_in (&(CliSetting){ .terminal_width = 200 }, "tasks", SMALL);
  g_autoptr (CliRun) plain = cli_run_in (&no_color, "tasks", SMALL);
  g_autoptr (CliRun) piped = cli_run ("tasks", SMALL);

  assert_contains (styled->out, "\033[1m");
  assert_contains (styled->out, "62.5% ████████████▌");
  assert_harmless (plain->out);
  assert_contains (piped->out, "62.5%");
  g_assert_null (strstr (piped->out, "█"));
}

static void
test_failed_writes (void)
{
  static const char *const calls[][2] = {
    { "tasks", "--format=text" },    { "tasks", "--format=csv" }, { "tasks", "--format=json" },
    { "convert", "--to=pulse-csv" }, { "tasks", "--help" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (CliRun) full =
          cli_run_in (&(CliSetting){ .output_path = "/dev/full" }, calls[i][0], calls[i][1], SMALL);
      g_autoptr (CliRun) unread =
          cli_run_in (&(CliSetting){ .reader_is_gone = TRUE }, calls[i][0], calls[i][1], SMALL);

      assert_refused (full, "Could not write to standard output: No space left on device");
      assert_done (unread);
      g_assert_null (strstr (unread->err, "error"));
    }
}

static void
test_input_is_never_overwritten (void)
{
  static const char *const calls[][3] = {
    { "--output=./logs/../logs/run.log", "logs/run.log" },
    { "--output=link", "logs/run.log" },
    { "--output=link", "logs" },
    { "--output=logs/run.log", "-" },
    { "--output=logs/notes.txt", "logs/run.log", "logs/notes.txt" },
    { "--output=logs/notes.txt", "logs" },
  };
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  const char *log = test_scratch_write (scratch, "logs/run.log", RECORD ("s0"));
  CliSetting setting = { scratch, .input_path = log };

  test_scratch_write (scratch, "logs/notes.txt", "Notes.");
  g_assert_no_errno (link (log, test_scratch_path (scratch, "link")));
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (CliRun) run =
          cli_run_in (&setting, "convert", calls[i][0], calls[i][1], calls[i][2]);
      assert_refused (run, "is part of the input");
    }

  g_autoptr (CliRun) appended = cli_run_in (&(CliSetting){ .output_path = log }, "tasks", log);
  g_autoptr (CliRun) beside = cli_run_in (&setting, "convert", "-o", "logs/new.csv", "logs");
  assert_refused (appended, "is part of the input");
  assert_done (beside);
  assert_scratch_file (scratch, "logs/run.log", RECORD ("s0"));
  assert_scratch_file (scratch, "logs/notes.txt", "Notes.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/usage/help-and-version", test_help_and_version);
  g_test_add_func ("/usage/bad", test_bad_usage);
  g_test_add_func ("/usage/nothing-to-read", test_nothing_to_read);
  g_test_add_func ("/usage/files-and-flags-mix", test_files_and_flags_mix);
  g_test_add_func ("/usage/any-name-in-the-c-locale", test_any_name_in_the_c_locale);
  g_test_add_func ("/streams/notices", test_notices);
  g_test_add_func ("/streams/controls", test_controls_never_reach_the_terminal);
  g_test_add_func ("/streams/terminal-style", test_terminal_style);
  g_test_add_func ("/streams/failed-writes", test_failed_writes);
  g_test_add_func ("/streams/input-is-never-overwritten", test_input_is_never_overwritten);
  return g_test_run ();
}
