#include "model/trace-events.h"

/* Host work takes its category's colour, in order of first appearance. */
static AnemoEventType
make_type (const AnemoActivityType *type, GHashTable *categories)
{
  AnemoEventType made = { ANEMO_EVENT_PART, type->name };
  AnemoPart part = ANEMO_PART_OTHER;
  gpointer position;

  if (!ANEMO_IS_DEVICE_WORK (type->kind))
    {
      if (!g_hash_table_lookup_extended (categories, type->category, NULL, &position))
        {
          position = GUINT_TO_POINTER (g_hash_table_size (categories));
          g_hash_table_insert (categories, (gpointer)type->category, position);
        }
      made.kind = type->kind == ANEMO_ACTIVITY_REMARK ? ANEMO_EVENT_OUTSIDE : ANEMO_EVENT_HOST;
      made.color = ANEMO_COLOR_OF_GRAPH (GPOINTER_TO_UINT (position));
      return made;
    }

  if (type->kind == ANEMO_ACTIVITY_KERNEL)
    part = ANEMO_PART_KERNEL;
  else if (type->kind == ANEMO_ACTIVITY_COPY_IN)
    part = ANEMO_PART_COPY_IN;
  else if (type->kind == ANEMO_ACTIVITY_COPY_OUT)
    part = ANEMO_PART_COPY_OUT;
  made.kind = part == ANEMO_PART_KERNEL ? ANEMO_EVENT_KERNEL : ANEMO_EVENT_PART;
  made.part = anemo_part_get_name (part);
  made.color = ANEMO_COLOR_OF_PART (part);
  return made;
}

/* By rank, then as they appeared; within a process, the host's threads come first. */
static int
compare_threads (gconstpointer a, gconstpointer b, gpointer data)
{
  const AnemoTrace *trace = data;
  const AnemoThread *left = &trace->threads[*(const guint32 *)a];
  const AnemoThread *right = &trace->threads[*(const guint32 *)b];
  gint64 left_rank = trace->processes[left->process].rank;
  gint64 right_rank = trace->processes[right->process].rank;

  if (left_rank != right_rank)
    return left_rank < right_rank ? -1 : 1;
  if (left->process != right->process)
    return left->process < right->process ? -1 : 1;
  return g_strcmp0 (left->device, right->device);
}

static void
add_track (AnemoEvents *events, const AnemoTrace *trace, guint32 id)
{
  const AnemoThread *thread = &trace->threads[id];
  g_autofree char *process = anemo_trace_dup_process_name (trace, thread->process);
  g_autofree char *name = anemo_trace_dup_thread_name (trace, id);
  guint track = anemo_events_add_track (events, &(AnemoTrack){ process, name });

  for (guint32 i = thread->first; i < thread->first + thread->count; i++)
    {
      const AnemoActivity *activity = &trace->activities[i];

      anemo_events_add (events, track,
                        &(AnemoEvent){ activity->start - trace->first_ns, activity->duration,
                                       activity->type, .bytes = activity->bytes });
    }
}

static gpointer
make_events (AnemoProfile *profile)
{
  const AnemoTrace *trace = anemo_profile_get_trace (profile);
  AnemoEvents *events = anemo_events_new (FALSE);
  g_autoptr (GHashTable) categories = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 id = 0; id < trace->n_types; id++)
    {
      AnemoEventType type = make_type (&trace->types[id], categories);
      anemo_events_add_event_type (events, &type);
    }
  for (guint32 id = 0; id < trace->n_threads; id++)
    if (trace->threads[id].count > 0)
      g_array_append_val (order, id);
  g_array_sort_with_data (order, compare_threads, (gpointer)trace);
  for (guint i = 0; i < order->len; i++)
    add_track (events, trace, g_array_index (order, guint32, i));
  anemo_events_finish (events);
  return events;
}

AnemoEvents *
anemo_profile_get_trace_events (AnemoProfile *profile)
{
  static const AnemoMemo memo = { make_events, g_object_unref };

  g_return_val_if_fail (anemo_profile_get_trace (profile) != NULL, NULL);
  return (AnemoEvents *)anemo_profile_recall (anemo_profile_get_original (profile), &memo);
}
