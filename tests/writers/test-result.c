/* Results as text and as JSON. */
#include "support/support.h"
#include "writers/writers.h"

#include <json-glib/json-glib.h>
#include <locale.h>

#define N_LAZY_ROWS 20000000

typedef gboolean (*Writer) (GOutputStream *stream, AnemoResult *result,
                            const AnemoResultOptions *options, GCancellable *cancellable,
                            GError **error);

static const AnemoColumn task_columns[] = {
  { "task", "Task", ANEMO_QUANTITY_TEXT },
  { "id", "Id", ANEMO_QUANTITY_INDEX, .for_scripts = TRUE },
  { "kernel_ns", "Total kernel time", ANEMO_QUANTITY_TIME },
  { "share", "Share", ANEMO_QUANTITY_SHARE },
};
static const AnemoColumn value_column = { "value", "Value", ANEMO_QUANTITY_MIXED };

static char *
write_with (Writer write, AnemoResult *result, AnemoResultOptions options)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  g_assert_true (write (stream, result, &options, NULL, NULL));
  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}

static void
assert_writes (Writer write, AnemoResult *result, AnemoResultOptions options, const char *expected)
{
  g_autofree char *text = write_with (write, result, options);

  g_assert_cmpstr (text, ==, expected);
}

static AnemoResult *
new_tasks_result (const char *first_name)
{
  AnemoResult *result = anemo_result_new ("tasks", "Tasks");
  AnemoTable *table = anemo_result_add_table (result, "tasks", "By task", task_columns,
                                              G_N_ELEMENTS (task_columns));
  AnemoValue untimed = anemo_missing ("Not timed.");

  anemo_result_set_sentence (result, "One task takes most.");
  anemo_table_add_row (table, NULL, anemo_text (first_name), anemo_count (7), anemo_time (1500000),
                       anemo_share (3, 4));
  anemo_table_add_row (table, NULL, anemo_text ("行列"), anemo_count (8), anemo_time (500000),
                       anemo_share (1, 4));
  anemo_table_add_row (table, NULL, anemo_text ("e\314\201"), anemo_count (9), untimed, untimed);
  return result;
}

static void
test_text (void)
{
  g_autoptr (AnemoResult) result = new_tasks_result ("a\033b");

  anemo_result_add_headline (result, &(AnemoHeadline){ "Time", anemo_time (2000000), "in all" });
  anemo_result_add_headline (result, &(AnemoHeadline){ "Energy", anemo_missing ("No sensor.") });
  anemo_result_add_table (result, "empty", "Empty", &value_column, 1);
  assert_writes (anemo_write_result_text, result, (AnemoResultOptions){ 0 },
                 "Tasks\n"
                 "One task takes most.\n"
                 "\n"
                 "  Time    2.00 ms  in all\n"
                 "  Energy  —        No sensor.\n"
                 "\n"
                 "By task\n"
                 "Task    Total kernel time  Share\n"
                 "──────  ─────────────────  ─────\n"
                 "a\\x1bb            1.50 ms  75.0%\n"
                 "行列               500 µs  25.0%\n"
                 "e\314\201                       —      —\n"
                 "\n"
                 "— Total kernel time, Share: Not timed.\n");
}

static void
test_text_on_a_wide_terminal (void)
{
  g_autoptr (AnemoResult) result = new_tasks_result ("a");
  g_autofree char *text = write_with (
      anemo_write_result_text, result,
      (AnemoResultOptions){ ANEMO_TIME_UNIT_US, "tasks", .terminal_width = 80, .bold = TRUE });

  g_assert_true (g_str_has_prefix (text, "\033[1mTask\033[0m  \033[1mTotal kernel time\033[0m"));
  assert_contains (text, " 1,500 µs  75.0% ███████████████\n");
  assert_contains (text, " 500 µs  25.0% █████\n");
}

