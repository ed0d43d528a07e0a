/* From matched estimates to intervals, verdicts and the gate. */
#include "analyses/compare/comparison.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The chance of any false "faster" or "slower" in a comparison, and of a false failure of the gate.
 * The tables share it, since a reader acts on a verdict in any of them. */
#define ALPHA 0.05
#define GRAPHS_ALPHA (0.5 * ALPHA)
#define TASKS_ALPHA (0.3 * ALPHA)
#define PARTS_ALPHA (0.2 * ALPHA)
/* An interval within this of no change is "the same". */
#define SAME_WITHIN 1.05
/* A smaller change is not called one, however sure. */
#define LEAST_CHANGE 1.01
/* A task matters to the gate from this share of its graph's time. */
#define MATTERS_FROM 0.05
#define FEWEST_RUNS_TO_ADVISE 3

static gboolean
has_one_run (const AnemoContrast *self)
{
  return self->estimates[ANEMO_SIDE_BASE]->len == 1 || self->estimates[ANEMO_SIDE_NEW]->len == 1;
}

static AnemoEvidence
weigh_side (AnemoContrast *self, AnemoSide side)
{
  const GPtrArray *estimates = self->estimates[side];
  g_autofree AnemoEvidence *runs = g_new0 (AnemoEvidence, estimates->len + 1);

  self->ns[side] = estimates->len > 0 ? 0 : NAN;
  for (guint i = 0; i < estimates->len; i++)
    {
      const AnemoEstimate *estimate = g_ptr_array_index (estimates, i);

      self->ns[side] += estimate->ns / estimates->len;
      runs[i] = estimate->evidence;
    }
  return estimates->len > 0 ? anemo_evidence_across_runs (runs, estimates->len)
                            : (AnemoEvidence){ NAN, NAN, 0 };
}

static gboolean
is_nothing (const AnemoContrast *self)
{
  return self->ns[ANEMO_SIDE_BASE] == 0 && self->ns[ANEMO_SIDE_NEW] == 0;
}

/* Gives whether there is anything to test. */
static gboolean
weigh (AnemoContrast *self)
{
  AnemoEvidence base = weigh_side (self, ANEMO_SIDE_BASE);
  AnemoEvidence changed = weigh_side (self, ANEMO_SIDE_NEW);

  self->evidence = anemo_evidence_difference (base, changed);
  self->change = self->ns[ANEMO_SIDE_NEW] / self->ns[ANEMO_SIDE_BASE] - 1;
  self->low = self->high = self->proven = NAN;
  if (!anemo_contrast_is_paired (self))
    self->verdict = isnan (self->ns[ANEMO_SIDE_BASE]) ? ANEMO_VERDICT_ADDED : ANEMO_VERDICT_REMOVED;
  else if (is_nothing (self))
    {
      self->change = self->low = self->high = 0;
      self->verdict = ANEMO_VERDICT_SAME;
    }
  return anemo_contrast_is_paired (self) && !is_nothing (self);
}

/* The noise is taken as a 95% bound on the difference between two runs of the same program. */
static double
deviation_between_runs (const AnemoContrast *self, double noise)
{
  double base = self->estimates[ANEMO_SIDE_BASE]->len;
  double changed = self->estimates[ANEMO_SIDE_NEW]->len;

  if (has_one_run (self))
    return log1p (noise) / (1.96 * G_SQRT2);
  return sqrt (self->evidence.variance / (1 / base + 1 / changed));
}

static void
advise_runs (AnemoContrast *self, double noise, double level)
{
  double size = fabs (self->evidence.mean);
  guint fewer = MIN (self->estimates[ANEMO_SIDE_BASE]->len, self->estimates[ANEMO_SIDE_NEW]->len);

  /* It is settled once the interval leaves out no change, or fits within "the same". */
  self->runs_needed =
      anemo_runs_needed (deviation_between_runs (self, noise), MAX (size, log (SAME_WITHIN) - size),
                         level, MAX (fewer + 1, FEWEST_RUNS_TO_ADVISE));
}

