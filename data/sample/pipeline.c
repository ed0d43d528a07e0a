#include "sample/shapes.h"

#include <string.h>

#define MAX_TASKS 3
#define PIXELS ((gint64)3840 * 2160)
#define ARRAY(bytes) ((bytes) + ARRAY_HEADER_BYTES)
#define COLOUR_TABLE_BYTES ARRAY ((gint64)256 * 256 * 256 * 4)
#define HISTOGRAM_BYTES ARRAY ((gint64)3 * 65536 * 4)
#define BUS_BYTES_PER_MICROSECOND 12000

#define SPIKE_TASK "motion_search"
#define SPIKE_FRAME 77
#define SPIKE_FACTOR 7
#define FRAMES_PER_HISTOGRAM 30

typedef struct
{
  const char *name;
  const char *method;
  int kernel_us;
  int noise_percent;
  int watts;
} Task;

typedef struct
{
  const char *name;
  gint64 first_copy_in_bytes;
  gint64 copy_in_bytes;
  gint64 copy_out_bytes;
  gint64 allocation_bytes;
  guint n_tasks;
  Task tasks[MAX_TASKS];
} Graph;

static const Device device = { "OPENCL", "Synthetic GPU" };

/* "grade" copies its constant colour table in for every frame: the mistake to be found. */
static const Graph graphs[] = {
  { .name = "develop",
    .copy_in_bytes = ARRAY (PIXELS * 3 / 2),
    .allocation_bytes = ARRAY (PIXELS * 3 / 2) + ARRAY (PIXELS * 2) + ARRAY (PIXELS * 12),
    .n_tasks = 2,
    .tasks = { { "unpack", "Sensor.unpack12", 620, 6, 96 },
               { "demosaic", "Sensor.demosaic", 3150, 4, 168 } } },
  { .name = "denoise",
    .first_copy_in_bytes = ARRAY (PIXELS * 4),
    .allocation_bytes = ARRAY (PIXELS * 4) + 2 * ARRAY (PIXELS * 12),
    .n_tasks = 3,
    .tasks = { { "motion_search", "Denoise.matchBlocks", 4700, 9, 214 },
               { "temporal_blend", "Denoise.blend", 1380, 5, 131 },
               { "bilateral", "Denoise.bilateral", 7900, 4, 247 } } },
  { .name = "grade",
    .copy_in_bytes = COLOUR_TABLE_BYTES,
    .allocation_bytes = COLOUR_TABLE_BYTES + HISTOGRAM_BYTES + ARRAY (PIXELS * 12),
    .n_tasks = 2,
    .tasks = { { "apply_lut", "Colour.applyLut", 1850, 5, 142 },
               { "histogram", "Colour.histogram", 940, 8, 108 } } },
  { .name = "output",
    .copy_out_bytes = ARRAY (PIXELS * 3),
    .allocation_bytes = ARRAY (PIXELS * 12) + ARRAY (PIXELS * 3),
    .n_tasks = 2,
    .tasks = { { "sharpen", "Output.unsharpMask", 2240, 4, 183 },
               { "to_yuv", "Output.toYuv420", 710, 6, 102 } } },
};

/* One execution of a graph. */
typedef struct
{
  gboolean compiles;
  gint64 bytecode_ns;
  CompileTimes compile[MAX_TASKS];
  gint64 task_kernel_ns[MAX_TASKS];
  gint64 kernel_ns;
  gint64 copy_in_bytes;
  gint64 copy_in_ns;
  gint64 copy_out_ns;
  gint64 kernel_dispatch_ns;
  gint64 transfer_dispatch_ns;
  gint64 total_ns;
} Execution;

/* Clocks and caches settle over the first frames. */
static gint64
warm_up_percent (gint64 frame)
{
  static const int early[] = { 190, 172, 151, 136, 124, 115 };

  return frame <= (gint64)G_N_ELEMENTS (early) ? early[frame - 1] : 100;
}

static gint64
copy_time (Log *log, gint64 bytes)
{
  return log_vary (log, MICROSECONDS (bytes) / BUS_BYTES_PER_MICROSECOND, 6);
}

static gint64
kernel_time (Log *log, const Task *task, gint64 frame)
{
  gint64 typical = MICROSECONDS (task->kernel_us) * warm_up_percent (frame) / 100;

  if (frame == SPIKE_FRAME && strcmp (task->name, SPIKE_TASK) == 0)
    typical *= SPIKE_FACTOR;
  return log_vary (log, typical, task->noise_percent);
}

static void
simulate_compilation (Log *log, const Graph *graph, Execution *run)
{
  run->compiles = TRUE;
  run->bytecode_ns = log_vary (log, MICROSECONDS (1800), 30);
  run->total_ns += run->bytecode_ns;
  for (guint i = 0; i < graph->n_tasks; i++)
    {
      gint64 complexity = MICROSECONDS (graph->tasks[i].kernel_us);

      run->compile[i] = log_vary_compile_times (log, MILLISECONDS (14) + 2 * complexity,
                                                MILLISECONDS (7) + complexity);
      run->total_ns += run->compile[i].graal_ns + run->compile[i].driver_ns;
    }
}

