/* A chart as pixels. */
#pragma once

#include "charts/chart.h"

/* The chart as it is laid out now, on paper and under its title, at twice its size. */
cairo_surface_t *anemo_chart_picture_new (AnemoChart *chart, const char *title,
                                          cairo_format_t format);
