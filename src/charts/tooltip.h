/* The words of marks. */
#pragma once

#include "charts/data.h"
#include "charts/scene.h"

/* The mark of one of an item's values, with its share of the column and the item's details. */
int anemo_tooltip_add_value_mark (AnemoScene *scene, const AnemoChartData *data,
                                  const AnemoItem *item, guint position);
/* Gives a lazy mark its title, and the row's values and details. */
void anemo_tooltip_complete_mark (AnemoScene *scene, int mark, const AnemoChartData *data,
                                  guint row, const char *title);

/* A figure rounded and exact, or why it is missing. */
void anemo_tooltip_add_value (AnemoScene *scene, int mark, const char *label, AnemoValue value);
/* Adds nothing when either figure is missing or the whole is zero. */
void anemo_tooltip_add_share (AnemoScene *scene, int mark, const char *label, AnemoValue part,
                              AnemoValue whole);
void anemo_tooltip_add_details (AnemoScene *scene, int mark, const AnemoChartData *data,
                                const AnemoItem *item);

/* "2.0 s to 2.5 s", where x and x_end are times. */
char *anemo_tooltip_name_period (AnemoScene *scene, const AnemoChartData *data, guint row);

/* Formatted, or NULL where there is none. */
const char *anemo_tooltip_format_share (AnemoScene *scene, AnemoValue part, AnemoValue whole);
