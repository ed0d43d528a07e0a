/* From files to sizes: names, the benchmark runner's lines, and copied bytes. */
#include "support/views.h"

#include <math.h>

#define ON(device, ns)                                                                             \
  RECORD ("b", TOTAL (ns) TASK ("b.t", DEVICE ("OPENCL", "0:0", device) KERNEL (1)))

static void
test_parse (void)
{
  static const struct
  {
    const char *text;
    double size;
  } cases[] = {
    { "512", 512 },  { "0.5", 0.5 }, { "1e6", 1e6 },    { "2^10", 1024 }, { "4k", 4000 },
    { "4Ki", 4096 }, { "2MB", 2e6 }, { "1.5G", 1.5e9 }, { "" },           { "0" },
    { "-4" },        { "4kg" },      { "1,000" },       { "1e999" },      { "nan" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double size;

      g_assert_cmpfloat (anemo_size_parse (cases[i].text, &size) ? size : 0, ==, cases[i].size);
    }
}

static void
test_names (void)
{
  static const struct
  {
    const char *names[2];
    double sizes[2];
  } cases[] = {
    { { "matmul-n64.json", "matmul-n512.json" }, { 64, 512 } },
    { { "fp16-1k.log.bz2", "fp16-4M.log" }, { 1e3, 4e6 } },
    { { "a100/128/run1.log", "a100/256/run9.log" }, { 128, 256 } },
    { { "run-128.log", "run-256.log" }, { 128, 256 } },
    { { "20250101-64.log", "20250102-96.log" }, { 64, 96 } },
    { { "n100-t1.log", "n110-t8.log" }, { 100, 110 } },
    { { "base-run1.json", "base-run5.json" } },
    { { "slurm-481516.out", "slurm-481599.out" } },
    { { "small.log", "n512.log" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double sizes[2] = { 0 };

      g_assert_cmpint (anemo_sizes_find_in_names (cases[i].names, 2, sizes), ==,
                       cases[i].sizes[0] > 0);
      g_assert_cmpfloat (sizes[0], ==, cases[i].sizes[0]);
      g_assert_cmpfloat (sizes[1], ==, cases[i].sizes[1]);
    }
}

static GArray *
offer (const char *first, const char *second, const double *given, AnemoNotices *notices,
       GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (runs, test_load_text (first));
  if (second != NULL)
    g_ptr_array_add (runs, test_load_text (second));
  return anemo_sizes_offer (runs, given, notices, error);
}

/* A line for each: benchmark, size, source, the device's initial and the total time. */
static void
assert_parts (const GArray *parts, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < parts->len; i++)
    {
      const AnemoSizedRun *part = &g_array_index (parts, AnemoSizedRun, i);

      g_string_append_printf (
          text, "%s %g %s %c %d\n", part->benchmark != NULL ? part->benchmark : "-", part->size,
          anemo_size_source_get_name (part->source), part->device != NULL ? *part->device : '-',
          (int)anemo_profile_get_totals (part->run)->breakdown.total_ns);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

/* clang-format off */
static const char runner_log[] =
  ON ("GPU", 1000)
  "bm=add-image-2-8-512, id=java-reference      , average=1\n"
  ON ("GPU", 2000) ON ("GPU", 1) ON ("GPU", 2)
  "bm=add-image-2-8-512, device=0:0  , average=1\n"
  ON ("CPU", 4) ON ("CPU", 8)
  "Performance: bm=add-image-2-8-512, device=0:0, average(ns)=1\n"
  "Performance: bm=add-image-2-8-512, device=0:1, average(ns)=1\n"
  ON ("GPU", 16) ON ("CPU", 32)
  "Performance: bm=add-image-1-8-1024, device=0:0, average(ns)=1\n"
  "Energy: bm=add-image-1-8-1024, id=0:0, firstIteration(mJ)=-1\n"
  ON ("GPU", 4000)
  "ibm=x-1-2, bm=broken, bm=\n";
/* clang-format on */

static void
test_benchmark_lines (void)
{
  g_autoptr (AnemoNotices) notices = anemo_notices_new ();
  g_autoptr (GArray) parts = offer (runner_log, NULL, NULL, notices, NULL);
  g_autoptr (AnemoSizeGroups) groups = anemo_size_groups_new (parts, NULL, NULL);
  g_autoptr (GError) error = NULL;

  assert_parts (parts, "add-image 512 benchmark G 3\nadd-image 512 benchmark C 12\n"
                       "add-image 1024 benchmark G 16\nadd-image 1024 benchmark C 32\n");
  g_assert_cmpuint (anemo_notices_find (notices, "no-benchmark-line")->count, ==, 3);
  g_assert_cmpuint (groups->n_groups, ==, 2);
  g_assert_cmpuint (groups->groups[1].n_runs, ==, 2);

  g_assert_null (offer (runner_log, NULL, (double[]){ 7 }, notices, &error));
  assert_contains (error->message, "several sizes");
}

/* Long enough for several threads, whose blocks each count their records from zero. */
static void
test_lines_of_a_long_log (void)
{
  g_autoptr (AnemoNotices) notices = anemo_notices_new ();
  g_autoptr (GString) log = g_string_new (NULL);

  for (guint size = 1; size <= 3; size++)
    {
      for (guint i = 0; i < 9000; i++)
        g_string_append_printf (
            log, "{\n    \"b\": {\n        \"TOTAL_TASK_GRAPH_TIME\": \"%u\"\n    }\n}\n", size);
      g_string_append_printf (log, "bm=dft-9000-%u, device=0:0\n", size);
    }

  g_autoptr (GArray) parts = offer (log->str, NULL, NULL, notices, NULL);
  assert_parts (parts,
                "dft 1 benchmark - 9000\ndft 2 benchmark - 18000\ndft 3 benchmark - 27000\n");
}

static void
test_devices_in_one_file (void)
{
  g_autoptr (GArray) parts =
      offer (ON ("GPU", 1) ON ("CPU", 2) ON ("GPU", 4), NULL, (double[]){ 64 }, NULL, NULL);

  assert_parts (parts, "- 64 given G 5\n- 64 given C 2\n");
}

static void
test_bytes (void)
{
  const char *small = RECORD ("g", TOTAL (1) COPY_IN (1, 100) COPY_OUT (1, 20))
      RECORD ("g", TOTAL (1) COPY_IN (1, 4));
  const char *large = RECORD ("g", TOTAL (1) COPY_OUT (1, 900));
  g_autoptr (GArray) parts = offer (small, large, NULL, NULL, NULL);
  g_autoptr (GArray) mixed = offer (small, large, (double[]){ 8, NAN }, NULL, NULL);
  g_autoptr (GError) error = NULL;

  assert_parts (parts, "- 120 bytes - 2\n- 900 bytes - 1\n");
  g_assert_cmpint (g_array_index (mixed, AnemoSizedRun, 1).source, ==, ANEMO_SIZE_UNKNOWN);
  g_assert_null (anemo_size_groups_new (mixed, NULL, &error));
  assert_contains (error->message, "nothing tells the size");
}

#define STEP(method, ns, bytes, more)                                                              \
  RECORD ("g", TOTAL (ns) COPY_IN (1, bytes) more TASK ("g.t", METHOD (method) KERNEL (1)))
#define SIZE(method, bytes)                                                                        \
  STEP (method, 90, bytes, VALUE ("TOTAL_GRAAL_COMPILE_TIME", 50)) STEP (method, 9, 4, "")

static void
test_sweep_in_one_file (void)
{
  g_autoptr (GArray) parts =
      offer (SIZE ("a", 10) SIZE ("a", 40) SIZE ("a", 20) SIZE ("b", 10), NULL, NULL, NULL, NULL);

  assert_parts (parts, "a 10 bytes - 99\na 40 bytes - 99\na 20 bytes - 99\nb 10 bytes - 99\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sizes/parse", test_parse);
  g_test_add_func ("/sizes/names", test_names);
  g_test_add_func ("/sizes/benchmark-lines", test_benchmark_lines);
  g_test_add_func ("/sizes/long-log", test_lines_of_a_long_log);
  g_test_add_func ("/sizes/devices", test_devices_in_one_file);
  g_test_add_func ("/sizes/bytes", test_bytes);
  g_test_add_func ("/sizes/sweep", test_sweep_in_one_file);
  return g_test_run ();
}