static Execution
simulate (Log *log, const Graph *graph, gint64 frame)
{
  Execution run = { .copy_in_bytes = graph->copy_in_bytes };
  gint64 host_ns = MICROSECONDS (120 + 70 * graph->n_tasks) * warm_up_percent (frame) / 100;

  if (frame == 1)
    {
      simulate_compilation (log, graph, &run);
      run.copy_in_bytes += graph->first_copy_in_bytes;
    }
  for (guint i = 0; i < graph->n_tasks; i++)
    {
      run.task_kernel_ns[i] = kernel_time (log, &graph->tasks[i], frame);
      run.kernel_ns += run.task_kernel_ns[i];
      run.copy_in_ns += log_vary (log, 1400, 20); /* the launch's arguments */
      run.kernel_dispatch_ns += log_vary (log, MICROSECONDS (34), 35);
    }
  run.copy_in_ns += copy_time (log, run.copy_in_bytes);
  run.copy_out_ns = copy_time (log, graph->copy_out_bytes);
  run.transfer_dispatch_ns = log_vary (log, MICROSECONDS (25) + run.copy_in_ns / 50, 35);
  run.total_ns += run.kernel_ns + run.copy_in_ns + run.copy_out_ns + run.kernel_dispatch_ns
                  + run.transfer_dispatch_ns + log_vary (log, host_ns, 30);
  return run;
}

static void
write_graph_values (Log *log, const Graph *graph, const Execution *run)
{
  if (run->compiles)
    {
      log_number (log, "TOTAL_BYTE_CODE_GENERATION", run->bytecode_ns);
      log_graph_compile_times (log, run->compile, graph->n_tasks);
    }
  log_number (log, "TOTAL_KERNEL_TIME", run->kernel_ns);
  log_number (log, "TOTAL_TASK_GRAPH_TIME", run->total_ns);
  log_number (log, "TOTAL_DISPATCH_KERNEL_TIME", run->kernel_dispatch_ns);
  log_number (log, "TOTAL_DISPATCH_DATA_TRANSFERS_TIME", run->transfer_dispatch_ns);
  log_number (log, "COPY_IN_TIME", run->copy_in_ns);
  if (run->copy_in_bytes > 0)
    log_number (log, "TOTAL_COPY_IN_SIZE_BYTES", run->copy_in_bytes);
  if (graph->copy_out_bytes > 0)
    {
      log_number (log, "COPY_OUT_TIME", run->copy_out_ns);
      log_number (log, "TOTAL_COPY_OUT_SIZE_BYTES", graph->copy_out_bytes);
    }
  log_number (log, "ALLOCATION_BYTES", graph->allocation_bytes);
}

static void
write_execution (Log *log, const Graph *graph, gint64 frame)
{
  Execution run = simulate (log, graph, frame);

  log_begin_record (log, graph->name);
  write_graph_values (log, graph, &run);
  for (guint i = 0; i < graph->n_tasks; i++)
    {
      const Task *task = &graph->tasks[i];
      gint64 milliwatts = (gint64)task->watts * 1000 * 100 / warm_up_percent (frame);

      log_begin_task (log, task->name, task->method, &device);
      log_number (log, "TOTAL_COPY_IN_SIZE_BYTES", ARGUMENT_BYTES);
      log_number (log, "POWER_USAGE_mW", log_vary (log, milliwatts, 7));
      log_number (log, "TASK_KERNEL_TIME", run.task_kernel_ns[i]);
      if (run.compiles)
        log_task_compile_times (log, &run.compile[i]);
    }
  log_end_record (log);
}

static void
write_histogram_fetch (Log *log, gint64 frame)
{
  log_print (log, "Frame %" G_GINT64_FORMAT ": fetching the histogram", frame);
  log_begin_record (log, "grade");
  log_number (log, "COPY_OUT_TIME_SYNC", copy_time (log, HISTOGRAM_BYTES));
  log_number (log, "COPY_OUT_SIZE_BYTES_SYNC", HISTOGRAM_BYTES);
  log_end_record (log);
}

void
write_pipeline (Log *log, gint64 frames)
{
  log_print (log, "Processing %" G_GINT64_FORMAT " frames of 3840x2160 on %s", frames, device.name);
  for (gint64 frame = 1; frame <= frames; frame++)
    {
      for (guint i = 0; i < G_N_ELEMENTS (graphs); i++)
        write_execution (log, &graphs[i], frame);
      if (frame % FRAMES_PER_HISTOGRAM == 0)
        write_histogram_fetch (log, frame);
    }
  log_print (log, "Done");
}
