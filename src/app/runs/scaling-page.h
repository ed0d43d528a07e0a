/* Fits how time grows with the size of a problem, from runs whose sizes the user can correct. */
#pragma once

#include "app/runs/runs-page.h"

#define ANEMO_TYPE_SCALING_PAGE (anemo_scaling_page_get_type ())
G_DECLARE_FINAL_TYPE (AnemoScalingPage, anemo_scaling_page, ANEMO, SCALING_PAGE, AnemoRunsPage)

GtkWidget *anemo_scaling_page_new (AnemoState *state, AnemoRunList *list);
