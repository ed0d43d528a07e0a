/* Writes synthetic records in the layout of TornadoVM's profiler, with seeded noise. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define MICROSECONDS(n) ((gint64)(n)*1000)
#define MILLISECONDS(n) ((gint64)(n)*1000 * 1000)

/* What a launch copies in for its own arguments, and what an array carries besides its data. */
#define ARGUMENT_BYTES 24
#define ARRAY_HEADER_BYTES 24

typedef struct _Log Log;

typedef struct
{
  const char *backend;
  const char *name;
} Device;

typedef struct
{
  gint64 graal_ns; /* includes the code generation */
  gint64 code_generation_ns;
  gint64 driver_ns;
} CompileTimes;

Log *log_new (FILE *stream, guint32 seed, gboolean one_line_records);
void log_free (Log *log);

/* Bytes up to the end of the last finished record. */
gint64 log_get_size (const Log *log);

/* A line of the program's own output. */
void log_print (Log *log, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Values belong to the graph until its first task begins. `graph` must outlive the record. */
void log_begin_record (Log *log, const char *graph);
void log_begin_task (Log *log, const char *task, const char *method, const Device *device);
void log_number (Log *log, const char *key, gint64 value);
void log_text (Log *log, const char *key, const char *value);
void log_graph_compile_times (Log *log, const CompileTimes *tasks, guint n_tasks);
void log_task_compile_times (Log *log, const CompileTimes *times);
void log_end_record (Log *log);

/* Noise uses integers alone, so that a seed gives the same bytes on every machine. */
guint log_random_below (Log *log, guint limit);
gint64 log_vary (Log *log, gint64 typical, int percent);
CompileTimes log_vary_compile_times (Log *log, gint64 graal_ns, gint64 driver_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Log, log_free)
