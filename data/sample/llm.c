#include "sample/shapes.h"

#define N_LAYERS 16
#define N_GRAPHS (N_LAYERS + 2)
#define MAX_TASKS 9

typedef struct
{
  const char *name;
  const char *method;
  gint64 kernel_ns;
} Task;

typedef struct
{
  char name[24];
  gint64 copy_in_bytes;
  gint64 allocation_bytes;
  guint n_tasks;
  Task tasks[MAX_TASKS];
} Graph;

static const Device device = { "CUDA", "Synthetic GPU Model 100" };

/* Names are as long as those of real logs, since the parser's work follows the bytes. */
static const Graph embedding = {
  .name = "embeddingLookups",
  .copy_in_bytes = 4112,
  .allocation_bytes = 12320,
  .n_tasks = 1,
  .tasks = { { "widenIn", "SyntheticLanguageKernels.widenHalfToSingle", 3900 } },
};

static const Graph layer = {
  .allocation_bytes = 120000024,
  .n_tasks = 9,
  .tasks = {
      { "input_norm_sums", "SyntheticLanguageKernelsPerLayer.sumOfSquaresInOneWorkGroup", 4300 },
      { "input_norm_to_halfs", "SyntheticLanguageKernels.scaleAndNarrowToHalves", 10900 },
      { "project_inputs", "SyntheticLanguageKernelsPerLayer.projectToAllHeads", 25600 },
      { "rotate_then_store", "SyntheticLanguageKernelsPerLayer.rotatePositionsAndRemember", 4800 },
      { "mix_heads", "SyntheticLanguageKernelsPerLayer.weighValuesByTiledSoftmaxes", 19500 },
      { "project_from_mix", "SyntheticLanguageKernelsPerLayer.multiplyByMatrixAndAddToTheState", 18200 },
      { "dense_norm_sum", "SyntheticLanguageKernelsPerLayer.sumOfSquaresInOneWorkGroup", 4200 },
      { "dense_expansion", "SyntheticLanguageKernelsPerLayer.normaliseExpandAndGate", 92000 },
      { "dense_project", "SyntheticLanguageKernelsPerLayer.multiplyByMatrixAndAddToTheState", 42500 },
  },
};

static const Graph scores = {
  .name = "scores",
  .copy_in_bytes = 52,
  .allocation_bytes = 520000024,
  .n_tasks = 3,
  .tasks = {
      { "final_sums", "SyntheticLanguageKernels.sumOfSquaresInOneWorkGroup", 4500 },
      { "final_to_halfs", "SyntheticLanguageKernels.scaleAndNarrowBeforeTheScore", 10400 },
      { "word_score", "SyntheticLanguageKernelsPerLayer.multiplyByTheMatrix", 570000 },
  },
};

/* TornadoVM lists tasks in hash order, which is fixed for a graph but differs between graphs. */
static void
shuffle_tasks (Log *log, Graph *graph)
{
  for (guint i = graph->n_tasks; i > 1; i--)
    {
      guint other = log_random_below (log, i);
      Task task = graph->tasks[i - 1];

      graph->tasks[i - 1] = graph->tasks[other];
      graph->tasks[other] = task;
    }
}

static void
write_precompilation (Log *log, const Graph *graph)
{
  CompileTimes times[MAX_TASKS];

  for (guint i = 0; i < graph->n_tasks; i++)
    times[i] = log_vary_compile_times (log, MILLISECONDS (5), MICROSECONDS (400));

  log_begin_record (log, graph->name);
  log_graph_compile_times (log, times, graph->n_tasks);
  log_number (log, "TOTAL_BYTE_CODE_GENERATION", log_vary (log, MICROSECONDS (700), 30));
  for (guint i = 0; i < graph->n_tasks; i++)
    {
      log_begin_task (log, graph->tasks[i].name, graph->tasks[i].method, &device);
      log_task_compile_times (log, &times[i]);
    }
  log_end_record (log);
}

static void
write_execution (Log *log, const Graph *graph, gboolean uploads_weights)
{
  gint64 copy_in_bytes = uploads_weights ? graph->allocation_bytes : graph->copy_in_bytes;
  gint64 copy_in_ns = log_vary (log, MICROSECONDS (7) * graph->n_tasks + copy_in_bytes / 12, 40);
  gint64 host_ns = log_vary (log, MICROSECONDS (45 + 13 * graph->n_tasks), 40);
  gint64 task_ns[MAX_TASKS];
  gint64 kernel_ns = 0;

  for (guint i = 0; i < graph->n_tasks; i++)
    {
      task_ns[i] = log_vary (log, graph->tasks[i].kernel_ns, 20);
      kernel_ns += task_ns[i];
    }

  log_begin_record (log, graph->name);
  log_number (log, "TOTAL_TASK_GRAPH_TIME", kernel_ns + copy_in_ns + host_ns);
  log_number (log, "TOTAL_KERNEL_TIME", kernel_ns);
  log_text (log, "TOTAL_DISPATCH_DATA_TRANSFERS_TIME", "0");
  log_text (log, "TOTAL_DISPATCH_KERNEL_TIME", "0");
  log_number (log, "COPY_IN_TIME", copy_in_ns);
  if (copy_in_bytes > 0)
    log_number (log, "TOTAL_COPY_IN_SIZE_BYTES", copy_in_bytes);
  log_number (log, "ALLOCATION_BYTES", graph->allocation_bytes);
  for (guint i = 0; i < graph->n_tasks; i++)
    {
      log_begin_task (log, graph->tasks[i].name, graph->tasks[i].method, &device);
      log_text (log, "TOTAL_COPY_IN_SIZE_BYTES", G_STRINGIFY (ARGUMENT_BYTES));
      log_text (log, "POWER_USAGE_mW", "n/a");
      log_number (log, "TASK_KERNEL_TIME", task_ns[i]);
    }
  log_end_record (log);
}

void
write_llm (Log *log, gint64 megabytes)
{
  Graph graphs[N_GRAPHS];

  graphs[0] = embedding;
  for (int i = 0; i < N_LAYERS; i++)
    {
      graphs[i + 1] = layer;
      g_snprintf (graphs[i + 1].name, sizeof layer.name, "block_%d", i);
    }
  graphs[N_GRAPHS - 1] = scores;

  for (int i = 0; i < N_GRAPHS; i++)
    {
      shuffle_tasks (log, &graphs[i]);
      write_precompilation (log, &graphs[i]);
    }
  for (gint64 token = 0; log_get_size (log) < megabytes * 1000 * 1000; token++)
    for (int i = 0; i < N_GRAPHS; i++)
      write_execution (log, &graphs[i], token == 0);
}
