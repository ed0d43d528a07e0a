/* The overview, tasks, breakdown and graph views. */
#include "support/views.h"

#define GPU DEVICE ("OPENCL", "0:0", "GPU")
#define CPU DEVICE ("OPENCL", "0:1", "CPU")
#define CUDA DEVICE ("CUDA", "0:0", "RTX")
#define PARTS "compile_ns copy_in_ns kernel_ns copy_out_ns dispatch_ns other_ns"

/* clang-format off */
static const char two_graphs[] =
  RECORD ("a", VALUE ("TOTAL_GRAAL_COMPILE_TIME", 7000)
          TASK ("a.x", GPU METHOD ("K.x") VALUE ("TASK_COMPILE_GRAAL_TIME", 7000)))
  RECORD ("a", TOTAL (1000) KERNELS (300) COPY_IN (100, 4000) COPY_OUT (50, 2000)
          VALUE ("TOTAL_GRAAL_COMPILE_TIME", 200) VALUE ("TOTAL_CODE_GENERATION_TIME", 90)
          VALUE ("TOTAL_BYTE_CODE_GENERATION", 30) VALUE ("TOTAL_DISPATCH_KERNEL_TIME", 20)
          TASK ("a.x", GPU METHOD ("K.x") KERNEL (100) VALUE ("TOTAL_COPY_IN_SIZE_BYTES", 24))
          TASK ("a.y", GPU METHOD ("K.y") KERNEL (200) VALUE ("TASK_COMPILE_GRAAL_TIME", 200)))
  RECORD ("b", TOTAL (600) KERNELS (500) TASK ("b.x", CPU METHOD ("K.z") KERNEL (500)))
  RECORD ("a", TOTAL (400) KERNELS (200) TASK ("a.x", GPU METHOD ("K.x") KERNEL (200)))
  RECORD ("a", VALUE ("COPY_OUT_TIME_SYNC", 80) VALUE ("COPY_OUT_SIZE_BYTES_SYNC", 1000));

static const char cuda_graph[] =
  RECORD ("g", TOTAL (900) VALUE ("TOTAL_GRAAL_COMPILE_TIME", 600) COPY_IN (10, 64)
          VALUE ("TOTAL_DISPATCH_DATA_TRANSFERS_TIME", 0)
          TASK ("g.t", CUDA VALUE ("TASK_COMPILE_GRAAL_TIME", 600)))
  RECORD ("g", TOTAL (100));

static const char reused_name[] =
  RECORD ("g", TOTAL (100) KERNELS (10) TASK ("g.t0", GPU METHOD ("K.a") KERNEL (10)))
  RECORD ("g", TOTAL (100) KERNELS (30) TASK ("g.t0", GPU METHOD ("K.b") KERNEL (30)))
  RECORD ("g", TOTAL (100) KERNELS (60) TASK ("g.t0", CPU METHOD ("K.b") KERNEL (60))
          TASK ("phantom", CPU KERNEL (1001)));

static const char overlapped[] =
  RECORD ("g", TOTAL (100) KERNELS (150) VALUE ("COPY_IN_TIME", 50)
          TASK ("g.a", GPU KERNEL (100)) TASK ("g.b", CPU KERNEL (50)));
/* clang-format on */

static void
test_overview (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (two_graphs, "overview");

  assert_result_table (result, "totals", "records executions total_ns launches precompile_ns",
                       "5|3|2000|4|7000\n");
  assert_result_table (result, "devices", "device launches kernel_ns share",
                       "GPU|3|500|0.5\nCPU|1|500|0.5\n");
  assert_table (anemo_result_get_chart (result, 0)->table, PARTS, "230|100|1000|50|20|600\n");
  g_assert_cmpfloat (anemo_result_get_headline (result, 2)->value.real, ==, 0.5);
  g_assert_cmpint (anemo_result_get_headline (result, 3)->value.integer, ==, 4000 + 2000 + 1000);
  assert_contains (anemo_result_get_sentence (result), "50.0%, went to kernels");
  assert_has_note (result, "precompilation");
  assert_has_note (result, "on-demand-copies");
}

static void
test_only_compilation (void)
{
  g_autoptr (AnemoProfile) profile =
      test_load_text (RECORD ("g", VALUE ("TOTAL_GRAAL_COMPILE_TIME", 5000)));
  const char *const views[] = { "overview", "tasks", "memory", "breakdown", "graph" };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autoptr (AnemoResult) result = test_analyse (profile, views[i], NULL, NULL);
      g_assert_false (anemo_result_is_available (result));
      assert_contains (anemo_result_get_sentence (result), "5.00 µs");
    }
}

static void
test_tasks (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (two_graphs, "tasks");

  assert_result_table (result, "tasks", "graph task method device launches kernel_ns share mean_ns",
                       "b|x|K.z|CPU|1|500|0.5|500\n"
                       "a|x|K.x|GPU|2|300|0.3|150\n"
                       "a|y|K.y|GPU|1|200|0.2|200\n");
}

