/* generate-trace: writes a synthetic DFTracer trace of a training job, a file per rank. In each
 * step every worker of a rank reads one sample, the rank computes, and all ranks wait for the
 * slowest. */
#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXIT_USAGE 2
#define I64 "%" G_GINT64_FORMAT
#define U64 "%" G_GUINT64_FORMAT

#define RANKS_PER_HOST 4
#define STEPS_PER_EPOCH 20
#define N_DATA_FILES 168
#define READS_PER_SAMPLE 32
#define READ_BYTES (1024 * 1024)
#define TEXT_PER_SAMPLE 9080 /* bytes of trace, roughly */

/* In microseconds. */
#define JOB_START G_GINT64_CONSTANT (1750000000000000)
#define READ_TIME 2000
#define METADATA_TIME 500
#define COMPUTE_TIME 300000
#define STRAGGLER_FACTOR 4
#define NOISE_PERCENT 20
#define HICCUP_CHANCE 0.01
#define HICCUP_FACTOR 8

typedef struct
{
  int seed;
  int megabytes;
  int n_ranks;
  int n_workers;
  int straggler;
  int n_steps;     /* 0 leaves it to the size */
  int n_reads;     /* of a sample; together they always take as long */
  double slowdown; /* of the straggler */
  int slow_from;   /* in per cent of the steps */
  int slow_until;
  int n_second;  /* the last ranks, which read twice as much */
  int roughness; /* in per cent */
} Job;

typedef struct
{
  const Job *job;
  FILE *stream;
  GRand *noise;
  int rank;
  int pid;
  guint64 host;
  double pace; /* how long its I/O takes against the usual */
  gboolean is_slow;
  gint64 n_steps, step;
  gint64 n_records;
  gboolean is_named[N_DATA_FILES + 1];
} Rank;

static guint64
hash_of (int number)
{
  return (guint64)(number + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
}

static gint64
vary (Rank *self, gint64 typical)
{
  return typical * g_rand_int_range (self->noise, 100 - NOISE_PERCENT, 100 + NOISE_PERCENT) / 100;
}

/* By Box and Muller's method. */
static double
draw_normal (GRand *noise)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (noise)));

  return radius * cos (2 * G_PI * g_rand_double (noise));
}

static void
write_metadata (Rank *self, const char *kind, const char *name, guint64 value)
{
  (void)fprintf (self->stream,
                 "{\"id\":" I64 ",\"name\":\"%s\",\"cat\":\"dftracer\",\"pid\":%d,\"tid\":%d,"
                 "\"ph\":\"M\",\"args\":{\"hhash\":" U64 ",\"name\":\"%s\",\"value\":" U64 "}}\n",
                 ++self->n_records, kind, self->pid, self->pid, self->host, name, value);
}

/* Worker 0 is the rank's own thread. Gives the event's end. */
static gint64
write_event (Rank *self, int worker, const char *category, const char *name, gint64 start,
             gint64 end, const char *args)
{
  (void)fprintf (self->stream,
                 "{\"id\":" I64 ",\"name\":\"%s\",\"cat\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":" I64
                 ",\"dur\":" I64 ",\"ph\":\"X\",\"args\":{\"hhash\":" U64
                 ",\"p_idx\":-1,\"level\":1%s}}\n",
                 ++self->n_records, name, category, self->pid, self->pid + worker, start,
                 end - start, self->host, args);
  return end;
}

/* The file after the data is the checkpoint. A size of 0 makes a call on metadata. */
static gint64
write_call (Rank *self, int worker, const char *name, gint64 start, int file, int bytes, int offset)
{
  gint64 usual =
      bytes > 0 ? (gint64)READ_TIME * (bytes / 1024) / (READ_BYTES / 1024) : METADATA_TIME;
  double factor = self->pace * (self->is_slow ? self->job->slowdown : 1);
  char text[128];

  if (self->job->roughness > 0 && g_rand_double (self->noise) < HICCUP_CHANCE)
    factor *= g_rand_double_range (self->noise, 1, HICCUP_FACTOR);

  gint64 time = (gint64)((double)vary (self, usual) * factor);
  if (!self->is_named[file])
    {
      g_snprintf (text, sizeof text,
                  file < N_DATA_FILES ? "/p/lustre/synthetic/data/sample_%03d.npz"
                                      : "/p/lustre/synthetic/checkpoint/model_%d.pt",
                  file);
      write_metadata (self, "FH", text, hash_of (file));
      self->is_named[file] = TRUE;
    }

  int length = g_snprintf (text, sizeof text, ",\"fd\":16,\"fhash\":" U64, hash_of (file));
  if (bytes > 0)
    g_snprintf (text + length, sizeof text - (gsize)length,
                ",\"ret\":%d,\"count\":%d,\"offset\":%d", bytes, bytes, offset);
  return write_event (self, worker, "POSIX", name, start, start + time, text);
}

