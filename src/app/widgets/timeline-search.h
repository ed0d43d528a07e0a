/* The search entry of a timeline, with its count and its buttons for the next and the previous
 * match. It also gives the chart the keys that only a timeline has. */
#pragma once

#include "app/widgets/chart-view.h"

#define ANEMO_TYPE_TIMELINE_SEARCH (anemo_timeline_search_get_type ())
G_DECLARE_FINAL_TYPE (AnemoTimelineSearch, anemo_timeline_search, ANEMO, TIMELINE_SEARCH, GtkBox)

GtkWidget *anemo_timeline_search_new (AnemoChartView *view);
/* Call it when the view has got another spec. */
void anemo_timeline_search_repeat (AnemoTimelineSearch *self);
