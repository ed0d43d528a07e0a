/* The stats and raw views, and every view on a summary CSV. */
#include "support/views.h"

/* clang-format off */
static const char log_text[] =
  RECORD ("g", TOTAL (100) TASK ("g.t", KERNEL (1) "\"POWER_USAGE_mW\": \"n/a\""))
  RECORD ("g", TOTAL (100) TASK ("g.t", KERNEL (8)))
  RECORD ("g", TOTAL (100) TASK ("g.t", KERNEL (2) VALUE ("CUSTOM", 0.5)))
  RECORD ("g", TOTAL (100) TASK ("g.t", KERNEL (4)))
  RECORD ("g", TOTAL (100) TASK ("g.t", KERNEL (5000)));
/* clang-format on */

static const char summary_text[] =
    "Task Graph,Task,Metric,Count,Mean,GeoMean,Median,CV(%),Min,Max\r\n"
    "g,OVERALL,TOTAL_TASK_GRAPH_TIME,4,250.0,240.0,245.0,10.0,200.0,300.0\r\n"
    "g,OVERALL,TOTAL_KERNEL_TIME,4,100.0,100.0,100.0,0.0,100.0,100.0\r\n"
    "g,OVERALL,TOTAL_GRAAL_COMPILE_TIME,1,9000.0,9000.0,9000.0,0.0,9000.0,9000.0\r\n"
    "g,g.t,TASK_KERNEL_TIME,4,100.0,100.0,100.0,0.0,100.0,100.0\r\n"
    "g,g.t,POWER_USAGE_mW,2,50000.0,50000.0,50000.0,0.0,50000.0,50000.0\r\n";

static void
test_stats (void)
{
  g_autoptr (AnemoProfile) profile = test_load_text (log_text);
  g_autoptr (AnemoResult) all = test_analyse (profile, "stats", NULL, NULL);
  g_autoptr (AnemoResult) chosen = test_analyse (profile, "stats", "metric", "TASK_KERNEL_TIME");

  assert_result_table (all, "series", "task metric count",
                       "-|TOTAL_TASK_GRAPH_TIME|5\nt|TASK_KERNEL_TIME|4\nt|CUSTOM|1\n");
  /* Of 1, 2, 4 and 8: the geometric mean is 64^(1/4), the variance 28.75 / 4, and p95 lies 0.85
   * of the way from 4 to 8. */
  assert_result_table (chosen, "series", "mean geomean median stddev cv min max p95 p99",
                       "3.75|2.82843|3|2.68095|0.71492|1|8|7.4|7.88\n");
}

static void
test_stats_chart (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (log_text, "stats");

  assert_table (anemo_result_get_chart (result, 0)->table, "name metric median p95",
                "g|Total time|100|100\nt|Task kernel time|3|7.4\n");
}

static void
test_headline_detail (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (log_text, "overview");
  g_autofree char *detail =
      anemo_headline_dup_detail (anemo_result_get_headline (result, 4), ANEMO_TIME_UNIT_US);

  g_assert_cmpstr (detail, ==, "0.0150 µs in g");
}

static void
test_unknown_metric (void)
{
  g_autoptr (AnemoProfile) profile = test_load_text (log_text);
  g_autoptr (AnemoOptions) options = anemo_options_new ();
  g_autoptr (GError) error = NULL;

  anemo_options_set (options, "metric", "SPEED");
  g_assert_null (
      anemo_analyse (anemo_registry_find ("stats"), &(AnemoRequest){ profile, options }, &error));
  g_assert_error (error, ANEMO_ERROR, ANEMO_ERROR_USAGE);
  assert_contains (error->message, "TASK_KERNEL_TIME, CUSTOM");
}

static void
test_raw (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (log_text, "raw");

  assert_result_table (
      result, "samples", "record task metric value",
      "1|-|TOTAL_TASK_GRAPH_TIME|100\n1|t|TASK_KERNEL_TIME|1\n1|t|POWER_USAGE_mW|-\n"
      "2|-|TOTAL_TASK_GRAPH_TIME|100\n2|t|TASK_KERNEL_TIME|8\n"
      "3|-|TOTAL_TASK_GRAPH_TIME|100\n3|t|TASK_KERNEL_TIME|2\n3|t|CUSTOM|0.5\n"
      "4|-|TOTAL_TASK_GRAPH_TIME|100\n4|t|TASK_KERNEL_TIME|4\n"
      "5|-|TOTAL_TASK_GRAPH_TIME|100\n5|t|TASK_KERNEL_TIME|5000\n");
}

static void
test_summary_csv (void)
{
  g_autoptr (AnemoResult) breakdown = test_analyse_text (summary_text, "breakdown");
  g_autoptr (AnemoResult) power = test_analyse_text (summary_text, "power");
  g_autoptr (AnemoResult) stats = test_analyse_text (summary_text, "stats");
  g_autoptr (AnemoResult) raw = test_analyse_text (summary_text, "raw");

  /* Compilation longer than any execution must have come ahead of them. */
  assert_result_table (breakdown, "graphs", "executions total_ns compile_ns kernel_ns other_ns",
                       "4|1000|0|400|600\n");
  assert_result_table (breakdown, "outside", "precompile_ns", "9000\n");
  assert_result_table (power, "graphs", "readings mean_power_w energy_j", "2|50|1e-05\n");
  assert_result_table (stats, "series", "median stddev p95",
                       "245|25|-\n9000|0|-\n100|0|-\n100|0|-\n50000|0|-\n");
  g_assert_false (anemo_result_is_available (raw));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stats/figures", test_stats);
  g_test_add_func ("/stats/chart", test_stats_chart);
  g_test_add_func ("/overview/detail-follows-unit", test_headline_detail);
  g_test_add_func ("/stats/unknown-metric", test_unknown_metric);
  g_test_add_func ("/raw/values", test_raw);
  g_test_add_func ("/summary-csv/views", test_summary_csv);
  return g_test_run ();
}