static gint64
write_sample (Rank *self, int worker, gint64 start)
{
  const Job *job = self->job;
  int n_reads = job->n_reads * (self->rank >= job->n_ranks - job->n_second ? 2 : 1);
  int bytes = READS_PER_SAMPLE * READ_BYTES / job->n_reads;
  int file = g_rand_int_range (self->noise, 0, N_DATA_FILES);
  gint64 now = write_call (self, worker, "open", start + 2, file, 0, 0);

  now = write_call (self, worker, "__fxstat", now, file, 0, 0);
  for (int i = 0; i < n_reads; i++)
    now = write_call (self, worker, "pread", now, file, bytes, i * bytes);
  now = write_call (self, worker, "close", now, file, 0, 0);
  write_event (self, worker, "reader", "NPZReader.get_sample", start + 1, now + 1, "");
  return write_event (self, worker, "data_loader", "TorchDataset.__getitem__", start, now + 2, "");
}

static gint64
write_step (Rank *self, gint64 start)
{
  gint64 slowest = (gint64)READS_PER_SAMPLE * READ_TIME + (gint64)3 * METADATA_TIME;
  const Job *job = self->job;
  gint64 percent = 100 * self->step++ / self->n_steps;
  gboolean is_slow_step =
      job->straggler >= 0 && percent >= job->slow_from && percent < job->slow_until;
  gint64 fetched = start;

  self->is_slow = is_slow_step && self->rank == job->straggler;
  for (int worker = 1; worker <= self->job->n_workers; worker++)
    {
      gint64 end = write_sample (self, worker, start);

      fetched = MAX (fetched, end);
    }
  write_event (self, 0, "dlio_benchmark", "fetch-data.iter", start, fetched, "");

  gint64 computed = write_event (self, 0, "ai_framework", "TorchFramework.compute", fetched,
                                 fetched + vary (self, COMPUTE_TIME), "");
  slowest =
      (gint64)((double)slowest * (is_slow_step ? job->slowdown : 1)) * (job->n_second > 0 ? 2 : 1);
  /* After a hiccup a rank is late. */
  return MAX (start + (slowest + COMPUTE_TIME) * (100 + NOISE_PERCENT) / 100, computed);
}

static gint64
write_epoch (Rank *self, gint64 start, gint64 n_steps)
{
  gint64 now = start + 1;

  for (gint64 step = 0; step < n_steps; step++)
    now = write_step (self, now);

  gint64 saved = write_call (self, 0, "write", now + 1, N_DATA_FILES, READ_BYTES, 0);
  write_event (self, 0, "checkpoint", "PyTorchCheckpointing.checkpoint", now, saved + 1, "");
  return write_event (self, 0, "dlio_benchmark", "DLIOBenchmark._train", start,
                      MAX (now + (gint64)2 * STRAGGLER_FACTOR * READ_TIME, saved + 2), "");
}

static void
write_rank (Rank *self)
{
  const Job *job = self->job;
  gint64 n_steps =
      job->n_steps > 0
          ? job->n_steps
          : MAX ((gint64)job->megabytes * 1000000 / TEXT_PER_SAMPLE / job->n_ranks / job->n_workers,
                 1);
  g_autofree char *host = g_strdup_printf ("synthetic%d", self->rank / RANKS_PER_HOST);
  gint64 now = JOB_START + 2;

  self->n_steps = n_steps;
  self->pace = job->roughness > 0 ? exp (job->roughness / 100.0 * draw_normal (self->noise)) : 1;
  (void)fputs ("[\n", self->stream);
  write_metadata (self, "HH", host, self->host);
  write_event (self, 0, "dftracer", "start", JOB_START, JOB_START, "");
  write_metadata (self, "PR", "rank", (guint64)self->rank);
  for (gint64 step = 0; step < n_steps; step += STEPS_PER_EPOCH)
    now = write_epoch (self, now, MIN (n_steps - step, STEPS_PER_EPOCH));
  write_event (self, 0, "dlio_benchmark", "DLIOBenchmark.run", JOB_START + 1, now + 1, "");
  write_event (self, 0, "dftracer", "end", now + 2, now + 2, "");
  (void)fputs ("]\n", self->stream);
}