static void
test_text_on_a_narrow_terminal (void)
{
  static const AnemoColumn columns[] = {
    { "task", "Task", ANEMO_QUANTITY_TEXT },
    { "kernel_ns", "Kernel time", ANEMO_QUANTITY_TIME },
    { "method", "Method", ANEMO_QUANTITY_TEXT },
    { "device", "Device", ANEMO_QUANTITY_TEXT },
    { "host", "Host", ANEMO_QUANTITY_TEXT },
  };
  g_autoptr (AnemoResult) result = anemo_result_new ("tasks", "Tasks");
  AnemoTable *table = anemo_result_add_table (result, "t", "T", columns, G_N_ELEMENTS (columns));

  anemo_table_add_row (table, NULL, anemo_text ("up"), anemo_time (20),
                       anemo_text ("Network.projectUp"), anemo_text ("Card"), anemo_text ("north"));
  anemo_table_add_row (table, NULL, anemo_text ("down"), anemo_time (10), anemo_text ("Net.down"),
                       anemo_text ("Card"), anemo_text ("south"));
  assert_writes (anemo_write_result_text, result,
                 (AnemoResultOptions){ .table = "t", .terminal_width = 28 },
                 "      Kernel\n"
                 "Task    time  Method\n"
                 "────  ──────  ──────────────\n"
                 "up     20 ns  Networ…ojectUp\n"
                 "down   10 ns  Net.down\n"
                 "\n"
                 "Device: Card\n"
                 "… Host: No room. Widen the\n"
                 "  terminal, or pipe to “less\n"
                 "  -S”.\n");
}

static void
test_text_never_omits_figures (void)
{
  g_autoptr (AnemoResult) result = new_tasks_result ("feed_forward_projection_12");
  g_autofree char *text =
      write_with (anemo_write_result_text, result,
                  (AnemoResultOptions){ .table = "tasks", .terminal_width = 30 });

  assert_contains (text, "\nfeed_forwa…jection_12  1.50 ms\n");
  assert_contains (text, "\nfeed_forwar…ojection_12  75.0%\n");
}

static void
test_text_of_a_single_stack (void)
{
  static const AnemoColumn columns[] = {
    { "in", "Copy-in", ANEMO_QUANTITY_TIME },
    { "out", "Copy-out", ANEMO_QUANTITY_TIME },
    { "run", "Kernel", ANEMO_QUANTITY_TIME },
  };
  g_autoptr (AnemoResult) result = anemo_result_new ("overview", "Overview");
  g_autoptr (AnemoTable) table = anemo_table_new ("parts", "", columns, G_N_ELEMENTS (columns));

  anemo_table_add_row (table, NULL, anemo_time (20), anemo_missing (NULL), anemo_time (140));
  anemo_result_add_chart (result, &(AnemoChartSpec){ ANEMO_CHART_STACKED_BARS, "parts", "Where",
                                                     table, .values = { "in", "out", "run" } });
  assert_writes (anemo_write_result_text, result, (AnemoResultOptions){ 0 },
                 "Overview\n"
                 "\n"
                 "Where\n"
                 "  Copy-in   20 ns  12.5% ██▌\n"
                 "  Kernel   140 ns  87.5% █████████████████▌\n");
}

static void
test_json (void)
{
  g_autoptr (AnemoResult) result = new_tasks_result ("a");
  g_autoptr (AnemoNotices) notices = anemo_notices_new ();

  anemo_notices_add (notices, ANEMO_SEVERITY_LOSS, "cut", &(AnemoPlace){ "a.log", 0, 1 }, "Cut.");
  anemo_result_add_note (result, "rough", "Rough.");
  anemo_result_add_table (result, "empty", "Empty", &value_column, 1);

  g_autofree char *text =
      write_with (anemo_write_result_json, result, (AnemoResultOptions){ .notices = notices });
  g_autoptr (JsonNode) actual = json_from_string (text, NULL);
  g_autofree char *compact = json_to_string (actual, FALSE);
  g_assert_cmpstr (g_strdelimit (compact, "\"", '\''), ==,
                   "{'schema':1,'view':'tasks','summary':'One task takes most.','tables':{'tasks':["
                   "{'task':'a','id':7,'kernel_ns':1500000,'share':0.75},"
                   "{'task':'行列','id':8,'kernel_ns':500000,'share':0.25},"
                   "{'task':'e\314\201','id':9,'kernel_ns':null,'share':null}],'empty':[]},"
                   "'notices':[{'severity':'loss','code':'cut','message':'Cut.','count':1,"
                   "'file':'a.log','line':1,'offset':0},"
                   "{'severity':'note','code':'rough','message':'Rough.','count':1,"
                   "'file':null,'line':null,'offset':null}]}");
}

static char *
json_of_value (AnemoValue value)
{
  g_autoptr (AnemoResult) result = anemo_result_new ("view", "View");

  anemo_table_add_row (anemo_result_add_table (result, "t", "T", &value_column, 1), NULL, value);
  return write_with (anemo_write_result_json, result, (AnemoResultOptions){ 0 });
}

static void
assert_spelling (AnemoValue value, const char *spelling)
{
  g_autofree char *json = json_of_value (value);
  g_autofree char *row = g_strdup_printf ("{\"value\": %s}", spelling);

  assert_contains (json, row);
}

