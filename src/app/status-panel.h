/* What was read, and what was skipped and why: a summary that opens into the details. */
#pragma once

#include "model/profile.h"

#include <adwaita.h>

#define ANEMO_TYPE_STATUS_PANEL (anemo_status_panel_get_type ())
G_DECLARE_FINAL_TYPE (AnemoStatusPanel, anemo_status_panel, ANEMO, STATUS_PANEL, AdwBin)

void anemo_status_panel_set_profile (AnemoStatusPanel *self, AnemoProfile *profile);
