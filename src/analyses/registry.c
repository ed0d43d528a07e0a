#include "analyses/registry.h"

#include "analyses/views.h"

static const AnemoAnalysis *const views[] = {
  &anemo_overview_view,   //
  &anemo_findings_view,   //
  &anemo_iterations_view, //
  &anemo_timeline_view,   //
  &anemo_tasks_view,      //
  &anemo_memory_view,     //
  &anemo_power_view,      //
  &anemo_transfers_view,  //
  &anemo_breakdown_view,  //
  &anemo_graph_view,      //
  &anemo_task_view,       //
  &anemo_layers_view,     //
  &anemo_stats_view,      //
  &anemo_raw_view,        //
  NULL,
};

const AnemoAnalysis *const *
anemo_registry_list (void)
{
  return views;
}

const AnemoAnalysis *const *
anemo_registry_list_across_runs (void)
{
  static const AnemoAnalysis *const across_runs[] = { &anemo_compare_view, &anemo_scaling_view,
                                                      NULL };

  return across_runs;
}

const AnemoAnalysis *
anemo_registry_find (const char *id)
{
  for (guint i = 0; views[i] != NULL; i++)
    if (g_str_equal (views[i]->id, id))
      return views[i];
  return NULL;
}