static void
test_tasks_of_one_name_stay_apart (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (reused_name, "tasks");

  assert_result_table (result, "tasks", "task kernel_ns variant",
                       "t0|60|K.b, OPENCL 0:1\n"
                       "t0|30|K.b, OPENCL 0:0\n"
                       "t0|10|K.a, OPENCL 0:0\n");
}

static void
test_batches_leave_kernel_time_unattributed (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (
      RECORD ("g", TOTAL (900) KERNELS (400) TASK ("g.t", KERNEL (100))), "tasks");
  const AnemoNotice *note =
      anemo_notices_find (anemo_result_get_notices (result), "unattributed-kernel-time");

  assert_contains (note->message, "300 ns");
}

static void
test_breakdown (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (two_graphs, "breakdown");

  assert_result_table (result, "graphs", "graph executions total_ns share " PARTS,
                       "a|2|1400|0.7|230|100|500|50|20|500\n"
                       "b|1|600|0.3|0|-|500|-|-|100\n");
  assert_result_table (result, "outside", "graph precompile_ns on_demand_ns", "a|7000|80\n");
}

static void
test_unmeasured_is_not_zero (void)
{
  g_autoptr (AnemoResult) breakdown = test_analyse_text (cuda_graph, "breakdown");
  g_autoptr (AnemoResult) tasks = test_analyse_text (cuda_graph, "tasks");
  AnemoTable *table = anemo_result_find_table (breakdown, "graphs");

  assert_table (table, PARTS, "600|10|-|-|-|390\n");
  assert_contains (anemo_table_get_named (table, 0, "copy_out_ns").reason, "CUDA");
  assert_has_note (breakdown, "untimed-executions");
  g_assert_false (anemo_result_is_available (tasks));
}

static gint64
sum_chart (const AnemoChartSpec *chart)
{
  gint64 sum = 0;

  for (guint row = 0; row < anemo_table_get_n_rows (chart->table); row++)
    for (guint i = 0; chart->values[i] != NULL; i++)
      {
        AnemoValue value = anemo_table_get_named (chart->table, row, chart->values[i]);
        if (value.kind != ANEMO_VALUE_INTEGER)
          continue;
        g_assert_cmpint (value.integer, >=, 0);
        sum += value.integer;
      }
  return sum;
}

static void
test_charts_add_up (void)
{
  const struct
  {
    const char *log;
    const char *view;
    guint chart;
    gint64 total_ns;
  } cases[] = {
    { two_graphs, "breakdown", 0, 2000 }, { two_graphs, "breakdown", 1, 2000 },
    { two_graphs, "graph", 0, 1400 },     { overlapped, "breakdown", 1, 100 },
    { overlapped, "graph", 0, 100 },      { cuda_graph, "graph", 0, 1000 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnemoResult) result = test_analyse_text (cases[i].log, cases[i].view);
      g_assert_cmpint (sum_chart (anemo_result_get_chart (result, cases[i].chart)), ==,
                       cases[i].total_ns);
    }
}

static void
test_overlap_is_scaled (void)
{
  g_autoptr (AnemoResult) result = test_analyse_text (overlapped, "breakdown");

  assert_result_table (result, "graphs", PARTS, "0|25|75|-|-|0\n");
  assert_has_note (result, "overlapped");
}

static void
test_graph (void)
{
  g_autoptr (AnemoProfile) profile = test_load_text (two_graphs);
  g_autoptr (AnemoResult) costliest = test_analyse (profile, "graph", NULL, NULL);
  g_autoptr (AnemoResult) chosen = test_analyse (profile, "graph", "graph", "b");

  assert_result_table (costliest, "tasks", "task kernel_ns compile_ns precompile_ns copy_in_bytes",
                       "x|300|0|7000|24\ny|200|200|-|-\n");
  assert_table (anemo_result_get_chart (costliest, 0)->table, "task " PARTS,
                "y|200|-|200|-|-|-\n"
                "x|0|-|300|-|-|-\n"
                "The graph itself|30|100|0|50|20|500\n");
  assert_result_table (chosen, "tasks", "graph task kernel_ns", "b|x|500\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overview/figures", test_overview);
  g_test_add_func ("/overview/only-compilation", test_only_compilation);
  g_test_add_func ("/tasks/figures", test_tasks);
  g_test_add_func ("/tasks/one-name", test_tasks_of_one_name_stay_apart);
  g_test_add_func ("/tasks/batches", test_batches_leave_kernel_time_unattributed);
  g_test_add_func ("/breakdown/figures", test_breakdown);
  g_test_add_func ("/breakdown/unmeasured", test_unmeasured_is_not_zero);
  g_test_add_func ("/breakdown/charts-add-up", test_charts_add_up);
  g_test_add_func ("/breakdown/overlap", test_overlap_is_scaled);
  g_test_add_func ("/graph/figures", test_graph);
  return g_test_run ();
}
