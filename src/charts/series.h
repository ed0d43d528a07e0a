/* A plot's rows as plain arrays, and their reduction to columns of pixels. */
#pragma once

#include "charts/data.h"
#include "charts/viewport.h"

typedef enum
{
  ANEMO_POINT_USUAL,
  ANEMO_POINT_APART, /* as in a warm-up */
  ANEMO_POINT_OUTLIER,
  ANEMO_N_POINT_KINDS
} AnemoPointKind;

typedef struct
{
  guint count;
  double *x, *y; /* y is NaN where it is missing */
  guint8 *kinds;
  AnemoColor colors[ANEMO_N_POINT_KINDS];
  AnemoViewport viewport;
} AnemoSeries;

AnemoSeries *anemo_series_new (const AnemoChartData *data);
void anemo_series_free (AnemoSeries *self);

/* Without any value, low is above high. */
typedef struct
{
  double low, high;
  guint highest; /* the row */
} AnemoExtent;

/* The rows from first to before end. */
typedef struct
{
  guint first, end;
  AnemoExtent of_kind[ANEMO_N_POINT_KINDS];
  AnemoExtent all;
} AnemoStretch;

AnemoStretch anemo_series_summarise (const AnemoSeries *self, AnemoInterval interval);

/* An AnemoStretch for each of the viewport's columns of pixels that has a value. */
GArray *anemo_series_reduce (const AnemoSeries *self);
