#include "sample/shapes.h"

#define TASKS_PER_GRAPH 10
#define SHORT_RECORD_GRAPHS 4

static const Device device = { "OPENCL", "Synthetic GPU" };

/* One execution of graph number `graph`, whose tasks are numbered from `first_task`. */
static void
write_execution (Log *log, gint64 graph, gint64 first_task, gint64 n_tasks)
{
  g_autofree char *graph_name = g_strdup_printf ("graph%" G_GINT64_FORMAT, graph);
  gint64 task_ns[TASKS_PER_GRAPH];
  gint64 kernel_ns = 0;

  for (gint64 i = 0; i < n_tasks; i++)
    {
      task_ns[i] = log_vary (log, MICROSECONDS (40), 50);
      kernel_ns += task_ns[i];
    }

  log_begin_record (log, graph_name);
  log_number (log, "TOTAL_TASK_GRAPH_TIME", kernel_ns + log_vary (log, MICROSECONDS (90), 30));
  log_number (log, "TOTAL_KERNEL_TIME", kernel_ns);
  for (gint64 i = 0; i < n_tasks; i++)
    {
      g_autofree char *name = g_strdup_printf ("task%" G_GINT64_FORMAT, first_task + i);

      log_begin_task (log, name, "Stress.run", &device);
      log_number (log, "TASK_KERNEL_TIME", task_ns[i]);
    }
  log_end_record (log);
}

void
write_many_tasks (Log *log, gint64 tasks)
{
  for (gint64 first = 0; first < tasks; first += TASKS_PER_GRAPH)
    write_execution (log, first / TASKS_PER_GRAPH, first, MIN (TASKS_PER_GRAPH, tasks - first));
}

void
write_short_records (Log *log, gint64 records)
{
  for (gint64 i = 0; i < records; i++)
    write_execution (log, i % SHORT_RECORD_GRAPHS, 0, 1);
}
