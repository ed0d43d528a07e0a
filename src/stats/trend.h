/* Whether a series rises or falls steadily. */
#pragma once

#include <glib.h>

typedef struct
{
  double start; /* the fitted line at the first value */
  double end;   /* and at the last */
  double tau;   /* Kendall's rank correlation with position, from -1 to 1 */
} AnemoTrend;

/* A Theil-Sen line through the medians of a few dozen blocks. It needs two values or more. */
AnemoTrend anemo_find_trend (const double *values, gsize count);
