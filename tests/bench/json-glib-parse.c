/* The benchmark's yardstick: a plain json-glib parse of each record of a synthetic log.
 * It prints the sum of the graphs' totals, which shows that it has read them all. */
#include <json-glib/json-glib.h>
#include <stdlib.h>
#include <string.h>

static gint64
total_of_record (JsonNode *record)
{
  g_autoptr (GList) graphs = json_object_get_values (json_node_get_object (record));
  JsonObject *graph = json_node_get_object (graphs->data);

  return g_ascii_strtoll (
      json_object_get_string_member_with_default (graph, "TOTAL_TASK_GRAPH_TIME", "0"), NULL, 10);
}

static gboolean
sum_totals (const char *path, gint64 *total, GError **error)
{
  static const char record_end[] = "\n}\n";
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);
  const char *record;
  const char *stop;
  gsize left;

  if (file == NULL)
    return FALSE;

  record = g_mapped_file_get_contents (file);
  left = g_mapped_file_get_length (file);
  while (left > 0 && (stop = memmem (record, left, record_end, strlen (record_end))) != NULL)
    {
      gsize length = stop - record + strlen (record_end);

      if (!json_parser_load_from_data (parser, record, (gssize)length, error))
        return FALSE;
      *total += total_of_record (json_parser_get_root (parser));
      record += length;
      left -= length;
    }
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  gint64 total = 0;

  if (argc != 2)
    {
      g_printerr ("Usage: json-glib-parse FILE\n");
      return EXIT_FAILURE;
    }
  if (!sum_totals (argv[1], &total, &error))
    {
      g_printerr ("%s: %s\n", argv[1], error->message);
      return EXIT_FAILURE;
    }
  g_print ("%" G_GINT64_FORMAT "\n", total);
  return EXIT_SUCCESS;
}