static void
decide (AnemoContrast *self, double noise, double level)
{
  double half_width = anemo_evidence_half_width (self->evidence, level);
  double size = fabs (self->evidence.mean);
  double doubt = has_one_run (self) ? hypot (half_width, log1p (noise)) : half_width;

  if (isfinite (half_width) && isfinite (self->change))
    {
      self->low = MIN (expm1 (self->evidence.mean - half_width), self->change);
      self->high = MAX (expm1 (self->evidence.mean + half_width), self->change);
    }

  if (size > doubt && size > log (LEAST_CHANGE))
    self->verdict = self->evidence.mean > 0 ? ANEMO_VERDICT_SLOWER : ANEMO_VERDICT_FASTER;
  else if (size + half_width <= log (SAME_WITHIN))
    self->verdict = ANEMO_VERDICT_SAME;
  else
    advise_runs (self, noise, level);

  if (self->verdict == ANEMO_VERDICT_UNSURE && !isfinite (half_width))
    self->remark = _ ("A single execution, or one summary, shows nothing of its noise.");
  else if (self->verdict == ANEMO_VERDICT_UNSURE && size > half_width && has_one_run (self))
    self->remark = _ ("Clear within these runs, but no more than runs may differ by themselves.");
}

/* Judges the contrasts of one table together. */
static void
judge_family (const GPtrArray *family, double noise, double alpha)
{
  g_autoptr (GPtrArray) tested = g_ptr_array_new ();
  g_autofree double *p_values = g_new0 (double, family->len + 1);
  g_autofree double *levels = g_new0 (double, family->len + 1);

  for (guint i = 0; i < family->len; i++)
    {
      AnemoContrast *contrast = g_ptr_array_index (family, i);

      if (!weigh (contrast))
        continue;
      p_values[tested->len] = anemo_evidence_p_value (contrast->evidence);
      g_ptr_array_add (tested, contrast);
    }
  anemo_holm_levels (p_values, tested->len, alpha, levels);
  for (guint i = 0; i < tested->len; i++)
    decide (g_ptr_array_index (tested, i), noise, levels[i]);
}

static void
withhold (AnemoContrast *self, const char *remark)
{
  self->verdict = ANEMO_VERDICT_UNSURE;
  self->remark = remark;
}

static void
qualify_parts (AnemoGraphPair *graph, double noise)
{
  gboolean timers_differ = FALSE;

  for (AnemoPart part = 0; part < ANEMO_N_PARTS; part++)
    {
      AnemoContrast *own = &graph->parts[part];
      double moved = fabs (own->ns[ANEMO_SIDE_NEW] - own->ns[ANEMO_SIDE_BASE]);

      if (!anemo_contrast_is_paired (own))
        {
          withhold (own, _ ("Only one side measures this."));
          timers_differ |= !isnan (own->ns[ANEMO_SIDE_BASE]) || !isnan (own->ns[ANEMO_SIDE_NEW]);
        }
      else if (part == ANEMO_PART_OTHER && timers_differ)
        withhold (own, _ ("On one side this includes what the other side measures."));
      /* Time on the host doubles or halves between runs with the load on the machine. */
      else if (part >= ANEMO_PART_DISPATCH && has_one_run (own) && anemo_contrast_is_change (own)
               && moved < noise * graph->total.ns[ANEMO_SIDE_BASE])
        {
          withhold (own, _ ("Time on the host varies this much from run to run."));
          own->runs_needed = FEWEST_RUNS_TO_ADVISE;
        }
    }
}

static void
qualify_task (AnemoTaskPair *task)
{
  AnemoSide has = task->first[ANEMO_SIDE_BASE] != NULL ? ANEMO_SIDE_BASE : ANEMO_SIDE_NEW;
  const AnemoGraphPair *graph = task->graphs[has];

  if (!anemo_contrast_is_paired (&task->kernel) && anemo_contrast_is_paired (&graph->total)
      && !anemo_contrast_is_paired (&graph->parts[ANEMO_PART_KERNEL])
      && graph->parts[ANEMO_PART_KERNEL].estimates[has]->len > 0)
    withhold (&task->kernel, _ ("Only one side times kernels."));
}

