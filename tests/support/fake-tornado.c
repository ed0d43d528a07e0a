/* Stands in for a TornadoVM program: replays a log to wherever the profiler's properties say.
 *
 *   fake-tornado [-DNAME=VALUE…] [--repeat N] [--rate PER-SECOND] [--then wait|STATUS] LOG
 *
 * It prints "replayed N" when done. ANEMO_FAKE_TORNADO names it in the tests' environment. */
#include <gio/gio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static GHashTable *properties;

static void
take_property (const char *word)
{
  const char *equals = strchr (word, '=');

  if (g_str_has_prefix (word, "-D") && equals != NULL)
    g_hash_table_insert (properties, g_strndup (word + 2, equals - word - 2),
                         g_strdup (equals + 1));
}

/* By the JVM's rules: either kind of quote, anywhere in a word, and no escapes. */
static void
take_tool_options (const char *text)
{
  g_autoptr (GString) word = g_string_new (NULL);
  char quote = 0;

  (void)fprintf (stderr, "Picked up JAVA_TOOL_OPTIONS: %s\n", text);
  for (; *text != '\0'; text++)
    if (quote != 0 ? *text == quote : *text == '"' || *text == '\'')
      quote = (char)(quote ^ *text);
    else if (quote != 0 || !g_ascii_isspace (*text))
      g_string_append_c (word, *text);
    else
      {
        take_property (word->str);
        g_string_truncate (word, 0);
      }
  take_property (word->str);
}

static gboolean
is_on (const char *name)
{
  const char *value = g_hash_table_lookup (properties, name);

  return value != NULL && g_ascii_strcasecmp (value, "true") == 0;
}

/* As in TornadoVM, a path that cannot be written goes unreported. */
static void
append_to_file (const char *path, const char *record)
{
  FILE *file = fopen (path, "ae");

  if (file == NULL)
    return;
  (void)fprintf (file, "%s\n", record);
  (void)fclose (file);
}

static gboolean
send_to (const char *endpoint, const char *record, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (endpoint, ":", 2);
  g_autoptr (GSocketAddress) address =
      g_strv_length (parts) == 2
          ? g_inet_socket_address_new_from_string (parts[0], g_ascii_strtoull (parts[1], NULL, 10))
          : NULL;

  if (address == NULL)
    return TRUE;

  g_autoptr (GSocket) socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
  if (socket == NULL || !g_socket_connect (socket, address, NULL, error))
    return FALSE;
  for (gssize sent = 0; *record != '\0'; record += sent)
    if ((sent = g_socket_send (socket, record, strlen (record), NULL, error)) < 0)
      return FALSE;
  return TRUE;
}

static gboolean
emit (const char *record, GError **error)
{
  const char *path = g_hash_table_lookup (properties, "tornado.profiler.dump.dir");
  const char *endpoint = g_hash_table_lookup (properties, "tornado.dump.to.ip");

  if (!is_on ("tornado.profiler"))
    return TRUE;
  if (!is_on ("tornado.log.profiler"))
    (void)puts (record);
  if (path != NULL)
    append_to_file (path, record);
  return endpoint == NULL || send_to (endpoint, record, error);
}

/* A record runs from a line "{" to a line "}". */
static GStrv
read_records (const char *path, GError **error)
{
  g_autoptr (GStrvBuilder) records = g_strv_builder_new ();
  g_autoptr (GString) record = g_string_new (NULL);
  g_autofree char *log = NULL;

  if (!g_file_get_contents (path, &log, NULL, error))
    return NULL;
  for (char *rest = log, *line; (line = strsep (&rest, "\n")) != NULL;)
    {
      if (g_str_equal (line, "{"))
        g_string_truncate (record, 0);
      g_string_append_printf (record, "%s\n", line);
      if (g_str_equal (line, "}"))
        g_strv_builder_add (records, record->str);
    }
  return g_strv_builder_end (records);
}

static gboolean
replay (const char *path, int repeat, int rate, GError **error)
{
  g_auto (GStrv) records = read_records (path, error);
  gint64 start = g_get_monotonic_time ();
  gint64 done = 0;

  if (records == NULL)
    return FALSE;
  for (int round = 0; round < repeat; round++)
    for (guint i = 0; records[i] != NULL; i++, done++)
      {
        gint64 early =
            rate > 0 ? start + done * G_USEC_PER_SEC / rate - g_get_monotonic_time () : 0;

        if (early > 0)
          g_usleep (early);
        if (!emit (records[i], error))
          return FALSE;
      }
  (void)printf ("replayed %" G_GINT64_FORMAT "\n", done);
  return fflush (stdout) == 0;
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new ("LOG");
  g_autoptr (GError) error = NULL;
  g_autofree char *then = NULL;
  int repeat = 1;
  int rate = 0;
  const GOptionEntry entries[] = {
    { "repeat", 0, 0, G_OPTION_ARG_INT, &repeat, "Replay the log this many times" },
    { "rate", 0, 0, G_OPTION_ARG_INT, &rate, "Records a second" },
    { "then", 0, 0, G_OPTION_ARG_STRING, &then, "An exit status, or wait (for two minutes)" },
    G_OPTION_ENTRY_NULL,
  };

  properties = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (g_getenv ("JAVA_TOOL_OPTIONS") != NULL)
    take_tool_options (g_getenv ("JAVA_TOOL_OPTIONS"));
  for (; argc > 1 && g_str_has_prefix (argv[1], "-D"); argc--, argv++)
    take_property (argv[1]);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error) || argc != 2
      || !replay (argv[1], repeat, rate, &error))
    {
      (void)fprintf (stderr, "fake-tornado: %s\n", error != NULL ? error->message : "name one log");
      return 1;
    }
  if (g_strcmp0 (then, "wait") == 0)
    g_usleep (120UL * G_USEC_PER_SEC);
  return then != NULL ? (int)g_ascii_strtoll (then, NULL, 10) : 0;
}
