#include "analyses/components.h"

#include "stats/robust.h"

static void
component_clear (gpointer data)
{
  AnemoComponent *component = data;

  g_array_unref (component->times);
  g_array_unref (component->steps);
}

static void
add_component (GArray *components, AnemoPart part, guint32 task)
{
  AnemoComponent component = { part, task, g_array_new (FALSE, FALSE, sizeof (double)),
                               g_array_new (FALSE, FALSE, sizeof (guint)) };

  g_array_append_val (components, component);
}

static void
add_time (GArray *components, guint position, guint step, double time_ns)
{
  AnemoComponent *component = &g_array_index (components, AnemoComponent, position);
  guint count = component->steps->len;

  if (count > 0 && g_array_index (component->steps, guint, count - 1) == step)
    {
      g_array_index (component->times, double, count - 1) += time_ns;
      return;
    }
  g_array_append_val (component->steps, step);
  g_array_append_val (component->times, time_ns);
}

static void
add_record (GArray *components, GHashTable *positions, const AnemoRecord *record, guint step)
{
  AnemoBreakdown breakdown = anemo_record_get_breakdown (record);
  AnemoSample sample;

  for (guint32 i = 0; i < record->n_samples; i++)
    {
      if (!anemo_record_get_sample (record, i, &sample) || !anemo_sample_is_launch (&sample))
        continue;

      gpointer task = GUINT_TO_POINTER (sample.task);
      if (!g_hash_table_contains (positions, task))
        {
          g_hash_table_insert (positions, task, GUINT_TO_POINTER (components->len));
          add_component (components, ANEMO_PART_KERNEL, sample.task);
        }
      add_time (components, GPOINTER_TO_UINT (g_hash_table_lookup (positions, task)), step,
                (double)sample.value.integer);
      breakdown.part_ns[ANEMO_PART_KERNEL] -= sample.value.integer;
    }
  for (AnemoPart part = 0; part < ANEMO_N_PARTS; part++)
    add_time (components, part, step, (double)MAX (breakdown.part_ns[part], 0));
}

GArray *
anemo_sample_components (const AnemoRun *run, const AnemoPhase *phase, guint max_steps)
{
  GArray *components = g_array_new (FALSE, FALSE, sizeof (AnemoComponent));
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL);
  guint n_sampled = MIN (phase->count, max_steps);
  AnemoRecord record;

  g_array_set_clear_func (components, component_clear);
  for (AnemoPart part = 0; part < ANEMO_N_PARTS; part++)
    add_component (components, part, ANEMO_NONE);
  for (guint n = 0; n < n_sampled; n++)
    {
      guint step = phase->first + (guint)((guint64)n * (phase->count - 1) / MAX (n_sampled - 1, 1));

      for (guint32 i = run->record_starts[step]; i < run->record_starts[step + 1]; i++)
        if (anemo_profile_get_record (run->profile, run->records[i], &record))
          add_record (components, positions, &record, step);
    }
  return components;
}

/* The median over all the sampled steps, with 0 for those in which it does not appear. */
static double
typical_time (const AnemoComponent *component, guint n_sampled)
{
  g_autofree double *times = g_new0 (double, n_sampled + 1);

  for (guint i = 0; i < component->times->len; i++)
    times[i] = g_array_index (component->times, double, i);
  return n_sampled > 0 ? anemo_median_of (times, n_sampled) : 0;
}

static int
compare_growth (gconstpointer a, gconstpointer b)
{
  double left = ((const AnemoDifference *)a)->time_ns - ((const AnemoDifference *)a)->typical_ns;
  double right = ((const AnemoDifference *)b)->time_ns - ((const AnemoDifference *)b)->typical_ns;

  return (left < right) - (left > right);
}

GArray *
anemo_compare_step (const AnemoRun *run, guint step, const GArray *typical)
{
  g_autoptr (GArray) own = anemo_sample_components (run, &(AnemoPhase){ step, 1 }, 1);
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL);
  GArray *differences = g_array_new (FALSE, FALSE, sizeof (AnemoDifference));
  guint n_sampled = g_array_index (typical, AnemoComponent, 0).times->len;

  for (guint i = 0; i < typical->len; i++)
    {
      const AnemoComponent *component = &g_array_index (typical, AnemoComponent, i);
      AnemoDifference difference = { component->part, component->task, 0,
                                     typical_time (component, n_sampled) };

      g_array_append_val (differences, difference);
      g_hash_table_insert (positions, GUINT_TO_POINTER (component->task), GUINT_TO_POINTER (i));
    }
  for (guint i = 0; i < own->len; i++)
    {
      const AnemoComponent *component = &g_array_index (own, AnemoComponent, i);
      AnemoDifference difference = { component->part, component->task,
                                     g_array_index (component->times, double, 0) };
      gpointer position = GUINT_TO_POINTER (i);

      if (i < ANEMO_N_PARTS
          || g_hash_table_lookup_extended (positions, GUINT_TO_POINTER (component->task), NULL,
                                           &position))
        g_array_index (differences, AnemoDifference, GPOINTER_TO_UINT (position)).time_ns =
            difference.time_ns;
      else
        g_array_append_val (differences, difference);
    }
  g_array_sort (differences, compare_growth);
  return differences;
}

const char *
anemo_component_get_name (const AnemoRun *run, AnemoPart part, guint32 task)
{
  if (task == ANEMO_NONE)
    return anemo_part_get_title (part);
  return anemo_profile_get_catalog (run->profile)->tasks[task].name;
}
