/* The line under a chart that zooms: a hint on its gestures, and buttons for the zoom. */
#pragma once

#include "app/widgets/chart-view.h"

/* It hides while the view's chart has no viewport. */
GtkWidget *anemo_zoom_bar_new (AnemoChartView *view);
