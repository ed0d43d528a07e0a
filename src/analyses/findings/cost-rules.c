/* Rules on where the time goes: compilation, launches, the host, one kernel. */
#include "analyses/findings/rules.h"

#include <glib/gi18n-lib.h>

/* One more compilation is more often a second run that was appended to the file. */
#define LEAST_RECOMPILATIONS 2

#define MANY_LAUNCHES 3
#define TINY_KERNEL_NS 50e3
#define LONGEST_LAUNCH_NS 100e3
#define MOST 0.5
#define DOMINANT_SHARE (1.0 / 3)

static gboolean
matters_in_total (const AnemoSurvey *survey, gint64 time_ns)
{
  gint64 total_ns = survey->graphs->all.sums->breakdown.total_ns;

  return time_ns > 0 && (double)time_ns >= ANEMO_LEAST_SHARE * (double)total_ns;
}

static gboolean
recompiles (const AnemoSurvey *survey, const AnemoWorkload *workload)
{
  return workload->n_recompilations >= LEAST_RECOMPILATIONS
         && matters_in_total (survey, workload->recompile_ns);
}

/* With the recompilation that has no finding of its own. */
static AnemoColdStart
sum_cold_start (const AnemoSurvey *survey)
{
  AnemoColdStart cold = survey->cold_start;

  for (guint i = 0; i < survey->workloads->len; i++)
    {
      const AnemoWorkload *workload = survey->workloads->pdata[i];

      if (recompiles (survey, workload))
        continue;
      cold.executions += workload->n_recompilations;
      cold.excess_ns += workload->recompile_ns;
      cold.compile_ns += workload->recompile_ns;
    }
  return cold;
}

static const char *
describe_cold_start (AnemoInquiry *inquiry, const AnemoSurvey *survey, const AnemoColdStart *cold)
{
  gulong count = (gulong)cold->executions;

  if (cold->compile_ns == cold->excess_ns)
    return SAY (g_dngettext (GETTEXT_PACKAGE, "%s warm-up execution spends %s compiling.",
                             "%s warm-up executions spend %s compiling.", count),
                COUNT (cold->executions), TIME (cold->compile_ns));

  const char *text =
      SAY (g_dngettext (GETTEXT_PACKAGE, "%s warm-up execution takes %s longer than a steady one.",
                        "%s warm-up executions take %s longer in all than steady ones.", count),
           COUNT (cold->executions), TIME (cold->excess_ns));
  if (!survey->is_trace)
    text =
        SAY ("%s %s", text,
             cold->compile_ns > 0 ? SAY (_ ("Compilation is %s of that."), TIME (cold->compile_ns))
                                  : _ ("None of that is logged as compilation."));
  if ((double)cold->copy_in_ns < ANEMO_LEAST_SHARE * (double)cold->excess_ns)
    return text;
  return SAY ("%s %s", text,
              SAY (_ ("The first copies to the device account for %s."), TIME (cold->copy_in_ns)));
}

void
anemo_rule_cold_start (AnemoInquiry *inquiry, const AnemoSurvey *survey)
{
  AnemoColdStart cold = sum_cold_start (survey);
  /* A program that does most of its compiling ahead already needs other advice. */
  gboolean compiles = (double)cold.compile_ns >= MOST * (double)cold.excess_ns
                      && cold.compile_ns > survey->graphs->all.precompile_ns;

  if (!matters_in_total (survey, cold.excess_ns))
    return;
  anemo_inquiry_report (
      inquiry,
      &(AnemoDraft){ _ ("The run starts cold"), describe_cold_start (inquiry, survey, &cold),
                     compiles ? ANEMO_REMEDY_COMPILE_AHEAD : ANEMO_REMEDY_WARM_UP,
                     .graph = survey->graphs->n_graphs == 1 ? survey->graphs->graphs : NULL,
                     .saving_ns = (double)cold.excess_ns, .basis = ANEMO_BASIS_TOTAL });
}

void
anemo_rule_recompilation (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                          const AnemoWorkload *workload)
{
  if (!recompiles (survey, workload))
    return;

  const char *evidence =
      SAY (_ ("%s is compiled %s more times for the same tasks, device and sizes, at %s a time."),
           LABEL (workload), COUNT (workload->n_recompilations),
           TIME (MEAN (workload->recompile_ns, workload->n_recompilations)));
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("The same code is compiled again and again"),
                                                evidence, ANEMO_REMEDY_COMPILE_ONCE, workload,
                                                .saving_ns = (double)workload->recompile_ns,
                                                .basis = ANEMO_BASIS_TOTAL });
}

