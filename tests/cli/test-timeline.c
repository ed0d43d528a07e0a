/* The timeline view and the Chrome trace, through the real program. */
#include "cli/runner.h"

#include <math.h>

static const char log_text[] =
    "{\"g\\\"\": {\"TOTAL_TASK_GRAPH_TIME\": \"9000000000001\", \"COPY_IN_TIME\": \"1020\","
    " \"TOTAL_COPY_IN_SIZE_BYTES\": \"64\", \"TOTAL_KERNEL_TIME\": \"7\","
    " \"g\\\".t\": {\"METHOD\": \"M.x\", \"DEVICE\": \"GPU\", \"TASK_KERNEL_TIME\": \"7\"}}}\n"
    "{\"h\": {\"TOTAL_TASK_GRAPH_TIME\": \"5\"}}\n";

static JsonArray *
get_events (CliRun *run)
{
  return json_object_get_array_member (cli_run_get_json (run), "traceEvents");
}

static gint64
get_ns (JsonObject *event, const char *member)
{
  return llround (json_object_get_double_member (event, member) * 1000);
}

static gboolean
has_text (JsonObject *event, const char *member, const char *text)
{
  return g_str_equal (json_object_get_string_member_with_default (event, member, ""), text);
}

static CliRun *
run_on_text (const char *command, const char *flag)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, NULL);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), log_text, -1, NULL));

  CliRun *run = cli_run (command, flag, g_file_peek_path (file));
  g_assert_true (g_file_delete (file, NULL, NULL));
  return run;
}

static void
test_trace (void)
{
  g_autoptr (CliRun) run = run_on_text ("convert", "--to=chrome-trace");

  /* Two processes, two threads, two executions, four parts and a kernel. */
  g_assert_cmpuint (json_array_get_length (get_events (run)), ==, 11);
  assert_contains (run->out, "\"name\":\"process_name\",\"pid\":1,"
                             "\"args\":{\"name\":\"Host (reconstructed)\"}");
  assert_contains (run->out, "\"ts\":9000000000.001,\"dur\":0.005}");
  assert_contains (run->out, "\"part\":\"copy_in\",\"record\":1,\"execution\":1,\"bytes\":64}");
  assert_contains (run->out,
                   "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"t\",\"args\":{\"reconstructed\":"
                   "true,\"graph\":\"g\\\"\",\"task\":\"t\",\"method\":\"M.x\",\"device\":\"GPU\","
                   "\"record\":1,\"execution\":1},\"pid\":2,\"tid\":1002,\"ts\":1.020,"
                   "\"dur\":0.007}");
}

static void
assert_nested_or_apart (JsonObject *a, JsonObject *b)
{
  gint64 a_start = get_ns (a, "ts");
  gint64 b_start = get_ns (b, "ts");
  gint64 a_end = a_start + get_ns (a, "dur");
  gint64 b_end = b_start + get_ns (b, "dur");

  if (json_object_get_int_member (a, "tid") == json_object_get_int_member (b, "tid"))
    g_assert_true (a_end <= b_start || b_end <= a_start || (a_start <= b_start && b_end <= a_end));
}

static void
test_corpus_trace (void)
{
  g_autofree char *path = test_corpus_path ("tornado/cuda-5.2-showcase-18-tasks.log");

  if (path == NULL)
    return;

  g_autoptr (CliRun) trace = cli_run ("convert", "--to=chrome-trace", path);
  g_autoptr (CliRun) tasks = cli_run ("tasks", "--format=json", path);
  g_autoptr (GPtrArray) slices = g_ptr_array_new ();
  JsonArray *rows = cli_run_get_rows (tasks, "tasks");
  gint64 launches = 0;
  gint64 kernel_ns = 0;

  for (guint i = 0; i < json_array_get_length (get_events (trace)); i++)
    {
      JsonObject *event = json_array_get_object_element (get_events (trace), i);

      if (!has_text (event, "ph", "X"))
        continue;
      for (guint j = 0; j < slices->len; j++)
        assert_nested_or_apart (slices->pdata[j], event);
      g_ptr_array_add (slices, event);
      launches += has_text (event, "cat", "kernel");
      kernel_ns += has_text (event, "cat", "kernel") ? get_ns (event, "dur") : 0;
    }
  g_assert_cmpint (launches, >, 0);
  for (guint i = 0; i < json_array_get_length (rows); i++)
    {
      launches -= json_object_get_int_member (json_array_get_object_element (rows, i), "launches");
      kernel_ns -=
          json_object_get_int_member (json_array_get_object_element (rows, i), "kernel_ns");
    }
  g_assert_cmpint (launches, ==, 0);
  g_assert_cmpint (kernel_ns, ==, 0);
}

static void
test_view (void)
{
  g_autoptr (CliRun) json = run_on_text ("timeline", "--format=json");
  g_autoptr (CliRun) text = run_on_text ("timeline", "--format=text");

  assert_json_table (json, "tracks", "track events busy_ns",
                     "Executions|2|9000000000006\nGPU|1|7\n");
  g_assert_cmpuint (json_array_get_length (cli_run_get_rows (json, "events")), ==, 7);
  assert_done (text);
  assert_contains (text->out, "reconstructed");
  g_assert_null (strstr (text->out, "Copy-in"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/trace", test_trace);
  g_test_add_func ("/timeline/corpus-trace", test_corpus_trace);
  g_test_add_func ("/timeline/view", test_view);
  return g_test_run ();
}
