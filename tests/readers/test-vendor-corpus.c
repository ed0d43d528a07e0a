/* Real files of GPU profilers, against figures that another program took from them. */
#include "support/device-figures.h"
#include "support/files.h"

#include <json-glib/json-glib.h>
#include <string.h>

typedef struct
{
  gint64 count;
  gint64 ns;
  gint64 bytes;
} Sum;

typedef struct
{
  gint64 start;
  gint64 end;
} Interval;

static int
compare_first (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static Sum
sum_up (const AnemoTrace *trace, AnemoActivityKind kind, const char *name_prefix)
{
  Sum sum = { 0 };

  for (guint32 i = 0; i < trace->n_activities; i++)
    {
      const AnemoActivity *activity = &trace->activities[i];
      const AnemoActivityType *type = anemo_trace_get_type_of (trace, activity);

      if (type->kind == kind && g_str_has_prefix (type->name, name_prefix))
        sum = (Sum){ sum.count + 1, sum.ns + activity->duration,
                     sum.bytes + MAX (activity->bytes, 0) };
    }
  return sum;
}

#define assert_member(object, name, actual)                                                        \
  g_assert_cmpint ((actual), ==, json_object_get_int_member ((object), (name)))

static void
check_kernels (const AnemoTrace *trace, JsonObject *expected)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *top = json_object_get_array_member (expected, "top_kernel");
  const char *top_prefix = json_array_get_string_element (top, 0);
  Sum all = sum_up (trace, ANEMO_ACTIVITY_KERNEL, "");
  gint64 top_ns = 0;

  for (guint32 i = 0; i < trace->n_types; i++)
    if (trace->types[i].kind == ANEMO_ACTIVITY_KERNEL
        && g_hash_table_add (names, (char *)trace->types[i].name)
        && g_str_has_prefix (trace->types[i].name, top_prefix))
      top_ns = MAX (top_ns, sum_up (trace, ANEMO_ACTIVITY_KERNEL, trace->types[i].name).ns);
  assert_member (expected, "kernels", all.count);
  assert_member (expected, "kernel_ns", all.ns);
  assert_member (expected, "kernel_names", g_hash_table_size (names));
  g_assert_cmpint (top_ns, ==, json_array_get_int_element (top, 1));
}

static void
check_busy_time (const AnemoTrace *trace, JsonObject *expected)
{
  g_autoptr (GArray) work = g_array_new (FALSE, FALSE, sizeof (Interval));
  gint64 busy = 0;
  gint64 reached = G_MININT64;

  for (guint32 i = 0; i < trace->n_activities; i++)
    {
      const AnemoActivity *activity = &trace->activities[i];
      Interval interval = { activity->start, activity->start + activity->duration };

      if (ANEMO_IS_DEVICE_WORK (anemo_trace_get_type_of (trace, activity)->kind))
        g_array_append_val (work, interval);
    }
  g_array_sort (work, compare_first);
  for (guint i = 0; i < work->len; i++)
    {
      Interval interval = g_array_index (work, Interval, i);

      busy += MAX (interval.end, reached) - MAX (interval.start, reached);
      reached = MAX (reached, interval.end);
    }
  assert_member (expected, "busy_union_ns", busy);
  assert_member (expected, "span_ns", reached - g_array_index (work, Interval, 0).start);
}

