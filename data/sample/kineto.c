/* generate-kineto: writes a synthetic PyTorch trace of one rank of a training job, in Kineto's
 * layout. Each step copies a batch in, runs its operators, reduces the gradients and waits. */
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#define EXIT_USAGE 2
#define I64 "%" G_GINT64_FORMAT
#define TIME I64 ".%03d"
#define AS_TIME(ns) (ns) / 1000, (int)((ns) % 1000)

#define BASE_TIME "1750000000000000000"
#define OPERATORS_PER_STEP 400
#define N_KERNELS 80
#define COMPUTE_STREAM 7
#define COLLECTIVE_STREAM 20
#define BATCH_BYTES (24 * 1024 * 1024)
#define NOISE_PERCENT 20

/* In nanoseconds. */
#define JOB_START G_GINT64_CONSTANT (4200000000000000)
#define LAUNCH_TIME 6000
#define LAUNCH_DELAY 4000
#define OPERATOR_TIME 5000
#define KERNEL_TIME 1000 /* times the kernel's number */
#define COPY_TIME 2000000
#define COLLECTIVE_TIME 3000000
#define LOADING_TIME 1500000

typedef struct
{
  GRand *noise;
  int rank;
  int pid;
  gint64 size;
  gint64 correlation;
  gint64 n_operators;
  gint64 host_clock;
  gint64 device_clock;
} Run;

