/* The columns of a GtkColumnView over a table model: their cells, titles, widths and sorting. */
#pragma once

#include "app/widgets/table-model.h"

/* Adds a column for each one that the model's table shows to people. */
void anemo_table_columns_add (GtkColumnView *view, AnemoTableModel *model, gboolean sortable);

/* Widens the columns to their titles and a sample of their rows, and narrows them if asked. */
void anemo_table_columns_fit (GtkColumnView *view, gboolean may_narrow);

/* As a click on the column's title does. */
void anemo_table_columns_sort (GtkColumnView *view, GtkColumnViewColumn *column);

/* The hidden columns, by their place in the table. Unref it. */
GtkBitset *anemo_table_columns_list_hidden (GtkColumnView *view);
guint anemo_table_columns_count_hidden (GtkColumnView *view);

/* Whether the columns made for one table suit another. */
gboolean anemo_table_columns_match (AnemoTable *a, AnemoTable *b);
