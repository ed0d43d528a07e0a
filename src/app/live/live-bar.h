/* The strip above a profile that is live: its state, source and records, Pause and Stop. */
#pragma once

#include "app/live/session.h"

#define ANEMO_TYPE_LIVE_BAR (anemo_live_bar_get_type ())
G_DECLARE_FINAL_TYPE (AnemoLiveBar, anemo_live_bar, ANEMO, LIVE_BAR, GtkBox)

/* NULL hides the bar. */
void anemo_live_bar_show (AnemoLiveBar *self, const AnemoSessionStatus *status);
