/* Runs every view of a profile for a report. */
#pragma once

#include "analyses/analysis.h"
#include "engine/compare.h"
#include "engine/filter.h"
#include "engine/scaling.h"
#include "writers/report.h"

typedef struct
{
  AnemoProfile *profile;     /* filtered */
  const AnemoFilter *filter; /* the one that was applied */
  GHashTable *options;       /* from a view's id to its AnemoOptions; may be NULL */
  AnemoTimeUnit time_unit;
  GCancellable *cancellable;
} AnemoReportRequest;

/* Findings come first. Options that do not suit the profile give way to the defaults, so it fails
 * only when cancelled. */
AnemoReport *anemo_compose_report (const AnemoReportRequest *request, GError **error);

/* Compares, and makes a report whose one section holds the result. It fails as anemo_compare ()
 * does. */
AnemoReport *anemo_compose_comparison_report (const AnemoCompareRequest *request,
                                              AnemoTimeUnit time_unit, GError **error);
/* Likewise for anemo_scale (). */
AnemoReport *anemo_compose_scaling_report (const AnemoScalingRequest *request,
                                           AnemoTimeUnit time_unit, GError **error);