static gboolean
write_file (const Job *job, const char *folder, int rank)
{
  g_autofree char *path = g_strdup_printf ("%s/synthetic-%d-of-%d.pfw", folder, rank, job->n_ranks);
  const guint32 seeds[] = { (guint32)job->seed, (guint32)rank };
  g_autoptr (GRand) noise = g_rand_new_with_seed_array (seeds, G_N_ELEMENTS (seeds));
  Rank self = { job,
                fopen (path, "we"),
                noise,
                rank,
                10000 + rank * (job->n_workers + 1),
                hash_of (-2 - rank / RANKS_PER_HOST) };

  if (self.stream == NULL)
    return FALSE;
  write_rank (&self);

  gboolean failed = ferror (self.stream);
  return fclose (self.stream) == 0 && !failed;
}

int
main (int argc, char **argv)
{
  Job job = { .seed = 1,
              .megabytes = 4,
              .n_ranks = 8,
              .n_workers = 4,
              .straggler = -1,
              .n_reads = READS_PER_SAMPLE,
              .slowdown = STRAGGLER_FACTOR,
              .slow_until = 100 };
  const GOptionEntry entries[] = {
    { "seed", 0, 0, G_OPTION_ARG_INT, &job.seed, "Seed of the noise (1)", "N" },
    { "size", 0, 0, G_OPTION_ARG_INT, &job.megabytes, "Megabytes in all, roughly (4)", "N" },
    { "ranks", 0, 0, G_OPTION_ARG_INT, &job.n_ranks, "Ranks, up to 100000 (8)", "N" },
    { "workers", 0, 0, G_OPTION_ARG_INT, &job.n_workers, "Workers of a rank, up to 1000 (4)", "N" },
    { "straggler", 0, 0, G_OPTION_ARG_INT, &job.straggler, "A rank whose I/O is slow", "RANK" },
    { "slowdown", 0, 0, G_OPTION_ARG_DOUBLE, &job.slowdown, "How slow, from 1 to 100 (4)",
      "FACTOR" },
    { "slow-from", 0, 0, G_OPTION_ARG_INT, &job.slow_from, "When it turns slow (0)", "PERCENT" },
    { "slow-until", 0, 0, G_OPTION_ARG_INT, &job.slow_until, "When it recovers (100)", "PERCENT" },
    { "second-group", 0, 0, G_OPTION_ARG_INT, &job.n_second, "The last N ranks read twice as much",
      "N" },
    { "roughness", 0, 0, G_OPTION_ARG_INT, &job.roughness,
      "The ranks differ in I/O by this, up to 100, and have hiccups", "PERCENT" },
    { "steps", 0, 0, G_OPTION_ARG_INT, &job.n_steps, "Steps, in place of a size", "N" },
    { "reads", 0, 0, G_OPTION_ARG_INT, &job.n_reads, "Reads of a sample, up to 32 (32)", "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FOLDER");
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (context, "Writes a synthetic DFTracer trace, a file per rank.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error) || argc != 2 || job.megabytes < 0
      || job.n_ranks < 1 || job.n_ranks > 100000 || job.n_workers < 1 || job.n_workers > 1000
      || job.straggler >= job.n_ranks || !(job.slowdown >= 1 && job.slowdown <= 100)
      || job.n_reads < 1 || job.n_reads > READS_PER_SAMPLE || job.roughness > 100)
    {
      g_autofree char *help = g_option_context_get_help (context, TRUE, NULL);

      g_printerr ("%s\n", error != NULL ? error->message : help);
      return EXIT_USAGE;
    }

  gboolean written = g_mkdir_with_parents (argv[1], 0777) == 0;
  for (int rank = 0; written && rank < job.n_ranks; rank++)
    written = write_file (&job, argv[1], rank);
  if (!written)
    g_printerr ("generate-trace: cannot write in %s: %s\n", argv[1], g_strerror (errno));
  return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
