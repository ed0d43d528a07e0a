/* --phase and --records, and the iterations view as text. */
#include "cli/runner.h"

#include <glib/gstdio.h>
#include <string.h>

#define N_GRAPHS 10
#define N_ROUNDS 6

static char *log_path;

/* Each graph compiles in its first execution, which takes 1,000 ns. The others take 10 ns. */
static void
write_log (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < N_GRAPHS * N_ROUNDS; i++)
    g_string_append_printf (
        text, "{\"g%u\": {%s\"TOTAL_TASK_GRAPH_TIME\": \"%d\"}}\n", i % N_GRAPHS,
        i < N_GRAPHS ? "\"TOTAL_GRAAL_COMPILE_TIME\": \"900\", " : "", i < N_GRAPHS ? 1000 : 10);
  g_close (g_file_open_tmp ("anemo-XXXXXX.log", &log_path, NULL), NULL);
  g_assert_true (g_file_set_contents (log_path, text->str, -1, NULL));
}

static void
assert_totals (const char *phase, const char *records, gint64 executions, gint64 total_ns)
{
  g_autoptr (CliRun) run =
      cli_run ("overview", "--format", "json", "--phase", phase, "--records", records, log_path);
  JsonObject *totals = json_array_get_object_element (cli_run_get_rows (run, "totals"), 0);

  g_assert_cmpint (json_object_get_int_member (totals, "executions"), ==, executions);
  g_assert_cmpint (json_object_get_int_member (totals, "total_ns"), ==, total_ns);
}

static void
test_filters (void)
{
  g_autoptr (CliRun) all = cli_run ("convert", log_path);
  g_autoptr (CliRun) steady = cli_run ("convert", "--phase", "steady", log_path);

  assert_totals ("all", "1-", 60, 10500);
  assert_totals ("steady", "1-", 50, 500);
  assert_totals ("all", "9-12", 4, 2020);
  assert_totals ("steady", "-12", 2, 20);
  assert_totals ("all", "3", 1, 1000);
  assert_contains (all->out, "TOTAL_TASK_GRAPH_TIME,6,175");
  assert_contains (steady->out, "TOTAL_TASK_GRAPH_TIME,5,10");
}

static void
test_refusals (void)
{
  static const char *const ranges[] = { "", "-", "0-4", "9-3", "1-2-3", "a", "1-99999999999" };
  g_autoptr (CliRun) phase = cli_run ("tasks", "--phase", "stedy", log_path);

  assert_refused (phase, "Did you mean “steady”?");
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      g_autoptr (CliRun) run = cli_run ("tasks", "--records", ranges[i], log_path);
      assert_refused (run, "is not a range of records");
    }
}

static void
test_nothing_left (void)
{
  g_autoptr (CliRun) run = cli_run ("memory", "--phase", "steady", "--records", "1-10", log_path);

  assert_done (run);
  assert_contains (run->out, "The filters leave no execution");
}

static void
test_long_tables (void)
{
  g_autoptr (CliRun) text = cli_run ("iterations", log_path);
  g_autoptr (CliRun) phases = cli_run ("iterations", "--table", "phases", log_path);
  g_autoptr (CliRun) steps = cli_run ("iterations", "--table", "steps", log_path);
  g_autoptr (CliRun) json = cli_run ("iterations", "--format", "json", log_path);

  assert_contains (text->out, "the first rows of 20");
  g_assert_null (strstr (text->out, "g9"));
  assert_contains (phases->out, "g9");
  g_assert_null (strstr (text->out, "First record"));
  assert_contains (steps->out, "First record");
  g_assert_cmpuint (json_array_get_length (cli_run_get_rows (json, "steps")), ==, N_ROUNDS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  write_log ();
  g_test_add_func ("/phases/filters", test_filters);
  g_test_add_func ("/phases/refusals", test_refusals);
  g_test_add_func ("/phases/nothing-left", test_nothing_left);
  g_test_add_func ("/phases/long-tables", test_long_tables);

  int status = g_test_run ();
  g_unlink (log_path);
  g_free (log_path);
  return status;
}
