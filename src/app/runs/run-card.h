/* A list of runs as a card: rows that can be removed, buttons to add more, and how reading goes. */
#pragma once

#include "app/runs/run-list.h"

#include <adwaita.h>

#define ANEMO_TYPE_RUN_CARD (anemo_run_card_get_type ())
G_DECLARE_FINAL_TYPE (AnemoRunCard, anemo_run_card, ANEMO, RUN_CARD, GtkBox)

/* Puts what the page has to say of a run into its row, between the name and the button. */
typedef void (*AnemoRunRowFunc) (GtkBox *row, AnemoProfile *run, gpointer data);

/* The id is the parameter of the window's actions for adding runs. */
GtkWidget *anemo_run_card_new (AnemoRunList *list, const char *id, const char *title,
                               AnemoRunRowFunc fill_row, gpointer data);
