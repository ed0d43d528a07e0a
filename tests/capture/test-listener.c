/* The listener, on real loopback sockets. */
#include "capture/listener.h"
#include "support/files.h"
#include "support/scratch.h"
#include "support/support.h"

#include <string.h>

#define PATIENCE_S 30
#define FIRST EXECUTION ("first", "1")
#define SECOND EXECUTION ("second", "2")

typedef struct
{
  TestScratch *scratch;
  AnemoListener *listener;
} Fixture;

#define counts(self) anemo_listener_get_counts ((self)->listener)
#define wait_until(condition)                                                                      \
  for (gint64 end = g_get_monotonic_time () + PATIENCE_S * G_TIME_SPAN_SECOND; !(condition);       \
       g_usleep (1000), g_main_context_iteration (NULL, FALSE))                                    \
  g_assert_cmpint (g_get_monotonic_time (), <, end)

static void
set_up (Fixture *self, gconstpointer limits)
{
  g_autoptr (GError) error = NULL;

  self->scratch = test_scratch_new ();

  AnemoListenOptions options = { test_scratch_path (self->scratch, "run.json") };
  options.limits = *(const AnemoListenLimits *)limits;
  self->listener = anemo_listener_start (&options, &error);
  g_assert_no_error (error);
}

static void
stop (Fixture *self)
{
  anemo_listener_stop (self->listener);
  wait_until (!anemo_listener_is_running (self->listener));
  g_assert_null (anemo_listener_get_error (self->listener));
}

static void
tear_down (Fixture *self, gconstpointer limits)
{
  stop (self);
  g_object_unref (self->listener);
  test_scratch_free (self->scratch);
}

static void
say (GSocket *socket, const char *text)
{
  g_assert_cmpint (g_socket_send (socket, text, strlen (text), NULL, NULL), ==, strlen (text));
}

static GSocket *
begin (Fixture *self, const char *text)
{
  g_autoptr (GSocketAddress) address =
      g_inet_socket_address_new_from_string ("127.0.0.1", anemo_listener_get_port (self->listener));
  GSocket *socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);

  g_socket_set_timeout (socket, PATIENCE_S);
  g_assert_true (g_socket_connect (socket, address, NULL, NULL));
  if (*text != '\0')
    say (socket, text);
  return socket;
}

static void
send_record (Fixture *self, const char *text)
{
  g_object_unref (begin (self, text));
}

static void
assert_refusals (Fixture *self, const char *expected)
{
  g_auto (GStrv) sentences = anemo_listener_list_refusals (self->listener);
  g_autofree char *joined = g_strjoinv (" ", sentences);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_written_before_counted (Fixture *self, gconstpointer limits)
{
  send_record (self, FIRST);
  wait_until (counts (self).records == 1);
  assert_scratch_file (self->scratch, "run.json", FIRST "\n");
}

static void
test_pieces_do_not_mix (Fixture *self, gconstpointer limits)
{
  g_autoptr (GSocket) slow = begin (self, "{\n    \"first\": {\n");

  send_record (self, SECOND);
  wait_until (counts (self).records == 1);
  for (const char *at = strstr (FIRST, "        "); *at != '\0'; at++)
    {
      say (slow, (char[]){ *at, '\0' });
      g_usleep (200);
    }
  wait_until (counts (self).records == 2);
  assert_scratch_file (self->scratch, "run.json", SECOND "\n" FIRST "\n");
}

static void
test_stop_loses_nothing (Fixture *self, gconstpointer limits)
{
  g_autoptr (GString) expected = g_string_new (NULL);

  for (int i = 0; i < 500; i++)
    {
      g_autofree char *record = g_strdup_printf (EXECUTION ("g", "%d"), i);

      send_record (self, record);
      g_string_append_printf (expected, "%s\n", record);
    }
  stop (self);
  assert_scratch_file (self->scratch, "run.json", expected->str);
  assert_refusals (self, "");
}

static void
test_other_data (Fixture *self, gconstpointer limits)
{
  send_record (self, "");
  send_record (self, "GET / HTTP/1.1\r\n\r\n" SECOND);
  send_record (self, "{\n    \"cut\": {\n        \"TOTAL_TASK_GRAPH_TIME\": \"1\"\n    }\n");
  send_record (self, FIRST);
  stop (self);
  assert_scratch_file (self->scratch, "run.json", FIRST "\n");
  assert_refusals (self, "2 messages were left out because they were not whole records.");
}

static void
test_odd_records (Fixture *self, gconstpointer limits)
{
  send_record (self, "{\"g\": {\"TOTAL_TASK_GRAPH_TIME\": \"1\"}}");
  send_record (self, EXECUTION ("unescaped \" {", "1"));
  send_record (self, FIRST SECOND);
  stop (self);
  g_assert_cmpuint (counts (self).records, ==, 4);
  assert_refusals (self, "");
}

static void
test_size_limit (Fixture *self, gconstpointer limits)
{
  g_autofree char *name = g_strnfill (200, 'x');
  g_autofree char *whole = g_strdup_printf (EXECUTION ("%s", "1"), name);
  g_autofree char *unfinished = g_strconcat ("{\"", name, NULL);
  g_autoptr (GSocket) endless = begin (self, unfinished);

  send_record (self, whole);
  send_record (self, FIRST);
  wait_until (counts (self).connections == 3 && counts (self).open == 0);
  assert_scratch_file (self->scratch, "run.json", FIRST "\n");
  assert_refusals (self, "2 messages were left out because they were too large.");
}

static void
test_idle_limit (Fixture *self, gconstpointer limits)
{
  g_autoptr (GSocket) silent = begin (self, "");
  g_autoptr (GSocket) stalled = begin (self, "{\n");

  g_assert_cmpint (g_socket_receive (stalled, (char[1]){ 0 }, 1, NULL, NULL), ==, 0);
  wait_until (counts (self).open == 0 && counts (self).connections == 2);
  assert_refusals (self, "2 connections were closed because they had stalled.");
  assert_scratch_file (self->scratch, "run.json", "");
}

static void
test_connection_limit (Fixture *self, gconstpointer limits)
{
  g_autoptr (GPtrArray) stalled = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < 3; i++)
    g_ptr_array_add (stalled, begin (self, "{\n"));
  send_record (self, FIRST);
  wait_until (counts (self).open > 2 || counts (self).records == 1);
  g_assert_cmpuint (counts (self).open, <=, 2);
  g_assert_cmpuint (counts (self).refused[ANEMO_REFUSAL_STALLED], >=, 1);
  assert_scratch_file (self->scratch, "run.json", FIRST "\n");
  g_ptr_array_set_size (stalled, 0);
}

