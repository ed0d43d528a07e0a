/* Rows of a table as tab-separated text, for pasting into a spreadsheet. */
#pragma once

#include "app/widgets/table-model.h"

/* A line of titles, which carry the units, then a line for each of the rows (each a guint). Figures
 * keep their digits and take the locale's decimal point, as a spreadsheet expects; text can neither
 * become a formula nor break out of its cell. The hidden columns, which may be NULL, are left out.
 */
char *anemo_table_rows_to_text (AnemoTable *table, GArray *rows, const GtkBitset *hidden,
                                AnemoTimeUnit time_unit);

/* Puts the selected rows on the widget's clipboard, from a worker. */
void anemo_table_copy_selection (GtkWidget *widget, AnemoTableModel *model, GtkBitset *hidden);
