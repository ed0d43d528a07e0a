#include "support/views.h"

#define GPU DEVICE ("PTX", "0:0", "GPU")
#define CPU DEVICE ("OPENCL", "1:0", "CPU")

/* clang-format off */
static const char log_text[] =
  RECORD ("layer_0", TOTAL (10) VALUE ("ALLOCATION_BYTES", 70)
          TASK ("layer_0.a", GPU METHOD ("L.a") KERNEL (1))
          TASK ("layer_0.b", GPU METHOD ("L.b") KERNEL (2)))
  RECORD ("layer_10", TOTAL (20) VALUE ("ALLOCATION_BYTES", 50)
          TASK ("layer_10.a", GPU METHOD ("L.a") KERNEL (4)))
  RECORD ("s0", TOTAL (40) TASK ("s0.t", CPU METHOD ("S.x") KERNEL (8)))
  RECORD ("s1", TOTAL (80) TASK ("s1.t", GPU METHOD ("S.y") KERNEL (16)))
  RECORD ("s1", TOTAL (160))
  RECORD ("s1", TOTAL (320) TASK ("s1.t", CPU METHOD ("S.y") KERNEL (32)));
/* clang-format on */

static void
assert_filtered (AnemoFilter filter, const char *view, const char *columns, const char *expected)
{
  g_autoptr (AnemoProfile) profile = test_load_text (log_text);
  g_autoptr (GError) error = NULL;
  g_autoptr (AnemoProfile) part = anemo_filter_apply (&filter, profile, &error);

  g_assert_no_error (error);

  g_autoptr (AnemoResult) result = test_analyse (part, view, NULL, NULL);
  assert_table (anemo_result_get_table (result, 0), columns, expected);
}

static void
test_fold (void)
{
  AnemoFilter fold = { .fold = TRUE };

  assert_filtered (fold, "breakdown", "graph executions total_ns",
                   "s1|3|560\ns0|1|40\nlayer_*|2|30\n");
  assert_filtered (fold, "tasks", "graph task kernel_ns",
                   "s1|t|32\ns1|t|16\ns0|t|8\nlayer_*|a|5\nlayer_*|b|2\n");
  assert_filtered (fold, "memory", "graph peak_allocation_bytes", "layer_*|70\ns0|-\ns1|-\n");
}

static void
test_graph (void)
{
  assert_filtered ((AnemoFilter){ .graph = (char *)"s0" }, "overview", "records total_ns",
                   "1|40\n");
  assert_filtered ((AnemoFilter){ TRUE, (char *)"layer_*" }, "overview", "total_ns", "30\n");
  assert_filtered ((AnemoFilter){ TRUE, (char *)"layer_10" }, "breakdown", "graph total_ns",
                   "layer_10|20\n");
}

static void
test_device (void)
{
  /* The record without tasks goes with the one before it. */
  assert_filtered ((AnemoFilter){ .device = (char *)"GPU" }, "overview", "total_ns", "270\n");
  assert_filtered ((AnemoFilter){ .device = (char *)"CPU (OPENCL 1:0)" }, "tasks", "kernel_ns",
                   "32\n8\n");
}

static void
test_task (void)
{
  assert_filtered ((AnemoFilter){ .task = (char *)"b" }, "raw", "record task value",
                   "1|-|10\n1|-|70\n1|b|2\n");
  assert_filtered ((AnemoFilter){ TRUE, .task = (char *)"layer_*.a" }, "tasks", "kernel_ns", "5\n");
}

static void
test_unknown_name (void)
{
  g_autoptr (AnemoProfile) profile = test_load_text (log_text);
  g_autoptr (GError) error = NULL;

  g_assert_null (anemo_filter_apply (&(AnemoFilter){ TRUE, (char *)"s2" }, profile, &error));
  g_assert_error (error, ANEMO_ERROR, ANEMO_ERROR_USAGE);
  assert_contains (error->message, "layer_*, s0, s1");
}

static void
test_nothing_left (void)
{
  g_autoptr (AnemoProfile) profile = test_load_text (log_text);
  g_autoptr (AnemoProfile) part = anemo_filter_apply (
      &(AnemoFilter){ .graph = (char *)"s0", .device = (char *)"GPU" }, profile, NULL);

  for (const AnemoAnalysis *const *view = anemo_registry_list (); *view != NULL; view++)
    {
      g_autoptr (AnemoResult) result = test_analyse (part, (*view)->id, NULL, NULL);
      g_assert_cmpuint (anemo_result_get_n_charts (result), ==, 0);
    }
}

static void
test_llama_folds (void)
{
  g_autoptr (AnemoProfile) profile = test_load_corpus ("tornado/cuda-5.2-llama-q8-25tok.log");

  if (profile == NULL)
    return;

  g_autoptr (AnemoProfile) folded = anemo_filter_apply (&(AnemoFilter){ TRUE }, profile, NULL);
  g_autoptr (AnemoResult) before = test_analyse (profile, "tasks", NULL, NULL);
  g_autoptr (AnemoResult) after = test_analyse (folded, "tasks", NULL, NULL);

  /* One task, 16 layers of nine, and three. */
  g_assert_cmpuint (anemo_table_get_n_rows (anemo_result_get_table (before, 0)), ==,
                    1 + 16 * 9 + 3);
  g_assert_cmpuint (anemo_table_get_n_rows (anemo_result_get_table (after, 0)), ==, 1 + 9 + 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/filter/fold", test_fold);
  g_test_add_func ("/filter/graph", test_graph);
  g_test_add_func ("/filter/device", test_device);
  g_test_add_func ("/filter/task", test_task);
  g_test_add_func ("/filter/unknown-name", test_unknown_name);
  g_test_add_func ("/filter/nothing-left", test_nothing_left);
  g_test_add_func ("/filter/llama-folds", test_llama_folds);
  return g_test_run ();
}