/* Where copy-out is not timed it hides in the remainder, which then proves no overhead. */
static gboolean
hides_copy_out (const AnemoSurvey *survey, const AnemoWorkload *workload)
{
  AnemoBackends backends = anemo_survey_get_backends (survey, workload);
  const gint64 *part_ns = workload->steady.part_ns;
  /* A summary names no backend, but CUDA's dispatch timers are always 0. */
  gboolean may_be_cuda =
      (backends & ANEMO_BACKEND_CUDA) || (backends == 0 && part_ns[ANEMO_PART_DISPATCH] == 0);

  return !survey->is_trace && may_be_cuda && part_ns[ANEMO_PART_COPY_OUT] == 0;
}

/* All but kernels and user data. Copy-in without user data is the launches' argument blocks. */
static gint64
sum_overhead (const AnemoWorkload *workload)
{
  const gint64 *part_ns = workload->steady.part_ns;

  return part_ns[ANEMO_PART_DISPATCH] + part_ns[ANEMO_PART_OTHER] + part_ns[ANEMO_PART_COPY_IN]
         - workload->copies[ANEMO_COPY_IN].time_ns;
}

/* The least time for which a trace shows the device idle. */
static gint64
sum_idle (const AnemoWorkload *workload)
{
  const gint64 *part_ns = workload->steady.part_ns;

  return part_ns[ANEMO_PART_DISPATCH] + MAX (part_ns[ANEMO_PART_OTHER] - workload->on_device_ns, 0);
}

/* Longer gaps than launching explains are the host's other work. */
static gboolean
is_trace_launch_bound (const AnemoSurvey *survey, const AnemoWorkload *workload)
{
  double launches = (double)workload->launches;
  double idle_ns = (double)sum_idle (workload);

  return workload->launches >= MANY_LAUNCHES * workload->n_steady
         && (double)workload->launched_ns < TINY_KERNEL_NS * launches
         && idle_ns >= MOST * (double)workload->steady.total_ns
         && idle_ns < LONGEST_LAUNCH_NS * launches && anemo_survey_matters (survey, idle_ns);
}

static gboolean
is_launch_bound (const AnemoSurvey *survey, const AnemoWorkload *workload)
{
  double kernel_ns = (double)workload->steady.part_ns[ANEMO_PART_KERNEL];
  double overhead_ns = (double)sum_overhead (workload);

  return kernel_ns > 0 && workload->launches >= MANY_LAUNCHES * workload->n_steady
         && kernel_ns < TINY_KERNEL_NS * (double)workload->launches
         && overhead_ns >= MOST * (double)workload->steady.total_ns
         && anemo_survey_matters (survey, overhead_ns);
}

void
anemo_rule_launch_bound (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                         const AnemoWorkload *workload)
{
  if (survey->is_trace ? !is_trace_launch_bound (survey, workload)
                       : !is_launch_bound (survey, workload))
    return;

  gint64 kernel_ns = workload->steady.part_ns[ANEMO_PART_KERNEL];
  gint64 launched_ns = survey->is_trace ? workload->launched_ns : kernel_ns;
  gint64 saving_ns = survey->is_trace ? sum_idle (workload) : sum_overhead (workload);
  gboolean is_unsure = hides_copy_out (survey, workload);
  const char *evidence = SAY (
      _ ("%s launches %s kernels in each execution, of %s on average. They fill only %s of its %s."),
      LABEL (workload), COUNT (workload->launches / workload->n_steady),
      TIME (MEAN (launched_ns, workload->launches)), SHARE (kernel_ns, workload->steady.total_ns),
      TIME (MEAN (workload->steady.total_ns, workload->n_steady)));

  if (is_unsure)
    evidence = SAY ("%s %s", evidence,
                    _ ("The rest may include copy-out, which is not timed here, so no saving is "
                       "claimed."));
  anemo_inquiry_report (inquiry,
                        &(AnemoDraft){ _ ("Many tiny kernels"), evidence, ANEMO_REMEDY_LAUNCH_LESS,
                                       workload, .saving_ns = is_unsure ? 0 : (double)saving_ns,
                                       .parts = ANEMO_PART_BIT (ANEMO_PART_DISPATCH)
                                                | ANEMO_PART_BIT (ANEMO_PART_OTHER) });
}

void
anemo_rule_unexplained_time (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                             const AnemoWorkload *workload)
{
  const AnemoBreakdown *steady = &workload->steady;
  gint64 other_ns = steady->part_ns[ANEMO_PART_OTHER];

  if ((double)other_ns < MOST * (double)steady->total_ns
      || !anemo_survey_matters (survey, (double)other_ns) || steady->part_ns[ANEMO_PART_KERNEL] == 0
      || hides_copy_out (survey, workload) || is_launch_bound (survey, workload))
    return;

  const char *evidence =
      SAY (_ ("A steady execution of %s takes %s, and %s of that (%s) is in no timer."),
           LABEL (workload), TIME (MEAN (steady->total_ns, workload->n_steady)),
           TIME (MEAN (other_ns, workload->n_steady)), SHARE (other_ns, steady->total_ns));
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("Most of a graph’s time is in no timer"),
                                                evidence, ANEMO_REMEDY_PROFILE_HOST, workload,
                                                .saving_ns = (double)other_ns,
                                                .parts = ANEMO_PART_BIT (ANEMO_PART_OTHER) });
}

