#include "engine/compare.h"

#include "analyses/graph-list.h"
#include "engine/engine.h"

#include <glib/gi18n-lib.h>

static GPtrArray *
filter_side (const AnemoCompareSide *side, const AnemoFilter *shared, GError **error)
{
  AnemoFilter filter = *shared;

  filter.graph = side->graph != NULL ? (char *)side->graph : filter.graph;
  filter.device = side->device != NULL ? (char *)side->device : filter.device;
  return anemo_filter_runs (&filter, side->runs, error);
}

static gboolean
has_one_graph (const GPtrArray *runs)
{
  const char *only = NULL;

  for (guint i = 0; i < runs->len; i++)
    {
      g_autoptr (AnemoGraphList) list = anemo_graph_list_new (g_ptr_array_index (runs, i));

      for (guint g = 0; g < list->n_graphs; g++)
        {
          if (only != NULL && !g_str_equal (only, list->graphs[g].key.graph))
            return FALSE;
          only = list->graphs[g].key.graph;
        }
    }
  return only != NULL;
}

static gboolean
chooses_part (const AnemoCompareSide *side)
{
  return side->graph != NULL || side->device != NULL;
}

/* Bytecodes have no part in a comparison. */
static gboolean
has_lost_records (const AnemoNotices *notices)
{
  for (guint i = 0; notices != NULL && i < anemo_notices_get_length (notices); i++)
    if (anemo_notices_get (notices, i)->severity == ANEMO_SEVERITY_LOSS
        && !g_str_equal (anemo_notices_get (notices, i)->code, "too-many-bytecodes"))
      return TRUE;
  return FALSE;
}

AnemoResult *
anemo_compare (const AnemoCompareRequest *request, GError **error)
{
  g_autoptr (GPtrArray) base = filter_side (&request->base, request->filter, error);
  if (base == NULL)
    {
      g_prefix_error (error, "%s", _ ("In the base runs: "));
      return NULL;
    }

  g_autoptr (GPtrArray) changed = filter_side (&request->changed, request->filter, error);
  if (changed == NULL)
    {
      g_prefix_error (error, "%s", _ ("In the new runs: "));
      return NULL;
    }

  g_autoptr (AnemoOptions) options =
      request->options != NULL ? anemo_options_copy (request->options) : anemo_options_new ();
  const AnemoGroup groups[] = {
    { _ ("Base"), (AnemoProfile *const *)base->pdata, base->len },
    { _ ("New"), (AnemoProfile *const *)changed->pdata, changed->len },
  };

  anemo_options_set (options, "phase", request->filter->steady ? "steady" : "all");
  anemo_options_set (options, "records-lost", has_lost_records (request->notices) ? "yes" : NULL);
  if ((chooses_part (&request->base) || chooses_part (&request->changed)) && has_one_graph (base)
      && has_one_graph (changed))
    anemo_options_set (options, "pair-graphs", "yes");

  AnemoRequest sides = { NULL, options, request->cancellable, groups, G_N_ELEMENTS (groups) };
  AnemoResult *result = anemo_analyse (&anemo_compare_view, &sides, error);
  if (result != NULL && !request->filter->fold && request->filter->graph == NULL
      && !chooses_part (&request->base) && anemo_filter_can_fold (request->base.runs->pdata[0]))
    anemo_result_add_note (result, "could-fold", "%s",
                           _ ("Numbered graphs are compared one by one. Fold them to see what "
                              "a task gained or lost in all of them together."));
  return result;
}

AnemoGateOutcome
anemo_compare_get_outcome (AnemoResult *comparison)
{
  if (!anemo_result_is_available (comparison))
    return ANEMO_GATE_NOTHING_SHARED;
  if (anemo_notices_find (anemo_result_get_notices (comparison), "gate-undecided") != NULL)
    return ANEMO_GATE_RECORDS_LOST;
  return anemo_table_get_n_rows (anemo_result_find_table (comparison, "gate")) > 0
             ? ANEMO_GATE_FAILED
             : ANEMO_GATE_PASSED;
}
