/* A chart as a widget, as tall as its width asks for, that answers to the pointer and the keyboard.
 * It emits "key-activated" for a click that the chart does not use itself, and
 * "viewport-changed" after a zoom, a pan or a new spec. A range that the user selects goes to the
 * action "win.filter-records", as its first and last record. */
#pragma once

#include "charts/chart.h"

#include <gtk/gtk.h>

#define ANEMO_TYPE_CHART_VIEW (anemo_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (AnemoChartView, anemo_chart_view, ANEMO, CHART_VIEW, GtkWidget)

GtkWidget *anemo_chart_view_new (gboolean compact);

/* Takes the spec's chart over. One of the same name as the last keeps its zoom where it can. */
void anemo_chart_view_set_chart (AnemoChartView *self, const AnemoChartSpec *spec,
                                 AnemoChart *chart);
void anemo_chart_view_set_time_unit (AnemoChartView *self, AnemoTimeUnit time_unit);

/* The font is the widget's, and lasts until its style changes. */
AnemoChartStyle anemo_chart_view_get_style (AnemoChartView *self);
/* Laid out as it is on the screen. */
AnemoChart *anemo_chart_view_get_shown_chart (AnemoChartView *self);
/* The mark under the pointer or chosen by keyboard, or NULL. */
const AnemoMark *anemo_chart_view_get_highlighted (AnemoChartView *self);

/* NULL unless the chart zooms and pans. */
AnemoViewport *anemo_chart_view_get_viewport (AnemoChartView *self);
/* Around the highlighted mark, or else the middle. */
void anemo_chart_view_zoom_in (AnemoChartView *self);
void anemo_chart_view_zoom_out (AnemoChartView *self);
void anemo_chart_view_reset_zoom (AnemoChartView *self);
