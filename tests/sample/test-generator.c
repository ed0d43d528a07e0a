/* The generator of synthetic logs, read back with json-glib. */
#include "support/support.h"

#include <json-glib/json-glib.h>
#include <string.h>

static const char *generator;

static char *
generate (const char *shape, const char *option)
{
  const char *argv[] = { generator, shape, option, NULL };
  g_autoptr (GError) error = NULL;
  char *output = NULL;
  int status = 0;

  g_spawn_sync (NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &status,
                &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  return output;
}

static guint
count (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint n = 0;

  for (gboolean found = g_regex_match (regex, text, 0, &match); found;
       found = g_match_info_next (match, NULL))
    n++;
  return n;
}

static gint64
number (JsonObject *object, const char *key)
{
  return g_ascii_strtoll (json_object_get_string_member_with_default (object, key, "0"), NULL, 10);
}

static void
assert_record_adds_up (const char *record)
{
  static const char *const parts[] = {
    "TOTAL_BYTE_CODE_GENERATION", "TOTAL_GRAAL_COMPILE_TIME",
    "TOTAL_DRIVER_COMPILE_TIME",  "COPY_IN_TIME",
    "TOTAL_KERNEL_TIME",          "COPY_OUT_TIME",
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = json_from_string (record, &error);
  g_autoptr (GList) graphs = NULL;
  g_autoptr (GList) members = NULL;
  JsonObject *graph;
  gint64 tasks_ns = 0;
  gint64 parts_ns = 0;

  g_assert_no_error (error);
  graphs = json_object_get_values (json_node_get_object (root));
  graph = json_node_get_object (graphs->data);
  members = json_object_get_values (graph);
  for (GList *member = members; member != NULL; member = member->next)
    if (JSON_NODE_HOLDS_OBJECT (member->data))
      tasks_ns += number (json_node_get_object (member->data), "TASK_KERNEL_TIME");
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    parts_ns += number (graph, parts[i]);

  g_assert_cmpint (tasks_ns, >, 0);
  g_assert_cmpint (tasks_ns, ==, number (graph, "TOTAL_KERNEL_TIME"));
  g_assert_cmpint (parts_ns, <, number (graph, "TOTAL_TASK_GRAPH_TIME"));
}

static void
test_seed_fixes_the_bytes (void)
{
  g_autofree char *first = generate ("pipeline", "--seed=7");
  g_autofree char *again = generate ("pipeline", "--seed=7");
  g_autofree char *other = generate ("pipeline", "--seed=8");

  g_assert_true (g_str_has_prefix (first, "Synthetic log"));
  g_assert_true (g_str_equal (first, again));
  g_assert_false (g_str_equal (strchr (first, '{'), strchr (other, '{')));
}

static void
test_executions_add_up (void)
{
  g_autofree char *log = generate ("pipeline", "--size=10");
  g_auto (GStrv) records = g_strsplit (strchr (log, '{'), "\n\n", -1);

  /* Four graphs a frame, then the program's last line. */
  g_assert_cmpuint (g_strv_length (records), ==, 4 * 10 + 1);
  for (guint i = 0; records[i + 1] != NULL; i++)
    assert_record_adds_up (records[i]);
}

static void
test_sizes (void)
{
  g_autofree char *llm = generate ("llm", "--size=1");
  g_autofree char *tasks = generate ("many-tasks", "--size=25");
  g_autofree char *lines = generate ("one-liners", "--size=25");

  /* It ends with the token that passes the size. */
  g_assert_cmpuint (strlen (llm), >=, 1000000);
  g_assert_cmpuint (strlen (llm), <, 1000000 + 65000);
  g_assert_cmpuint (count (tasks, "\\.task\\d+\": \\{$"), ==, 25);
  assert_contains (tasks, "\"graph2.task24\"");
  g_assert_cmpuint (count (lines, "^\\{.*\\}$"), ==, 25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  generator = argv[1];

  g_test_add_func ("/generator/seed-fixes-the-bytes", test_seed_fixes_the_bytes);
  g_test_add_func ("/generator/executions-add-up", test_executions_add_up);
  g_test_add_func ("/generator/sizes", test_sizes);
  return g_test_run ();
}
