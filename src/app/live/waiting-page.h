/* What a session shows before its first record, and when it has ended without one. */
#pragma once

#include "app/live/session.h"

#include <adwaita.h>

#define ANEMO_TYPE_WAITING_PAGE (anemo_waiting_page_get_type ())
G_DECLARE_FINAL_TYPE (AnemoWaitingPage, anemo_waiting_page, ANEMO, WAITING_PAGE, AdwBin)

void anemo_waiting_page_show (AnemoWaitingPage *self, const AnemoSessionStatus *status);
