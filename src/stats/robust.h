/* Centre and spread that a few wild values do not move. */
#pragma once

#include <glib.h>

typedef struct
{
  double median;
  double lower_quartile;
  double upper_quartile;
  double sigma; /* from the median absolute deviation; the standard deviation of normal noise */
} AnemoSpread;

/* Leaves the values as they are. Of many thousands it looks at an even sample. NaN for none. */
AnemoSpread anemo_spread (const double *values, gsize count);

/* The exact median, leaving the values as they are. */
double anemo_median_of (const double *values, gsize count);

/* The logarithms of times, with anything below 1 taken as 1. */
double *anemo_logarithms (const double *values, gsize count);
