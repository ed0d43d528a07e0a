#include "analyses/io/spans.h"

GArray *
anemo_spans_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (AnemoSpan));
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const AnemoSpan *left = a;
  const AnemoSpan *right = b;

  if (left->owner != right->owner)
    return left->owner < right->owner ? -1 : 1;
  return (left->start > right->start) - (left->start < right->start);
}

void
anemo_spans_append (GArray *spans, const AnemoSpan *span)
{
  AnemoSpan *last = spans->len > 0 ? &g_array_index (spans, AnemoSpan, spans->len - 1) : NULL;

  if (last != NULL && last->owner == span->owner && span->start >= last->start
      && span->start <= last->end)
    last->end = MAX (last->end, span->end);
  else
    g_array_append_vals (spans, span, 1);
}

GArray *
anemo_spans_merge (const AnemoTrace *trace, const GArray *spans, AnemoSpanOwner owner)
{
  g_autoptr (GArray) sorted = g_array_copy ((GArray *)spans);
  GArray *merged = anemo_spans_new ();

  for (guint i = 0; i < sorted->len && owner != ANEMO_OWNER_PROCESS; i++)
    {
      AnemoSpan *span = &g_array_index (sorted, AnemoSpan, i);

      span->owner = owner == ANEMO_OWNER_HOST ? trace->processes[span->process].host : 0;
    }
  g_array_sort (sorted, compare_spans);
  for (guint i = 0; i < sorted->len; i++)
    anemo_spans_append (merged, &g_array_index (sorted, AnemoSpan, i));
  return merged;
}

gint64
anemo_spans_measure_union (const AnemoTrace *trace, const GArray *spans)
{
  g_autoptr (GArray) merged = anemo_spans_merge (trace, spans, ANEMO_OWNER_JOB);
  gint64 union_ns = 0;

  for (guint i = 0; i < merged->len; i++)
    union_ns +=
        g_array_index (merged, AnemoSpan, i).end - g_array_index (merged, AnemoSpan, i).start;
  return union_ns;
}

gint64 *
anemo_spans_sum_by_process (const AnemoTrace *trace, const GArray *spans)
{
  gint64 *sums = g_new0 (gint64, trace->n_processes);

  for (guint i = 0; i < spans->len; i++)
    {
      const AnemoSpan *span = &g_array_index (spans, AnemoSpan, i);

      sums[span->process] += span->end - span->start;
    }
  return sums;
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
      const AnemoSpan *span = &g_array_index (spans, AnemoSpan, middle);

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

  return first < spans->len && g_array_index (spans, AnemoSpan, first).owner == owner;
}

static void
append_uncovered (GArray *parts, AnemoSpan rest, const GArray *others, guint32 owner)
{
  for (guint i = find_span (others, owner, rest.start); i < others->len; i++)
    {
      const AnemoSpan *other = &g_array_index (others, AnemoSpan, i);

      if (other->owner != owner || other->start >= rest.end)
        break;
      if (other->start > rest.start)
        anemo_spans_append (parts,
                            &(AnemoSpan){ rest.start, other->start, rest.process, rest.owner });
      rest.start = other->end;
    }
  if (rest.start < rest.end)
    anemo_spans_append (parts, &rest);
}

GArray *
anemo_spans_without_compute (const AnemoTrace *trace, const GArray *spans, const GArray *compute,
                             const GArray *host_compute)
{
  GArray *parts = anemo_spans_new ();

  for (guint i = 0; i < spans->len; i++)
    {
      AnemoSpan span = g_array_index (spans, AnemoSpan, i);

      if (has_spans (compute, span.process))
        append_uncovered (parts, span, compute, span.process);
      else
        append_uncovered (parts, span, host_compute, trace->processes[span.process].host);
    }
  return parts;
}
