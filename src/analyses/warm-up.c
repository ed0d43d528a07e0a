#include "analyses/warm-up.h"

#include "stats/change-points.h"

#include <math.h>

/* The executions of one graph since its last fresh start that may yet turn out steady. */
typedef struct
{
  GArray *records;
  GArray *logarithms;
  gboolean has_run;
  gboolean compiled_ahead;
  guint8 last_stage;
} Stretch;

static void
end_stretch (Stretch *stretch, guint8 *stages)
{
  if (stretch->records == NULL)
    return;

  gsize n_settling = anemo_find_settling (&g_array_index (stretch->logarithms, double, 0),
                                          stretch->logarithms->len);
  for (gsize i = 0; i < n_settling; i++)
    stages[g_array_index (stretch->records, guint32, i)] |= ANEMO_STAGE_WARM_UP;
  g_clear_pointer (&stretch->records, g_array_unref);
  g_clear_pointer (&stretch->logarithms, g_array_unref);
}

static void
extend_stretch (Stretch *stretch, guint32 record, gint64 total_ns)
{
  double logarithm = log ((double)MAX (total_ns, 1));

  if (stretch->records == NULL)
    {
      stretch->records = g_array_new (FALSE, FALSE, sizeof (guint32));
      stretch->logarithms = g_array_new (FALSE, FALSE, sizeof (double));
    }
  g_array_append_val (stretch->records, record);
  g_array_append_val (stretch->logarithms, logarithm);
}

typedef struct
{
  gint64 total_ns;
  gboolean compiles;
  gboolean has_new_task;
} Execution;

static Execution
inspect (const AnemoRecord *record, guint8 *launched)
{
  Execution execution = { 0 };
  AnemoSample sample;

  for (guint32 i = 0; i < record->n_samples; i++)
    {
      if (!anemo_record_get_sample (record, i, &sample) || sample.state != ANEMO_SAMPLE_VALID)
        continue;
      if (sample.metric == ANEMO_METRIC_TOTAL_TIME && sample.task == ANEMO_NONE)
        execution.total_ns = sample.value.integer;
      else if (anemo_sample_is_launch (&sample))
        {
          execution.has_new_task |= !launched[sample.task];
          launched[sample.task] = TRUE;
        }
      else if (anemo_metric_is_compilation (sample.metric))
        execution.compiles |= sample.value.integer > 0;
    }
  return execution;
}

static void
add_execution (Stretch *stretch, const AnemoRecord *record, guint8 *launched, guint8 *stages)
{
  Execution execution = inspect (record, launched);
  gboolean is_cold = execution.compiles || stretch->compiled_ahead;

  if (is_cold || execution.has_new_task || !stretch->has_run)
    {
      end_stretch (stretch, stages);
      stages[record->index] |= ANEMO_STAGE_STARTS;
    }
  if (is_cold)
    stages[record->index] |= ANEMO_STAGE_WARM_UP | (execution.compiles ? ANEMO_STAGE_COMPILES : 0);
  else
    extend_stretch (stretch, record->index, execution.total_ns);
  stretch->has_run = TRUE;
  stretch->compiled_ahead = FALSE;
}

/* Any other record goes with its graph's execution before it. */
static void
stage_other_records (AnemoProfile *profile, Stretch *stretches, guint8 *stages)
{
  AnemoCursor cursor = { profile };
  AnemoRecord record;

  while (anemo_cursor_next (&cursor, &record))
    if (record.kind == ANEMO_RECORD_EXECUTION)
      stretches[record.graph].last_stage = stages[record.index];
    else if (record.kind == ANEMO_RECORD_COMPILE)
      stages[record.index] = ANEMO_STAGE_WARM_UP | ANEMO_STAGE_COMPILES;
    else
      stages[record.index] = stretches[record.graph].last_stage & ANEMO_STAGE_WARM_UP;
}

static guint8 *
find_stages (AnemoProfile *profile)
{
  const AnemoCatalog *catalog = anemo_profile_get_catalog (profile);
  guint8 *stages = g_new0 (guint8, anemo_profile_get_record_limit (profile) + 1);
  g_autofree Stretch *stretches = g_new0 (Stretch, catalog->n_graphs + 1);
  g_autofree guint8 *launched = g_new0 (guint8, catalog->n_tasks + 1);
  AnemoCursor cursor = { profile };
  AnemoRecord record;

  while (anemo_cursor_next (&cursor, &record))
    if (record.kind == ANEMO_RECORD_EXECUTION)
      add_execution (&stretches[record.graph], &record, launched, stages);
    else if (record.kind == ANEMO_RECORD_COMPILE)
      stretches[record.graph].compiled_ahead = TRUE;
  for (guint32 graph = 0; graph < catalog->n_graphs; graph++)
    end_stretch (&stretches[graph], stages);
  stage_other_records (profile, stretches, stages);
  return stages;
}

const guint8 *
anemo_get_stages (AnemoProfile *profile)
{
  GObject *original = G_OBJECT (anemo_profile_get_original (profile));
  GQuark key = g_quark_from_static_string ("anemo-stages");

  if (g_object_get_qdata (original, key) == NULL)
    {
      guint8 *stages = find_stages (ANEMO_PROFILE (original));

      /* Another thread may have been quicker. */
      if (!g_object_replace_qdata (original, key, NULL, stages, g_free, NULL))
        g_free (stages);
    }
  return g_object_get_qdata (original, key);
}

AnemoWarmUp
anemo_sum_warm_up (AnemoProfile *profile)
{
  const guint8 *stages = anemo_get_stages (profile);
  AnemoCursor cursor = { profile };
  AnemoWarmUp sum = { 0 };
  AnemoRecord record;

  while (anemo_cursor_next (&cursor, &record))
    if (record.kind == ANEMO_RECORD_EXECUTION && (stages[record.index] & ANEMO_STAGE_WARM_UP))
      {
        sum.executions++;
        sum.total_ns += anemo_record_get_breakdown (&record).total_ns;
      }
  return sum;
}
