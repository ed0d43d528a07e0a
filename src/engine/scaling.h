/* Fits how sized runs scale. */
#pragma once

#include "engine/sizes.h"

typedef struct
{
  const GArray *runs;          /* of AnemoSizedRun, unfiltered */
  const AnemoFilter *filter;   /* its steady field chooses the phase */
  AnemoOptions *options;       /* those of anemo_scaling_view; may be NULL */
  const AnemoNotices *notices; /* from reading the runs; may be NULL */
  GCancellable *cancellable;
} AnemoScalingRequest;

/* The scaling view's result, with the table "sizes" and a note on where they come from. The size to
 * predict may be written as anemo_size_parse () takes it. Fails for a wrong option or filter, and
 * for fewer than four sizes. */
AnemoResult *anemo_scale (const AnemoScalingRequest *request, GError **error);