static void
test_json_values (void)
{
  assert_spelling (anemo_time (G_MAXINT64), "9223372036854775807");
  assert_spelling (anemo_time (G_MININT64), "-9223372036854775808");
  assert_spelling (anemo_share (1, 10), "0.1");
  assert_spelling (anemo_share (1, 3), "0.3333333333333333");
  assert_spelling (anemo_share (0.1 + 0.2, 1), "0.30000000000000004");
  assert_spelling (anemo_share (1e300, 1), "1e+300");
  assert_spelling (anemo_text ("\n\033\177\302\233\342\200\256\342\200\254\351"),
                   "\"\\u000a\\u001b\\u007f\\u009b\\u202e\\u202c\\ufffd\"");
}

static void
test_json_glib_reads_every_character (void)
{
  g_autoptr (GString) name = g_string_new ("😀");

  for (gunichar character = 1; character < 0x3100; character++)
    g_string_append_unichar (name, character);

  g_autofree char *json = json_of_value (anemo_text (name->str));
  g_autoptr (JsonNode) root = json_from_string (json, NULL);
  g_autoptr (JsonNode) found = json_path_query ("$.tables.t[0].value", root, NULL);
  g_assert_cmpstr (json_array_get_string_element (json_node_get_array (found), 0), ==, name->str);
}

static void
test_unavailable (void)
{
  g_autoptr (AnemoResult) result = anemo_result_new ("power", "Power");

  anemo_result_add_table (result, "graphs", "Graphs", &value_column, 1);
  anemo_result_set_unavailable (result, "It needs readings.");
  assert_writes (anemo_write_result_text, result, (AnemoResultOptions){ .table = "graphs" },
                 "Power\nIt needs readings.\n");

  g_autofree char *json = write_with (anemo_write_result_json, result, (AnemoResultOptions){ 0 });
  assert_contains (json, "\"graphs\": []");
  assert_contains (json, "\"code\": \"view-unavailable\", \"message\": \"It needs readings.\"");
}

static AnemoValue
count_request (gpointer n_requests, guint row, guint column)
{
  ++*(guint *)n_requests;
  return anemo_count (row);
}

static void
test_rows_are_streamed (gconstpointer writer)
{
  static char room[200000];
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new (room, sizeof room - 1, NULL, NULL);
  g_autoptr (AnemoResult) result = anemo_result_new ("raw", "Raw");
  g_autoptr (GError) error = NULL;
  guint n_requests = 0;

  anemo_table_set_lazy_rows (anemo_result_add_table (result, "t", "T", &value_column, 1),
                             N_LAZY_ROWS, &(AnemoLazyRows){ count_request }, &n_requests);
  g_assert_false (((Writer)writer) (stream, result, &(AnemoResultOptions){ 0 }, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  g_assert_cmpuint (n_requests, <, N_LAZY_ROWS / 100);
  /* Text leaves room for the last row's "19,999,999". */
  assert_contains (room, writer == anemo_write_result_text ? "\n       999\n" : "\"value\": 999}");
}

static void
test_comma_locale (void)
{
  g_autoptr (AnemoResult) result = new_tasks_result ("a");

  if (setlocale (LC_NUMERIC, "de_DE.UTF-8") == NULL)
    {
      g_test_skip ("the locale de_DE.UTF-8 is not installed");
      return;
    }

  g_autofree char *text = write_with (anemo_write_result_text, result, (AnemoResultOptions){ 0 });
  g_autofree char *json = write_with (anemo_write_result_json, result, (AnemoResultOptions){ 0 });
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
  assert_contains (text, "1.50 ms  75.0%");
  assert_contains (json, "\"share\": 0.75");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/whole", test_text);
  g_test_add_func ("/text/wide-terminal", test_text_on_a_wide_terminal);
  g_test_add_func ("/text/narrow-terminal", test_text_on_a_narrow_terminal);
  g_test_add_func ("/text/never-omits-figures", test_text_never_omits_figures);
  g_test_add_func ("/text/single-stack", test_text_of_a_single_stack);
  g_test_add_data_func ("/text/streamed", anemo_write_result_text, test_rows_are_streamed);
  g_test_add_func ("/json/whole", test_json);
  g_test_add_func ("/json/values", test_json_values);
  g_test_add_func ("/json/every-character", test_json_glib_reads_every_character);
  g_test_add_data_func ("/json/streamed", anemo_write_result_json, test_rows_are_streamed);
  g_test_add_func ("/result/unavailable", test_unavailable);
  g_test_add_func ("/result/comma-locale", test_comma_locale);
  return g_test_run ();
}
