/* Every view in every format, and the names that scripts rely on. */
#include "analyses/registry.h"
#include "cli/runner.h"

#include <locale.h>
#include <string.h>

#define SMALL cli_fixture ("small.log")

typedef struct
{
  const char *view;
  const char *table;
  const char *columns;
} Promise;

static const Promise promises[] = {
  { "overview", "totals", "records executions total_ns" },
  { "tasks", "tasks", "graph task method device launches kernel_ns share" },
  { "memory", "graphs",
    "graph copy_in_bytes mean_copy_in_bytes copy_out_bytes peak_allocation_bytes" },
  { "power", "graphs", "graph readings mean_power_w energy_j" },
  { "transfers", "graphs", "graph direction count time_ns bytes share" },
  { "breakdown", "graphs",
    "graph executions total_ns compile_ns copy_in_ns kernel_ns copy_out_ns dispatch_ns other_ns" },
  { "graph", "tasks", "task kernel_ns compile_ns" },
  { "stats", "series", "graph task metric count mean geomean median stddev min max p95 p99" },
  { "raw", "samples", "record graph task metric value" },
};

static void
test_promised_columns (gconstpointer data)
{
  const Promise *promise = data;
  g_autoptr (CliRun) json = cli_run (promise->view, "--format", "json", SMALL);
  g_autoptr (CliRun) csv = cli_run (promise->view, "--format", "csv", SMALL);
  JsonArray *rows = cli_run_get_rows (json, promise->table);
  g_auto (GStrv) lines = g_strsplit (csv->out, "\r\n", -1);

  assert_done (csv);
  g_assert_cmpuint (json_array_get_length (rows), >, 0);
  g_assert_cmpuint (g_strv_length (lines), ==, json_array_get_length (rows) + 2);

  g_auto (GStrv) header = g_strsplit (lines[0], ",", -1);
  g_auto (GStrv) columns = g_strsplit (promise->columns, " ", -1);
  for (guint i = 0; columns[i] != NULL; i++)
    {
      g_assert_true (json_object_has_member (json_array_get_object_element (rows, 0), columns[i]));
      g_assert_true (g_strv_contains ((const char *const *)header, columns[i]));
    }
}

static void
test_view (gconstpointer data)
{
  const AnemoAnalysis *view = data;
  g_autoptr (CliRun) text = cli_run (view->id, SMALL);
  g_autoptr (CliRun) json = cli_run (view->id, "--format=json", SMALL);
  g_autoptr (CliRun) help = cli_run (view->id, "--help");
  JsonObject *root = cli_run_get_json (json);

  g_assert_cmpint (json_object_get_int_member (root, "schema"), ==, 1);
  g_assert_cmpstr (json_object_get_string_member (root, "view"), ==, view->id);
  g_assert_nonnull (json_object_get_array_member (root, "notices"));

  assert_done (text);
  g_assert_true (g_str_has_prefix (text->out, view->title));
  assert_contains (text->out, json_object_get_string_member (root, "summary"));
  g_assert_null (strchr (text->out, '\033'));

  assert_done (help);
  assert_contains (help->out, view->description);
  assert_contains (help->out, "Examples:");
  for (const AnemoOption *option = view->options; option != NULL && option->name != NULL; option++)
    {
      g_autofree char *flag = g_strdup_printf ("--%s=", option->name);
      assert_contains (help->out, flag);
    }
}

static void
assert_tasks (const char *flag, const char *expected)
{
  g_autoptr (CliRun) run = cli_run ("tasks", SMALL, flag, "--format", "json");

  assert_json_table (run, "tasks", "graph task launches kernel_ns share", expected);
}

static void
test_filters (void)
{
  assert_tasks ("--unit=s", "layer_0|multiply|2|2500000|0.625\n"
                            "layer_1|multiply|1|1000000|0.25\n"
                            "logits|pick|1|500000|0.125\n");
  assert_tasks ("--fold", "layer_*|multiply|3|3500000|0.875\nlogits|pick|1|500000|0.125\n");
  assert_tasks ("--graph=layer_1", "layer_1|multiply|1|1000000|1\n");
  assert_tasks ("--task=pick", "logits|pick|1|500000|1\n");
  assert_tasks ("--device=0:1", "logits|pick|1|500000|1\n");
}

static void
test_graph_flag_reaches_the_view (void)
{
  g_autoptr (CliRun) run = cli_run ("graph", "--graph", "logits", "--format", "json", SMALL);
  g_autoptr (CliRun) member =
      cli_run ("graph", "--fold", "--graph", "layer_1", "--format", "json", SMALL);

  assert_json_table (run, "tasks", "task kernel_ns", "pick|500000\n");
  assert_json_table (member, "tasks", "task kernel_ns", "multiply|1000000\n");
}