static void
test_port_in_use (Fixture *self, gconstpointer limits)
{
  g_autoptr (GError) error = NULL;
  const AnemoListenOptions options = { test_scratch_write (self->scratch, "old.json", "old"), NULL,
                                       anemo_listener_get_port (self->listener) };

  g_assert_null (anemo_listener_start (&options, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE);
  assert_scratch_file (self->scratch, "old.json", "old");
}

static char *
read_recorded (const char *name)
{
  g_autofree char *path = test_corpus_path (name);
  char *text = NULL;

  if (path != NULL)
    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* The twin is the dump file that TornadoVM wrote while it sent these bytes. */
static void
test_real_capture (Fixture *self, gconstpointer limits)
{
  g_autofree char *capture = read_recorded ("recorded/socket-capture.raw");

  if (capture == NULL)
    return;

  g_autofree char *twin = read_recorded ("recorded/socket-twin.json");
  g_auto (GStrv) records = g_regex_split_simple ("(?<=\n}\n)", capture, 0, 0);
  for (guint i = 0; records[i] != NULL; i++)
    send_record (self, records[i]);
  stop (self);
  g_assert_cmpuint (counts (self).records, ==, 20);
  assert_scratch_file (self->scratch, "run.json", twin);
}

int
main (int argc, char **argv)
{
  /* Where the idle time outlasts the test's patience, it cannot be what lets a test pass. */
  static const struct
  {
    const char *name;
    void (*run) (Fixture *, gconstpointer);
    AnemoListenLimits limits;
  } cases[] = {
    { "/listener/written-before-counted", test_written_before_counted },
    { "/listener/pieces-do-not-mix", test_pieces_do_not_mix, { .idle_ms = 100000 } },
    { "/listener/stop-loses-nothing", test_stop_loses_nothing },
    { "/listener/other-data", test_other_data },
    { "/listener/odd-records", test_odd_records },
    { "/listener/size-limit", test_size_limit, { .record_size = 100, .idle_ms = 100000 } },
    { "/listener/idle-limit", test_idle_limit, { .idle_ms = 100 } },
    { "/listener/connection-limit",
      test_connection_limit,
      { .idle_ms = 100000, .connections = 2 } },
    { "/listener/port-in-use", test_port_in_use },
    { "/listener/real-capture", test_real_capture },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add (cases[i].name, Fixture, &cases[i].limits, set_up, cases[i].run, tear_down);
  return g_test_run ();
}
