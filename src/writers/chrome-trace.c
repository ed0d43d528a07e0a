/* The Trace Event Format, which Perfetto and chrome://tracing open. */
#include "model/error.h"
#include "model/reconstruct.h"
#include "writers/digits.h"
#include "writers/json-text.h"
#include "writers/spool.h"
#include "writers/writers.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnemoSpool spool;
  AnemoEvents *events;
  GPtrArray *processes; /* their names, by pid minus 1 */
  GPtrArray *openings;  /* by type: all that its events have in common, as JSON */
  const char *separator;
} Writer;

/* The format counts in microseconds; three decimals keep every nanosecond. */
static void
append_time (GString *json, const char *key, gint64 ns)
{
  char decimals[] = { '.', (char)('0' + ns / 100 % 10), (char)('0' + ns / 10 % 10),
                      (char)('0' + ns % 10) };

  g_string_append (json, key);
  anemo_append_integer (json, ns / 1000);
  g_string_append_len (json, decimals, sizeof decimals);
}

static void
append_text (GString *json, const char *key, const char *text)
{
  if (text == NULL)
    return;
  g_string_append (json, key);
  anemo_json_append_string (json, text);
}

static void
append_number (GString *json, const char *key, gint64 number, gint64 none)
{
  if (number == none)
    return;
  g_string_append (json, key);
  anemo_append_integer (json, number);
}

/* Ends inside "args". */
static char *
make_opening (const AnemoEventType *type, gboolean reconstructed)
{
  GString *json = g_string_new ("{\"ph\":\"X\"");

  append_text (json, ",\"cat\":", anemo_event_kind_get_name (type->kind));
  append_text (json, ",\"name\":", type->name);
  g_string_append_printf (json, ",\"args\":{\"reconstructed\":%s",
                          reconstructed ? "true" : "false");
  append_text (json, ",\"graph\":", type->graph);
  append_text (json, ",\"task\":", type->task);
  append_text (json, ",\"method\":", type->method);
  append_text (json, ",\"device\":", type->device);
  append_text (json, ",\"part\":", type->part);
  return g_string_free (json, FALSE);
}

static GString *
begin_event (Writer *self)
{
  g_string_append (self->spool.text, self->separator);
  self->separator = ",\n";
  return self->spool.text;
}

static void
write_name (Writer *self, const char *what, const char *ids, const char *name)
{
  GString *json = begin_event (self);

  g_string_append_printf (json, "{\"ph\":\"M\",\"name\":\"%s_name\",%s", what, ids);
  append_text (json, ",\"args\":{\"name\":", name);
  g_string_append (json, "}}");
}

static guint
ensure_process (Writer *self, const char *name)
{
  guint position;

  if (g_ptr_array_find (self->processes, name, &position))
    return position + 1;
  g_ptr_array_add (self->processes, (gpointer)name);

  g_autofree char *ids = g_strdup_printf ("\"pid\":%u", self->processes->len);
  g_autofree char *marked = g_strdup_printf (_ ("%s (reconstructed)"), name);
  write_name (self, "process", ids, anemo_events_are_reconstructed (self->events) ? marked : name);
  return self->processes->len;
}

static void
write_lane (Writer *self, const AnemoEventLane *lane)
{
  const AnemoTrack *track = anemo_events_get_track (self->events, lane->track);
  /* Viewers take a thread whose id is its process's for the main one. */
  guint tid = 1001 + lane->track;
  g_autofree char *ids =
      g_strdup_printf ("\"pid\":%u,\"tid\":%u", ensure_process (self, track->process), tid);

  if (lane->depth == 0)
    write_name (self, "thread", ids, track->name);
  for (guint32 i = 0; i < lane->length && anemo_spool_drain (&self->spool); i++)
    {
      AnemoEvent event = anemo_event_lane_get (lane, i);
      GString *json = begin_event (self);

      g_string_append (json, self->openings->pdata[event.type]);
      append_number (json, ",\"record\":", event.record, 0);
      append_number (json, ",\"execution\":", event.execution, 0);
      append_number (json, ",\"bytes\":", event.bytes, ANEMO_NO_BYTES);
      g_string_append (json, "},");
      g_string_append (json, ids);
      append_time (json, ",\"ts\":", event.start);
      append_time (json, ",\"dur\":", event.duration);
      g_string_append_c (json, '}');
    }
}

static gboolean
write_events (GOutputStream *stream, AnemoEvents *events, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) processes = g_ptr_array_new ();
  g_autoptr (GPtrArray) openings = g_ptr_array_new_with_free_func (g_free);
  Writer self = { anemo_spool_start (stream, cancellable), events, processes, openings, "\n" };
  gboolean reconstructed = anemo_events_are_reconstructed (events);

  for (guint32 i = 0; i < anemo_events_get_n_event_types (events); i++)
    g_ptr_array_add (openings,
                     make_opening (anemo_events_get_event_type (events, i), reconstructed));

  g_string_append_printf (self.spool.text,
                          "{\"displayTimeUnit\":\"ns\",\"otherData\":{\"producer\":\"Anemo\","
                          "\"reconstructed\":%s},\"traceEvents\":[",
                          reconstructed ? "true" : "false");
  for (guint i = 0; i < anemo_events_get_n_lanes (events); i++)
    write_lane (&self, anemo_events_get_lane (events, i));
  g_string_append (self.spool.text, "\n]}\n");
  return anemo_spool_finish (&self.spool, error);
}

gboolean
anemo_write_chrome_trace (GOutputStream *stream, AnemoProfile *profile, GCancellable *cancellable,
                          GError **error)
{
  if (!anemo_profile_has_records (profile))
    {
      g_set_error_literal (error, ANEMO_ERROR, ANEMO_ERROR_USAGE,
                           _ ("A trace shows single executions, and a summary CSV holds none. Open "
                              "the log that the summary was made from."));
      return FALSE;
    }

  g_autoptr (AnemoEvents) events = anemo_reconstruct_events (profile, NULL, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && write_events (stream, events, cancellable, error);
}