static void
check_copies (const AnemoTrace *trace, JsonObject *copies, gboolean has_exact_bytes)
{
  static const struct
  {
    AnemoActivityKind kind;
    const char *keys[2]; /* for a database and a CSV */
  } kinds[] = {
    { ANEMO_ACTIVITY_COPY_IN, { "copyKind 1", "[CUDA memcpy Host-to-Device]" } },
    { ANEMO_ACTIVITY_COPY_OUT, { "copyKind 2", "[CUDA memcpy Device-to-Host]" } },
    { ANEMO_ACTIVITY_COPY_WITHIN, { "copyKind 8", "[CUDA memcpy Device-to-Device]" } },
    { ANEMO_ACTIVITY_FILL, { "memset", "[CUDA memset]" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      const char *key = kinds[i].keys[!has_exact_bytes];
      Sum sum = sum_up (trace, kinds[i].kind, "");

      if (copies == NULL || !json_object_has_member (copies, key))
        {
          g_assert_cmpint (sum.count, ==, 0);
          continue;
        }

      JsonObject *expected = json_object_get_object_member (copies, key);
      assert_member (expected, "count", sum.count);
      assert_member (expected, "ns", sum.ns);
      assert_member (expected, "bytes", sum.bytes);
    }
}

static void
check_launches (const AnemoTrace *trace, JsonObject *expected)
{
  g_autoptr (GArray) delays = g_array_new (FALSE, FALSE, sizeof (gint64));
  guint n_negative = 0;

  for (guint32 i = 0; i < trace->n_activities; i++)
    {
      const AnemoActivity *work = &trace->activities[i];

      if (anemo_trace_get_type_of (trace, work)->kind != ANEMO_ACTIVITY_KERNEL
          || work->link == ANEMO_NONE)
        continue;

      const AnemoActivity *call = &trace->activities[work->link];
      gint64 delay = work->start - call->start - call->duration;
      g_array_append_val (delays, delay);
      n_negative += delay < 0;
    }
  g_array_sort (delays, compare_first);
  assert_member (expected, "pairs", delays->len);
  assert_member (expected, "negative", n_negative);
  assert_member (expected, "upper_median", g_array_index (delays, gint64, delays->len / 2));
}

static JsonObject *
find_object (JsonObject *object, const char *name)
{
  return json_object_has_member (object, name) ? json_object_get_object_member (object, name)
                                               : NULL;
}

typedef struct
{
  const char *key; /* in expected.json */
  const char *files[4];
} Case;

static void
test_figures (gconstpointer data)
{
  const Case *own = data;
  g_autofree char *folder = test_corpus_path ("gpu");
  if (folder == NULL)
    return;

  g_autofree char *path = g_build_filename (folder, "expected.json", NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_auto (GStrv) files = g_new0 (char *, G_N_ELEMENTS (own->files));
  g_autoptr (GError) error = NULL;

  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  for (guint i = 0; own->files[i] != NULL; i++)
    files[i] = g_build_filename (folder, own->files[i], NULL);

  g_autoptr (AnemoProfile) profile = anemo_load ((const char *const *)files, NULL, &error);
  g_assert_no_error (error);

  const AnemoTrace *trace = anemo_profile_get_trace (profile);
  JsonObject *expected = find_object (
      find_object (json_node_get_object (json_parser_get_root (parser)), "computed"), own->key);
  JsonObject *launches = find_object (expected, "kernel_start_minus_launch_end_ns");

  g_autoptr (AnemoProfile) converted = test_convert_and_read (profile, NULL);

  test_assert_same_trace (converted, profile);
  check_kernels (anemo_profile_get_trace (converted), expected);
  check_kernels (trace, expected);
  if (launches != NULL)
    check_launches (trace, launches);
  /* The reconstructed database has the kernels and calls of the CSV files, and more copies. */
  if (g_str_has_suffix (own->files[0], ".db"))
    return;
  check_busy_time (trace, expected);
  check_copies (trace, find_object (expected, "copies"), g_str_has_suffix (own->key, ".sqlite"));
}

/* The figures are those of the database's own views "op" and "copy", asked with sqlite3. */
static void
test_older_rocpd (void)
{
  g_autoptr (AnemoProfile) profile = test_load_corpus ("gpu/rocpd/legacy-matmul.rpd");
  if (profile == NULL)
    return;

  const AnemoTrace *trace = anemo_profile_get_trace (profile);
  g_assert_cmpint (sum_up (trace, ANEMO_ACTIVITY_KERNEL, "").count, ==, 29);
  g_assert_cmpint (sum_up (trace, ANEMO_ACTIVITY_KERNEL, "").ns, ==, 26399795);
  g_assert_cmpint (sum_up (trace, ANEMO_ACTIVITY_COPY_OUT, "").count, ==, 53);
  g_assert_cmpint (sum_up (trace, ANEMO_ACTIVITY_COPY_IN, "").bytes, ==, 2032000000);
  g_assert_cmpint (sum_up (trace, ANEMO_ACTIVITY_FILL, "").count, ==, 1);
  g_assert_cmpuint (trace->n_processes, ==, 1);
}

static void
test_unrelated_runs (void)
{
  g_autoptr (AnemoProfile) profile = test_load_corpus ("gpu/rocprofv3/docs-2025");
  if (profile == NULL)
    return;

  /* Each of the six traces is of another run, with ids from 1 in most. */
  const AnemoTrace *trace = anemo_profile_get_trace (profile);
  g_assert_cmpuint (trace->n_processes, ==, 6);
  for (guint32 i = 0; i < trace->n_activities; i++)
    g_assert_cmpuint (trace->activities[i].link, ==, ANEMO_NONE);
}

static void
test_summaries (void)
{
  g_autoptr (AnemoProfile) nsys = test_load_corpus ("gpu/nsys/tornadovm_cuda_gpu_kern_sum.csv");
  g_autoptr (AnemoProfile) iprof = test_load_corpus ("gpu/thapi/iprof-tally.txt");
  if (nsys == NULL)
    return;

  g_autoptr (AnemoResult) kernels = test_analyse (nsys, "tasks", NULL, NULL);
  g_autofree char *text =
      test_table_to_text (anemo_result_find_table (kernels, "tasks"), "task launches kernel_ns");
  assert_contains (text, "fusedRmsNormFFNGateUpWarp|30492|730912030\n"
                         "matrixVectorGenericWithResidualSimd32|60984|452419872\n");

  g_autoptr (AnemoResult) tasks = test_analyse (iprof, "tasks", NULL, NULL);
  assert_result_table (tasks, "tasks", "task launches kernel_ns",
                       "test_target__teams|1|25140000\n");
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "nsys/h100-2gpu.sqlite", { "nsys/h100-2gpu.sqlite" } },
    { "nsys/power-iteration.sqlite", { "nsys/power-iteration.sqlite" } },
    { "nsys/julia-2023.sqlite", { "nsys/julia-2023.sqlite" } },
    { "nsys/julia-2023.sqlite",
      { "nsys/julia-2023_cuda_gpu_trace.csv", "nsys/julia-2023.sqlite" } },
    { "nsys/tornadovm_cuda_gpu_trace.csv", { "nsys/tornadovm_cuda_gpu_trace.csv" } },
    { "rocprofv3/decode_kernel_trace.csv",
      { "rocprofv3/decode_kernel_trace.csv", "rocprofv3/decode_fetch_counter_collection.csv",
        "rocprofv3/decode_hip_api_trace.csv" } },
    { "rocprofv3/decode_kernel_trace.csv", { "rocpd/RECONSTRUCTED-schema3.db" } },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strconcat ("/vendor-corpus/", cases[i].files[0], NULL);

      g_test_add_data_func (name, &cases[i], test_figures);
    }
  g_test_add_func ("/vendor-corpus/older-rocpd", test_older_rocpd);
  g_test_add_func ("/vendor-corpus/unrelated-runs", test_unrelated_runs);
  g_test_add_func ("/vendor-corpus/summaries", test_summaries);
  return g_test_run ();
}
