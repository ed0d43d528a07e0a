#include "analyses/io/true-overlap.h"

/* Whose intervals are merged: a process's, a host's, or all as one. */
typedef enum
{
  OWNER_PROCESS,
  OWNER_HOST,
  OWNER_JOB,
} Owner;

typedef struct
{
  gint64 start;
  gint64 end;
  guint32 process;
  guint32 owner;
} Span;

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const Span *left = a;
  const Span *right = b;

  if (left->owner != right->owner)
    return left->owner < right->owner ? -1 : 1;
  return (left->start > right->start) - (left->start < right->start);
}

/* Extends the last span where the new one starts within it. */
static void
append_merging (GArray *spans, const Span *span)
{
  Span *last = spans->len > 0 ? &g_array_index (spans, Span, spans->len - 1) : NULL;

  if (last != NULL && last->owner == span->owner && span->start >= last->start
      && span->start <= last->end)
    last->end = MAX (last->end, span->end);
  else
    g_array_append_vals (spans, span, 1);
}

/* Spans that do not touch, by owner and then by time. */
static GArray *
merge (const AnemoTrace *trace, const GArray *spans, Owner owner)
{
  g_autoptr (GArray) sorted = g_array_copy ((GArray *)spans);
  GArray *merged = g_array_new (FALSE, FALSE, sizeof (Span));

  for (guint i = 0; i < sorted->len && owner != OWNER_PROCESS; i++)
    {
      Span *span = &g_array_index (sorted, Span, i);

      span->owner = owner == OWNER_HOST ? trace->processes[span->process].host : 0;
    }
  g_array_sort (sorted, compare_spans);
  for (guint i = 0; i < sorted->len; i++)
    append_merging (merged, &g_array_index (sorted, Span, i));
  return merged;
}

/* For each layer, its spans by process. NULL if an activity in a layer stands for several. */
static GPtrArray *
collect_spans (const AnemoLayering *layering)
{
  const AnemoTrace *trace = layering->trace;
  g_autoptr (GPtrArray) layers = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);

  for (guint layer = 0; layer < layering->preset->n_layers; layer++)
    g_ptr_array_add (layers, g_array_new (FALSE, FALSE, sizeof (Span)));
  for (guint32 i = 0; i < trace->n_activities; i++)
    {
      const AnemoActivity *activity = &trace->activities[i];
      const AnemoEventClass *class = anemo_layering_classify (layering, activity);
      guint32 process = trace->threads[activity->thread].process;
      Span span = { activity->start, activity->start + activity->duration, process, process };

      if (activity->repeats > 0 && class->layers != 0)
        return NULL;
      for (guint layer = 0; layer < layers->len; layer++)
        if (anemo_event_class_is_in (class, layer))
          append_merging (layers->pdata[layer], &span);
    }
  for (guint layer = 0; layer < layers->len; layer++)
    {
      g_autoptr (GArray) unsorted = layers->pdata[layer];

      layers->pdata[layer] = merge (trace, unsorted, OWNER_PROCESS);
    }
  return g_steal_pointer (&layers);
}

/* The position of the owner's first merged span that ends after this time, or of what follows. */
static guint
find_span (const GArray *spans, guint32 owner, gint64 time)
{
  guint low = 0;
  guint high = spans->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const Span *span = &g_array_index (spans, Span, middle);

      if (span->owner < owner || (span->owner == owner && span->end <= time))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
has_spans (const GArray *spans, guint32 owner)
{
  guint first = find_span (spans, owner, G_MININT64);

  return first < spans->len && g_array_index (spans, Span, first).owner == owner;
}

static gint64
measure_shared (const Span *span, const GArray *others, guint32 owner)
{
  gint64 shared_ns = 0;

  for (guint i = find_span (others, owner, span->start); i < others->len; i++)
    {
      const Span *other = &g_array_index (others, Span, i);

      if (other->owner != owner || other->start >= span->end)
        break;
      shared_ns += MIN (other->end, span->end) - MAX (other->start, span->start);
    }
  return shared_ns;
}

static AnemoTrueOverlap
measure_layer (const AnemoTrace *trace, const GArray *spans, const GArray *compute,
               const GArray *host_compute)
{
  g_autoptr (GArray) of_job = merge (trace, spans, OWNER_JOB);
  AnemoTrueOverlap overlap = { 0 };
  gint64 process_alone_ns = 0;

  for (guint i = 0; i < of_job->len; i++)
    overlap.union_ns += g_array_index (of_job, Span, i).end - g_array_index (of_job, Span, i).start;
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      gint64 shared_ns =
          has_spans (compute, span->process)
              ? measure_shared (span, compute, span->process)
              : measure_shared (span, host_compute, trace->processes[span->process].host);

      if (i > 0 && span[-1].process != span->process)
        process_alone_ns = 0;
      process_alone_ns += span->end - span->start - shared_ns;
      overlap.busy_ns += span->end - span->start;
      overlap.alone_ns += span->end - span->start - shared_ns;
      overlap.worst_alone_ns = MAX (overlap.worst_alone_ns, process_alone_ns);
    }
  return overlap;
}

AnemoTrueOverlap *
anemo_true_overlap_measure (const AnemoLayering *layering, GCancellable *cancellable)
{
  const AnemoTrace *trace = layering->trace;
  g_autoptr (GPtrArray) layers = trace->n_activities > 0 ? collect_spans (layering) : NULL;

  if (layers == NULL)
    return NULL;

  guint32 compute_layer = anemo_preset_find_role (layering->preset, ANEMO_ROLE_COMPUTE);
  g_autoptr (GArray) compute = compute_layer != ANEMO_NONE
                                   ? g_array_ref (layers->pdata[compute_layer])
                                   : g_array_new (FALSE, FALSE, sizeof (Span));
  g_autoptr (GArray) host_compute = merge (trace, compute, OWNER_HOST);
  AnemoTrueOverlap *overlaps = g_new0 (AnemoTrueOverlap, layers->len);

  for (guint i = 0; i < layers->len && !g_cancellable_is_cancelled (cancellable); i++)
    overlaps[i] = measure_layer (trace, layers->pdata[i], compute, host_compute);
  return overlaps;
}