/* A trace's kernel is one task for each range and device. Gives the costliest task of the kernel
 * that takes most time in all of them. */
static guint32
find_dominant_kernel (const AnemoSurvey *survey, gint64 *own_ns, gint64 *all_ns)
{
  const AnemoTask *tasks = survey->catalog->tasks;
  const gint64 *times = survey->task_steady_ns;
  g_autoptr (GHashTable) sums = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  guint32 best = 0;

  for (guint32 id = 0; id < survey->catalog->n_tasks; id++)
    {
      if (!g_hash_table_contains (sums, tasks[id].name))
        g_hash_table_insert (sums, (gpointer)tasks[id].name, g_new0 (gint64, 1));

      gint64 *sum = g_hash_table_lookup (sums, tasks[id].name);
      *sum += times[id];
      *all_ns += times[id];
      if (*sum > *own_ns)
        {
          *own_ns = *sum;
          best = id;
        }
    }
  for (guint32 id = 0; id < survey->catalog->n_tasks; id++)
    if (tasks[id].name == tasks[best].name && times[id] > times[best])
      best = id;
  return best;
}

static void
check_traced_kernels (AnemoInquiry *inquiry, const AnemoSurvey *survey)
{
  gint64 own_ns = 0;
  gint64 all_ns = 0;
  guint32 id = find_dominant_kernel (survey, &own_ns, &all_ns);
  gint64 saving_ns = MIN (own_ns, survey->steady.part_ns[ANEMO_PART_KERNEL]);

  if (saving_ns == 0 || (double)own_ns < MOST * (double)all_ns
      || (double)saving_ns < DOMINANT_SHARE * (double)survey->steady.total_ns)
    return;

  const AnemoTask *task = &survey->catalog->tasks[id];
  const char *evidence =
      SAY (_ ("In the steady state “%s” runs for %s, which is %s of all kernels’ time."),
           task->name, TIME (own_ns), SHARE (own_ns, all_ns));
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("One kernel dominates"), evidence,
                                                ANEMO_REMEDY_TUNE_KERNEL, .task = task,
                                                .saving_ns = (double)saving_ns,
                                                .parts = ANEMO_PART_BIT (ANEMO_PART_KERNEL) });
}

void
anemo_rule_dominant_kernel (AnemoInquiry *inquiry, const AnemoSurvey *survey)
{
  if (survey->is_trace)
    {
      check_traced_kernels (inquiry, survey);
      return;
    }

  const gint64 *times = survey->task_steady_ns;
  gint64 kernels_ns = survey->steady.part_ns[ANEMO_PART_KERNEL];
  guint32 id = 0;

  for (guint32 other = 1; other < survey->catalog->n_tasks; other++)
    id = times[other] > times[id] ? other : id;

  /* More than all kernels together means timers that cannot be trusted. */
  if (times[id] == 0 || (double)times[id] > (1 + ANEMO_LEAST_SHARE) * (double)kernels_ns
      || (double)times[id] < MOST * (double)kernels_ns
      || (double)times[id] < DOMINANT_SHARE * (double)survey->steady.total_ns)
    return;

  const AnemoTask *task = &survey->catalog->tasks[id];
  gint64 time_ns = MIN (times[id], kernels_ns);
  const char *graph = survey->catalog->graphs[task->graph].name;
  const char *of_all = SHARE (time_ns, survey->steady.total_ns);
  const char *share =
      survey->catalog->n_tasks == 1
          ? SAY (_ ("“%s” in “%s” is the only kernel, and takes %s of the steady time."),
                 task->name, graph, of_all)
          : SAY (_ ("“%s” in “%s” takes %s of the kernel time and %s of the steady time."),
                 task->name, graph, SHARE (time_ns, kernels_ns), of_all);
  const char *evidence =
      SAY ("%s %s", share,
           SAY (_ ("Making it twice as fast would save %s."), TIME ((double)time_ns / 2)));
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("One kernel dominates"), evidence,
                                                ANEMO_REMEDY_TUNE_KERNEL, .task = task,
                                                .saving_ns = (double)time_ns,
                                                .parts = ANEMO_PART_BIT (ANEMO_PART_KERNEL) });
}
