/* One value of a table model. It draws itself, and lays its text out only when it is in sight: a
 * column view keeps thousands of cells. */
#pragma once

#include "app/widgets/table-model.h"

#define ANEMO_TABLE_CELL_PADDING 10 /* the same as titles have in widgets.css */

typedef enum
{
  ANEMO_CELL_PLAIN,
  ANEMO_CELL_DOT,     /* in the colour of the row's key, before the text */
  ANEMO_CELL_BAR,     /* as long as the share, behind the text */
  ANEMO_CELL_VERDICT, /* its sign, before the text */
} AnemoCellStyle;

#define ANEMO_TYPE_TABLE_CELL (anemo_table_cell_get_type ())
G_DECLARE_FINAL_TYPE (AnemoTableCell, anemo_table_cell, ANEMO, TABLE_CELL, GtkWidget)

GtkWidget *anemo_table_cell_new (AnemoTableModel *model, guint column, AnemoCellStyle style);
void anemo_table_cell_set_position (AnemoTableCell *self, guint position);
guint anemo_table_cell_get_position (AnemoTableCell *self);
const char *anemo_table_cell_get_text (AnemoTableCell *self);

/* The width that cells need for a sample of the column's rows, in the widget's font. */
int anemo_table_cell_measure_column (GtkWidget *widget, AnemoTableModel *model, guint column,
                                     AnemoCellStyle style);
