/* The rows of a table model under their titles, with selection, copy and a context menu. A short
 * table takes the height that it needs, and a long one scrolls. It is one stop for Tab. It emits
 * "key-activated", and "columns-changed" when one is hidden or shown. */
#pragma once

#include "app/widgets/table-model.h"

/* A table of more rows than this is long. */
#define ANEMO_SHORT_TABLE_ROWS 20

#define ANEMO_TYPE_TABLE_VIEW (anemo_table_view_get_type ())
G_DECLARE_FINAL_TYPE (AnemoTableView, anemo_table_view, ANEMO, TABLE_VIEW, GtkWidget)

/* A preview does not sort, and a single click activates its rows. */
GtkWidget *anemo_table_view_new (AnemoTableModel *model, gboolean preview);
AnemoTableModel *anemo_table_view_get_model (AnemoTableView *self);
GtkColumnView *anemo_table_view_get_columns (AnemoTableView *self);
