/* Fitted models as tables and charts. The size to predict is NaN where none was asked for. */
#pragma once

#include "analyses/scaling/models.h"

typedef struct
{
  const AnemoScalingSeries *faster; /* from that size on */
  const AnemoScalingSeries *slower;
  double size;
  const char *verdict; /* "clear", "unsure" or "extrapolated" */
} AnemoCrossing;

/* An array of AnemoCrossing, for each pair of devices that do the same work. */
GArray *anemo_scaling_find_crossings (const AnemoScalingModels *models, double size);

/* "models", "parts", "predictions", "outlook", "crossings" and "points". */
void anemo_scaling_add_tables (AnemoResult *result, const AnemoScalingModels *models,
                               const GArray *crossings, double size);

/* The series' total beside the same work on other devices, and then its terms. */
void anemo_scaling_add_charts (AnemoResult *result, const AnemoScalingModels *models,
                               const AnemoScalingSeries *series, double size);

gboolean anemo_scaling_has_several_devices (const AnemoScalingModels *models);
/* Whether two series are the same graph of the same benchmark. */
gboolean anemo_series_do_same_work (const AnemoScalingSeries *a, const AnemoScalingSeries *b);
/* The size at which to say what will dominate: the one to predict, or else well past the largest.
 */
double anemo_series_look_ahead (const AnemoScalingSeries *self, double size);
