#include "sample/log.h"

struct _Log
{
  FILE *stream;
  GRand *random;
  gboolean one_line_records;
  gint64 size;

  GString *pending;
  const char *graph;
  gboolean in_task;
  gboolean needs_comma;
};

enum
{
  DEPTH_RECORD,
  DEPTH_GRAPH,
  DEPTH_GRAPH_VALUE,
  DEPTH_TASK_VALUE,
};

Log *
log_new (FILE *stream, guint32 seed, gboolean one_line_records)
{
  Log *log = g_new0 (Log, 1);

  /* This variable would select GLib's older way of seeding. */
  g_unsetenv ("G_RANDOM_VERSION");

  log->stream = stream;
  log->random = g_rand_new_with_seed (seed);
  log->one_line_records = one_line_records;
  log->pending = g_string_new (NULL);
  return log;
}

void
log_free (Log *log)
{
  g_rand_free (log->random);
  g_string_free (log->pending, TRUE);
  g_free (log);
}

gint64
log_get_size (const Log *log)
{
  return log->size;
}

/* A failed write stays flagged on the stream, whose owner checks it at the end. */
static void
flush (Log *log)
{
  (void)fwrite (log->pending->str, 1, log->pending->len, log->stream);
  log->size += (gint64)log->pending->len;
  g_string_truncate (log->pending, 0);
}

static inline void
put (Log *log, const char *text)
{
  g_string_append (log->pending, text);
}

static void
start_line (Log *log, int depth)
{
  static const char newline_and_indent[] = "\n            ";

  if (!log->one_line_records)
    g_string_append_len (log->pending, newline_and_indent, 1 + 4 * depth);
}

static void
start_member (Log *log, int depth)
{
  if (log->needs_comma)
    put (log, ",");
  start_line (log, depth);
  put (log, "\"");
}

static void
open_object (Log *log, const char *name)
{
  put (log, name);
  put (log, "\": {");
  log->needs_comma = FALSE;
}

static void
close_object (Log *log, int depth)
{
  start_line (log, depth);
  put (log, "}");
}

void
log_print (Log *log, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (log->pending, format, arguments);
  va_end (arguments);
  put (log, "\n");
  flush (log);
}

void
log_begin_record (Log *log, const char *graph)
{
  log->graph = graph;
  log->in_task = FALSE;
  log->needs_comma = FALSE;
  put (log, "{");
  start_member (log, DEPTH_GRAPH);
  open_object (log, graph);
}

void
log_begin_task (Log *log, const char *task, const char *method, const Device *device)
{
  if (log->in_task)
    {
      close_object (log, DEPTH_GRAPH_VALUE);
      put (log, ", ");
      log->needs_comma = FALSE;
    }
  start_member (log, DEPTH_GRAPH_VALUE);
  put (log, log->graph);
  put (log, ".");
  open_object (log, task);
  log->in_task = TRUE;

  log_text (log, "BACKEND", device->backend);
  log_text (log, "METHOD", method);
  log_text (log, "DEVICE_ID", "0:0");
  log_text (log, "DEVICE", device->name);
}

void
log_text (Log *log, const char *key, const char *value)
{
  start_member (log, log->in_task ? DEPTH_TASK_VALUE : DEPTH_GRAPH_VALUE);
  put (log, key);
  put (log, "\": \"");
  put (log, value);
  put (log, "\"");
  log->needs_comma = TRUE;
}

void
log_number (Log *log, const char *key, gint64 value)
{
  char digits[24];

  g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, value);
  log_text (log, key, digits);
}

void
log_graph_compile_times (Log *log, const CompileTimes *tasks, guint n_tasks)
{
  CompileTimes sum = { 0 };

  for (guint i = 0; i < n_tasks; i++)
    {
      sum.graal_ns += tasks[i].graal_ns;
      sum.code_generation_ns += tasks[i].code_generation_ns;
      sum.driver_ns += tasks[i].driver_ns;
    }
  log_number (log, "TOTAL_GRAAL_COMPILE_TIME", sum.graal_ns);
  log_number (log, "TOTAL_DRIVER_COMPILE_TIME", sum.driver_ns);
  log_number (log, "TOTAL_CODE_GENERATION_TIME", sum.code_generation_ns);
}

void
log_task_compile_times (Log *log, const CompileTimes *times)
{
  log_number (log, "TASK_COMPILE_DRIVER_TIME", times->driver_ns);
  log_number (log, "TASK_COMPILE_GRAAL_TIME", times->graal_ns);
  log_number (log, "TASK_CODE_GENERATION_TIME", times->code_generation_ns);
}

void
log_end_record (Log *log)
{
  if (log->in_task)
    close_object (log, DEPTH_GRAPH_VALUE);
  else if (log->needs_comma)
    put (log, ","); /* TornadoVM leaves this comma when no task follows. */
  close_object (log, DEPTH_GRAPH);
  close_object (log, DEPTH_RECORD);
  put (log, log->one_line_records ? "\n" : "\n\n");
  flush (log);
}

guint
log_random_below (Log *log, guint limit)
{
  return g_rand_int (log->random) % limit;
}

/* A bell around `typical`, `percent` wide on each side, with the slow tail that timers have. */
gint64
log_vary (Log *log, gint64 typical, int percent)
{
  const gint64 scale = 30000;
  gint64 offset = -scale;

  for (int i = 0; i < 3; i++)
    offset += log_random_below (log, 2 * scale / 3 + 1);
  if (offset > scale / 2)
    offset += offset - scale / 2;
  return typical + typical * percent * offset / (100 * scale);
}

CompileTimes
log_vary_compile_times (Log *log, gint64 graal_ns, gint64 driver_ns)
{
  CompileTimes times;

  times.graal_ns = log_vary (log, graal_ns, 40);
  times.code_generation_ns = log_vary (log, times.graal_ns / 8, 20);
  times.driver_ns = log_vary (log, driver_ns, 40);
  return times;
}
