/* The zoom steps that keys and buttons share. */
#include "app/widgets/chart-view-private.h"

#define STEP 2.0

static void
zoom (AnemoChartView *self, double factor)
{
  AnemoViewport *viewport = anemo_chart_view_get_viewport (self);
  const AnemoMark *mark = anemo_chart_view_get_highlighted (self);

  if (viewport == NULL)
    return;

  cairo_rectangle_t around = mark != NULL ? mark->bounds : viewport->area;
  anemo_viewport_zoom (viewport, factor, around.x + around.width / 2);
  anemo_chart_view_viewport_changed (self);
}

void
anemo_chart_view_zoom_in (AnemoChartView *self)
{
  zoom (self, STEP);
}

void
anemo_chart_view_zoom_out (AnemoChartView *self)
{
  zoom (self, 1 / STEP);
}

void
anemo_chart_view_reset_zoom (AnemoChartView *self)
{
  AnemoViewport *viewport = anemo_chart_view_get_viewport (self);

  if (viewport == NULL)
    return;
  anemo_viewport_show (viewport, viewport->whole);
  anemo_chart_view_viewport_changed (self);
}
