/* A log's records, laid end to end. */
#include "support/views.h"

#define GPU DEVICE ("PTX", "0:0", "GPU")
#define CPU DEVICE ("OpenCL", "1:0", "CPU")
#define LAUNCH(key) "bc:  LAUNCH  task " key " - run on PTX -- GPU, offset=0 [event list=0]\n"
#define PLACES "kind name start_ns duration_ns"

static void
test_end_to_end (void)
{
  /* clang-format off */
  g_autoptr (AnemoResult) result = test_analyse_text (
      RECORD ("g", VALUE ("TOTAL_GRAAL_COMPILE_TIME", 50))
      RECORD ("g", TOTAL (100) COPY_IN (10, 64) KERNELS (30) COPY_OUT (5, 8)
                   TASK ("g.b", GPU KERNEL (20)) TASK ("g.a", GPU KERNEL (10)))
      RECORD ("g", VALUE ("COPY_OUT_TIME_SYNC", 7) VALUE ("COPY_OUT_SIZE_BYTES_SYNC", 16))
      RECORD ("h", TOTAL (40) KERNELS (40) TASK ("h.c", CPU KERNEL (40))), "timeline");
  /* clang-format on */

  assert_result_table (result, "events", PLACES " depth record size_bytes",
                       "execution|g|50|100|0|2|-\n"
                       "execution|h|157|40|0|4|-\n"
                       "part|Copy-in|50|10|1|2|64\n"
                       "part|Kernel|60|30|1|2|-\n"
                       "part|Copy-out|90|5|1|2|8\n"
                       "part|Other or unmeasured|95|55|1|2|-\n"
                       "part|Kernel|157|40|1|4|-\n"
                       "kernel|b|60|20|0|2|-\n"
                       "kernel|a|80|10|0|2|-\n"
                       "kernel|c|157|40|0|4|-\n"
                       "outside|Compilation ahead|0|50|0|1|-\n"
                       "outside|On-demand copy|150|7|0|3|-\n"
                       "outside|Compilation|0|50|1|1|-\n"
                       "outside|Copy-out|150|7|1|3|16\n");
  assert_result_table (result, "tracks", "track events busy_ns longest",
                       "Executions|2|140|g\n"
                       "GPU (PTX 0:0)|2|30|b\n"
                       "CPU (OpenCL 1:0)|1|40|c\n"
                       "Outside the total|2|57|Compilation ahead\n");
  assert_contains (anemo_result_get_sentence (result), "took 140 ns, and 57 ns more");
  assert_has_note (result, "task-order");
  assert_has_note (result, "outside-total");
  g_assert_cmpuint (anemo_notices_get_length (anemo_result_get_notices (result)), ==, 2);
}

static void
test_tasks_that_do_not_fit (void)
{
  /* clang-format off */
  g_autoptr (AnemoResult) result = test_analyse_text (
      RECORD ("g", TOTAL (100) COPY_IN (50, 1) KERNELS (150)
                   TASK ("g.a", GPU KERNEL (60)) TASK ("g.b", CPU KERNEL (90)))
      RECORD ("g", TOTAL (10) KERNELS (30) TASK ("g.a", GPU KERNEL (30)))
      RECORD ("g", TOTAL (10)), "timeline");
  /* clang-format on */

  assert_result_table (result, "events", PLACES,
                       "execution|g|0|100\n"
                       "execution|g|100|10\n"
                       "execution|g|130|10\n"
                       "part|Copy-in|0|25\n"
                       "part|Kernel|25|75\n"
                       "part|Kernel|100|10\n"
                       "part|Other or unmeasured|130|10\n"
                       "kernel|a|25|60\n"
                       "kernel|a|100|30\n"
                       "kernel|b|10|90\n");
  assert_has_note (result, "scaled-parts");
  assert_has_note (result, "concurrent-devices");
  assert_has_note (result, "task-overrun");
}

static void
test_launch_order (void)
{
  /* clang-format off */
  g_autoptr (AnemoResult) result = test_analyse_text (
      LAUNCH ("g.b") LAUNCH ("g.a") "bc:  END\n"
      RECORD ("g", TOTAL (30) KERNELS (30) TASK ("g.a", KERNEL (10)) TASK ("g.b", KERNEL (20))),
      "timeline");
  /* clang-format on */

  assert_result_table (result, "events", PLACES,
                       "execution|g|0|30\n"
                       "part|Kernel|0|30\n"
                       "kernel|b|0|20\n"
                       "kernel|a|20|10\n");
  g_assert_null (anemo_notices_find (anemo_result_get_notices (result), "task-order"));
}

static gint64
sum_column (AnemoTable *table, const char *column, const char *kind)
{
  gint64 sum = 0;

  for (guint row = 0; row < anemo_table_get_n_rows (table); row++)
    {
      AnemoValue value = anemo_table_get_named (table, row, column);

      if (anemo_value_is_number (value)
          && (kind == NULL || g_str_equal (anemo_table_get_named (table, row, "kind").text, kind)))
        sum += value.integer;
    }
  return sum;
}

static void
test_agrees_with_other_views (gconstpointer file)
{
  g_autoptr (AnemoProfile) profile = test_load_corpus (file);

  if (profile == NULL)
    return;

  g_autoptr (AnemoResult) timeline = test_analyse (profile, "timeline", NULL, NULL);
  g_autoptr (AnemoResult) tasks = test_analyse (profile, "tasks", NULL, NULL);
  AnemoTable *events = anemo_result_find_table (timeline, "events");
  gint64 total = anemo_profile_get_totals (profile)->breakdown.total_ns;

  g_assert_cmpint (sum_column (events, "duration_ns", "execution"), ==, total);
  g_assert_cmpint (sum_column (events, "duration_ns", "part"), ==, total);
  g_assert_cmpint (sum_column (events, "duration_ns", "kernel"), ==,
                   sum_column (anemo_result_find_table (tasks, "tasks"), "kernel_ns", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/end-to-end", test_end_to_end);
  g_test_add_func ("/timeline/tasks-that-do-not-fit", test_tasks_that_do_not_fit);
  g_test_add_func ("/timeline/launch-order", test_launch_order);
  g_test_add_data_func ("/timeline/corpus/llama", "tornado/cuda-5.2-llama-q8-25tok.log",
                        test_agrees_with_other_views);
  g_test_add_data_func ("/timeline/corpus/three-devices",
                        "tornado/spirv-opencl-2024-benchmarks-3dev.log",
                        test_agrees_with_other_views);
  return g_test_run ();
}
