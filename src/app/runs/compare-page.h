/* Compares runs with a baseline, or two graphs or devices of the open profile. */
#pragma once

#include "app/runs/runs-page.h"

#define ANEMO_TYPE_COMPARE_PAGE (anemo_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (AnemoComparePage, anemo_compare_page, ANEMO, COMPARE_PAGE, AnemoRunsPage)

GtkWidget *anemo_compare_page_new (AnemoState *state, AnemoRunList *base, AnemoRunList *changed);
