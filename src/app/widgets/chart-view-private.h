/* What the files of the chart widget share. */
#pragma once

#include "app/widgets/chart-view.h"

/* chart-view.c */
/* Draws anew after the viewport has moved. */
void anemo_chart_view_viewport_changed (AnemoChartView *self);
/* Highlights the mark at the position, or the nearest, and shows its tooltip. */
void anemo_chart_view_move_to_mark (AnemoChartView *self, int position);
void anemo_chart_view_activate_highlighted (AnemoChartView *self);
void anemo_chart_view_clear_highlight (AnemoChartView *self);
int anemo_chart_view_get_highlighted_position (AnemoChartView *self);
AnemoChart *anemo_chart_view_get_chart (AnemoChartView *self);

/* chart-zoom.c */
/* Draws a timeline anew after it has chosen an event or other lanes, and scrolls to that event. */
void anemo_chart_view_follow_choice (AnemoChartView *self);
gboolean anemo_chart_view_shows_trace (AnemoChartView *self);
gboolean anemo_chart_view_is_over_time (AnemoChartView *self);

/* chart-keys.c */
GtkEventController *anemo_chart_keys_new (AnemoChartView *view);
/* Highlights the mark so many places on, as the arrow keys do. */
void anemo_chart_view_step (AnemoChartView *self, int places);

/* chart-gestures.c: zooming, panning and selecting a range, for charts that have a viewport. */
typedef struct AnemoChartGestures AnemoChartGestures;

/* Adds its controllers to the view. Free it with g_free () once they are gone. */
AnemoChartGestures *anemo_chart_gestures_new (AnemoChartView *view);
/* Whether a drag or a pinch is under way. */
gboolean anemo_chart_gestures_are_busy (AnemoChartGestures *self);
/* Paints the range that is being selected, if any. */
void anemo_chart_gestures_paint (AnemoChartGestures *self, cairo_t *cr);
