/* What a request asks of the layers of an I/O trace. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/io/layering.h"

#define ANEMO_N_VIEW_TYPES 3
/* The one table that needs every event, as true overlap does. */
#define ANEMO_EVENT_TABLE "events"

typedef struct
{
  AnemoPreset *preset;
  gint64 granularity_ns;
  AnemoGrouping by;       /* every key in the list */
  AnemoGrouping first_by; /* the one that gives the layers' times */
  guint32 layer;          /* the only one to list in the detailed tables, or ANEMO_NONE */
  gboolean true_overlap;
} AnemoLayerOptions;

extern const AnemoOption anemo_layer_options[];

/* It needs no profile, so a front end can learn how to load one. */
gboolean anemo_layer_options_read (AnemoLayerOptions *self, const AnemoRequest *request,
                                   GError **error);
void anemo_layer_options_clear (AnemoLayerOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnemoLayerOptions, anemo_layer_options_clear)

/* For AnemoAnalysis: a tally will do, unless true overlap or the events are asked for. */
gint64 anemo_layer_options_choose_tally (AnemoOptions *options, const char *table, GError **error);

/* "time_range", "proc_name" or "file_name", for one key. */
const char *anemo_grouping_get_name (AnemoGrouping by);

/* Whether the trace has events other than I/O that the preset "dlio" has layers for. */
gboolean anemo_trace_suits_dlio (const AnemoTrace *trace);