static void
test_repeated_flag_accumulates (void)
{
  g_autoptr (CliRun) run = cli_run ("stats", "--metric", "COPY_IN_TIME", "--metric=COPY_OUT_TIME",
                                    "--graph=logits", "--format=json", SMALL);

  assert_json_table (run, "series", "metric mean", "COPY_IN_TIME|200000\nCOPY_OUT_TIME|100000\n");
}

static void
test_unit_and_table (void)
{
  g_autoptr (CliRun) run = cli_run ("tasks", "--unit", "us", "--table", "tasks", SMALL);

  assert_done (run);
  assert_contains (run->out, " 2,500 µs");
  g_assert_true (g_str_has_prefix (run->out, "Graph") || g_str_has_prefix (run->out, "Task "));
}

static void
test_unavailable_view (void)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  const char *summary = test_scratch_path (scratch, "summary.csv");
  g_autoptr (CliRun) conversion = cli_run ("convert", "-o", summary, SMALL);
  g_autoptr (CliRun) json = cli_run ("raw", "--format", "json", summary);
  g_autoptr (CliRun) text = cli_run ("raw", summary);
  g_autoptr (CliRun) csv = cli_run ("raw", "--format", "csv", summary);
  const char *reason = json_object_get_string_member (cli_run_get_json (json), "summary");

  assert_json_table (json, "samples", "value", "");
  assert_contains (json->out, "view-unavailable");
  assert_done (text);
  assert_contains (text->out, reason);
  assert_done (csv);
  assert_contains (csv->out, "record,");
  assert_contains (csv->err, reason);
}

static void
test_convert (void)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  const char *tidy = test_scratch_path (scratch, "tidy.csv");
  g_autoptr (CliRun) by_default = cli_run ("convert", SMALL);
  g_autoptr (CliRun) pulse = cli_run ("convert", "--to", "pulse-csv", SMALL);
  g_autoptr (CliRun) saved =
      cli_run ("convert", "--to=tidy-csv", "--graph=layer_0", SMALL, "-o", tidy);
  g_autoptr (CliRun) reread = cli_run ("overview", "--format", "json", tidy);

  assert_done (pulse);
  assert_contains (pulse->out, "TASK_KERNEL_TIME");
  g_assert_cmpstr (by_default->out, ==, pulse->out);
  assert_done (saved);
  g_assert_cmpstr (saved->out, ==, "");
  assert_json_table (reread, "totals", "records total_ns", "2|7000000\n");
}

static void
test_locale_changes_nothing (void)
{
  static const char *const calls[][2] = {
    { "tasks", "--format=text" },
    { "tasks", "--format=json" },
    { "stats", "--format=csv" },
    { "convert", "--to=pulse-csv" },
  };
  static const char *const locales[] = { "LC_ALL=C", "LC_ALL=de_DE.UTF-8" };
  locale_t german = newlocale (LC_ALL_MASK, "de_DE.UTF-8", NULL);

  if (german == NULL)
    g_test_skip ("the locale de_DE.UTF-8 is not installed");
  for (guint i = 0; german != NULL && i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (CliRun) usual = cli_run (calls[i][0], calls[i][1], SMALL);

      assert_done (usual);
      for (guint j = 0; j < G_N_ELEMENTS (locales); j++)
        {
          g_autoptr (CliRun) run =
              cli_run_in (&(CliSetting){ .variable = locales[j] }, calls[i][0], calls[i][1], SMALL);
          g_assert_cmpstr (run->out, ==, usual->out);
        }
    }
  g_clear_pointer (&german, freelocale);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (promises); i++)
    {
      g_autofree char *path = g_strconcat ("/columns/", promises[i].view, NULL);
      g_test_add_data_func (path, &promises[i], test_promised_columns);
    }
  for (const AnemoAnalysis *const *view = anemo_registry_list (); *view != NULL; view++)
    {
      g_autofree char *path = g_strconcat ("/view/", (*view)->id, NULL);
      g_test_add_data_func (path, *view, test_view);
    }
  g_test_add_func ("/flags/filters", test_filters);
  g_test_add_func ("/flags/graph-reaches-the-view", test_graph_flag_reaches_the_view);
  g_test_add_func ("/flags/repeated-accumulates", test_repeated_flag_accumulates);
  g_test_add_func ("/flags/unit-and-table", test_unit_and_table);
  g_test_add_func ("/unavailable-view", test_unavailable_view);
  g_test_add_func ("/convert", test_convert);
  g_test_add_func ("/locale-changes-nothing", test_locale_changes_nothing);
  return g_test_run ();
}