static gboolean
matters (const AnemoTaskPair *task)
{
  for (AnemoSide side = 0; side < ANEMO_N_SIDES; side++)
    if (task->contribution_ns[side] >= MATTERS_FROM * task->graphs[side]->total.ns[side])
      return TRUE;
  return FALSE;
}

/* Only a slowdown fails the gate, so its bound is one-sided, and shared among all that it judges.
 */
static void
prove_slowdowns (AnemoComparison *self)
{
  g_autoptr (GPtrArray) gated = g_ptr_array_new ();

  for (guint i = 0; i < self->graphs->len; i++)
    {
      AnemoGraphPair *graph = g_ptr_array_index (self->graphs, i);
      if (anemo_contrast_is_paired (&graph->total))
        g_ptr_array_add (gated, &graph->total);
    }
  for (guint i = 0; i < self->tasks->len; i++)
    {
      AnemoTaskPair *task = g_ptr_array_index (self->tasks, i);
      if (anemo_contrast_is_paired (&task->kernel) && matters (task))
        g_ptr_array_add (gated, &task->kernel);
    }

  for (guint i = 0; i < gated->len; i++)
    {
      AnemoContrast *contrast = g_ptr_array_index (gated, i);

      /* A timer that reads 0 was off, and shows no slowdown. */
      if (contrast->verdict != ANEMO_VERDICT_SLOWER || contrast->ns[ANEMO_SIDE_BASE] == 0)
        continue;

      double doubt = anemo_evidence_half_width (contrast->evidence, 2 * ALPHA / gated->len);
      if (has_one_run (contrast))
        doubt = hypot (doubt, log1p (self->settings.noise));
      contrast->proven = expm1 (contrast->evidence.mean - doubt);
    }
}

void
anemo_comparison_judge (AnemoComparison *self)
{
  g_autoptr (GPtrArray) whole = g_ptr_array_new ();
  g_autoptr (GPtrArray) graphs = g_ptr_array_new ();
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  g_autoptr (GPtrArray) tasks = g_ptr_array_new ();
  double noise = self->settings.noise;

  g_ptr_array_add (whole, &self->whole);
  for (guint i = 0; i < self->graphs->len; i++)
    {
      AnemoGraphPair *graph = g_ptr_array_index (self->graphs, i);

      g_ptr_array_add (graphs, &graph->total);
      for (AnemoPart part = 0; part < ANEMO_N_PARTS; part++)
        g_ptr_array_add (parts, &graph->parts[part]);
    }
  for (guint i = 0; i < self->tasks->len; i++)
    g_ptr_array_add (tasks, &((AnemoTaskPair *)g_ptr_array_index (self->tasks, i))->kernel);

  judge_family (whole, noise, GRAPHS_ALPHA);
  judge_family (graphs, noise, GRAPHS_ALPHA);
  judge_family (parts, noise, PARTS_ALPHA);
  judge_family (tasks, noise, TASKS_ALPHA);
  for (guint i = 0; i < self->graphs->len; i++)
    {
      AnemoGraphPair *graph = g_ptr_array_index (self->graphs, i);
      if (anemo_contrast_is_paired (&graph->total))
        qualify_parts (graph, noise);
    }
  for (guint i = 0; i < self->tasks->len; i++)
    qualify_task (g_ptr_array_index (self->tasks, i));
  prove_slowdowns (self);
}

const char *
anemo_verdict_get_name (AnemoVerdict verdict)
{
  static const char *const names[] = { "unsure", "same", "faster", "slower", "added", "removed" };

  return names[verdict];
}

gboolean
anemo_contrast_is_change (const AnemoContrast *self)
{
  return self->verdict == ANEMO_VERDICT_FASTER || self->verdict == ANEMO_VERDICT_SLOWER;
}