static void emit (Run *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
emit (Run *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  self->size += vprintf (format, arguments);
  va_end (arguments);
}

static gint64
vary (Run *self, gint64 typical)
{
  return typical
         * g_rand_int_range (self->noise, 1000 - 10 * NOISE_PERCENT, 1000 + 10 * NOISE_PERCENT)
         / 1000;
}

/* Ends inside "args". */
static void
begin_event (Run *self, const char *category, const char *name, int stream, gint64 start,
             gint64 end)
{
  emit (self,
        "  {\n    \"ph\": \"X\", \"cat\": \"%s\", \"name\": \"%s\", \"pid\": %d, \"tid\": %d,\n"
        "    \"ts\": " TIME ", \"dur\": " TIME ",\n    \"args\": {\n      \"External id\": " I64,
        category, name, stream != 0 ? 0 : self->pid, stream != 0 ? stream : self->pid,
        AS_TIME (start), AS_TIME (end - start), self->n_operators);
}

static void
end_event (Run *self)
{
  emit (self, "\n    }\n  },\n");
}

static void
write_arrow (Run *self, int stream, gint64 time)
{
  emit (self,
        "  {\n    \"ph\": \"%s\", \"id\": " I64 ", \"pid\": %d, \"tid\": %d, \"ts\": " TIME ",\n"
        "    \"cat\": \"ac2g\", \"name\": \"ac2g\"%s\n  },\n",
        stream != 0 ? "f" : "s", self->correlation, stream != 0 ? 0 : self->pid,
        stream != 0 ? stream : self->pid, AS_TIME (time), stream != 0 ? ", \"bp\": \"e\"" : "");
}

static void
write_call (Run *self, const char *name, gint64 duration)
{
  begin_event (self, "cuda_runtime", name, 0, self->host_clock, self->host_clock + duration);
  emit (self, ",\n      \"cbid\": 211, \"correlation\": " I64, ++self->correlation);
  end_event (self);
  write_arrow (self, 0, self->host_clock);
  self->host_clock += duration;
}

static void
write_work (Run *self, const char *category, const char *name, int stream, gint64 typical,
            const char *details)
{
  gint64 start = MAX (self->device_clock, self->host_clock + LAUNCH_DELAY);

  self->device_clock = start + vary (self, typical);
  begin_event (self, category, name, stream, start, self->device_clock);
  emit (self,
        ",\n      \"device\": 0, \"context\": 1,\n      \"stream\": %d, \"correlation\": " I64
        ",\n      %s",
        stream, self->correlation, details);
  end_event (self);
  write_arrow (self, stream, start);
}

static void
write_kernel (Run *self, const char *name, int stream, gint64 typical, int n_blocks)
{
  g_autofree char *details = g_strdup_printf (
      "\"queued\": 0,\n      \"registers per thread\": 32,\n      \"shared memory\": 0,\n"
      "      \"blocks per SM\": 8.000000,\n      \"warps per SM\": 64.000000,\n"
      "      \"grid\": [%d, 1, 1],\n      \"block\": [256, 1, 1],\n"
      "      \"est. achieved occupancy %%\": 63",
      n_blocks);

  write_call (self, "cudaLaunchKernel", vary (self, LAUNCH_TIME));
  write_work (self, "kernel", name, stream, typical, details);
}

static void
write_host_event (Run *self, const char *category, const char *name, gint64 start)
{
  self->host_clock += vary (self, OPERATOR_TIME);
  begin_event (self, category, name, 0, start, self->host_clock);
  emit (self, ",\"Record function id\": 0, \"Ev Idx\": " I64, self->n_operators++);
  end_event (self);
}

static void
write_operator (Run *self, int number)
{
  g_autofree char *outer = g_strdup_printf ("synthetic::layer_%d", number);
  g_autofree char *kernel = g_strdup_printf (
      "void synthetic::elementwise_kernel_%d<4, synthetic::Functor<float>, "
      "synthetic::Array<char*, 3> >(int, synthetic::Functor<float>, synthetic::Array<char*, 3>)",
      number);
  gint64 start = self->host_clock;

  self->host_clock += OPERATOR_TIME;
  write_host_event (self, "cpu_op", "aten::empty", self->host_clock);
  write_host_event (self, "cpu_op", "aten::as_strided", self->host_clock);
  write_kernel (self, kernel, COMPUTE_STREAM, (gint64)KERNEL_TIME * number, 8 * number);
  write_host_event (self, "cpu_op", outer, start);
}

static void
write_step (Run *self, int step)
{
  g_autofree char *name = g_strdup_printf ("ProfilerStep#%d", step);
  g_autofree char *bytes = g_strdup_printf ("\"bytes\": %d", BATCH_BYTES);
  gint64 start = self->host_clock;

  self->host_clock += vary (self, LOADING_TIME);
  write_call (self, "cudaMemcpyAsync", vary (self, LAUNCH_TIME));
  write_work (self, "gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", COMPUTE_STREAM, COPY_TIME,
              bytes);
  for (int i = 0; i < OPERATORS_PER_STEP; i++)
    write_operator (self, 1 + i % N_KERNELS);
  write_kernel (self, "ncclDevKernel_AllReduce_Sum_f32_RING_LL", COLLECTIVE_STREAM, COLLECTIVE_TIME,
                16);
  write_call (self, "cudaDeviceSynchronize", self->device_clock - self->host_clock);
  write_host_event (self, "user_annotation", name, start);
}

int
main (int argc, char **argv)
{
  int seed = 1;
  int megabytes = 10;
  int rank = 0;
  const GOptionEntry entries[] = {
    { "seed", 0, 0, G_OPTION_ARG_INT, &seed, "Seed of the noise (1)", "N" },
    { "size", 0, 0, G_OPTION_ARG_INT, &megabytes, "Megabytes, in whole steps (10)", "N" },
    { "rank", 0, 0, G_OPTION_ARG_INT, &rank, "The rank that it stands for (0)", "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context, "Writes a synthetic PyTorch trace to standard output.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, NULL) || argc > 1 || megabytes < 1 || rank < 0
      || rank > G_MAXINT16)
    {
      g_printerr ("Usage: generate-kineto [--seed N] [--size N] [--rank N]\n");
      return EXIT_USAGE;
    }

  g_autoptr (GRand) noise = g_rand_new_with_seed_array ((guint32[]){ seed, rank }, 2);
  Run run = { noise, rank, 1000 + rank, .host_clock = JOB_START };

  emit (&run,
        "{\n  \"schemaVersion\": 1,\n"
        "  \"deviceProperties\": [{\"id\": 0, \"name\": \"Synthetic GPU\"}],\n"
        "  \"distributedInfo\": {\"rank\": %d},\n  \"traceEvents\": [\n",
        rank);
  for (int step = 1; run.size < (gint64)megabytes * 1000 * 1000 && !ferror (stdout); step++)
    write_step (&run, step);
  emit (&run,
        "  {\"name\": \"process_name\", \"ph\": \"M\", \"pid\": %d, \"tid\": 0,"
        " \"args\": {\"name\": \"synthetic\"}}\n  ],\n"
        "  \"traceName\": \"Synthetic trace, generated by Anemo: nothing here was measured.\",\n"
        "  \"baseTimeNanoseconds\": " BASE_TIME "\n}\n",
        run.pid);
  if (fflush (stdout) != 0 || ferror (stdout))
    {
      g_printerr ("generate-kineto: cannot write the trace: %s\n", g_strerror (errno));
      return EXIT_FAILURE;
    }
  return EXIT_SUCCESS;
}
