/* The short tables of the view "layers", and its chart. */
#pragma once

#include "analyses/io/layer-options.h"
#include "analyses/io/true-overlap.h"

/* A row for each layer that has events, from a summary for every layer. The true overlaps may be
 * NULL. */
AnemoTable *anemo_add_layer_table (AnemoResult *result, const char *name, const char *title,
                                   const AnemoLayering *layering,
                                   const AnemoLayerSummary *summaries,
                                   const AnemoTrueOverlap *overlaps);
void anemo_add_io_totals (AnemoResult *result, const AnemoLayering *layering);
void anemo_add_size_bin_table (AnemoResult *result, const AnemoLayering *layering);
void anemo_add_unlayered_table (AnemoResult *result, const AnemoLayering *layering);
void anemo_add_layer_sunburst (AnemoResult *result, const AnemoLayering *layering,
                               const AnemoLayerSummary *summaries);
void anemo_note_ignored_events (AnemoResult *result, const AnemoLayering *layering);

/* A layer's colour, the same in every table and chart. */
AnemoKey anemo_layer_key (const AnemoPreset *preset, guint32 layer);
/* Missing where no time was measured. */
AnemoValue anemo_per_second (AnemoQuantity quantity, gint64 amount, gint64 time_ns);
/* "0_4kib", "4kib_16kib" and so on, for a bin above 0. */
const char *anemo_size_bin_get_name (guint32 bin);
/* For people: "up to 4 KiB". */
char *anemo_size_bin_dup_label (guint32 bin);
