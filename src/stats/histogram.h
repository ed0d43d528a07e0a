/* Equal bins with round edges. */
#pragma once

#include <glib.h>

typedef struct
{
  double start;
  double width;
  guint count;
} AnemoBins;

/* Bins that cover the values, of which there is at least one: more for more values. */
AnemoBins anemo_bins_choose (const double *values, gsize count);

/* How many values fall in each bin. Those outside all bins count in the nearest. */
gint64 *anemo_bins_count (const AnemoBins *self, const double *values, gsize count);
