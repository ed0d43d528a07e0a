/* Decides which of a table's columns appear in text, and how wide. */
#pragma once

#include "writers/text-page.h"

#define ANEMO_TEXT_GAP 2

typedef enum
{
  ANEMO_TEXT_ROLE_NAME, /* stands before the figures, and says which row this is */
  ANEMO_TEXT_ROLE_FIGURE,
  ANEMO_TEXT_ROLE_DETAIL, /* text after the figures */
} AnemoTextRole;

typedef struct
{
  guint position; /* in the table */
  char *title;
  gboolean is_text;
  guint width;
  gboolean shortened; /* some cells are wider */
  guint bar_width;    /* of a bar after each cell; 0 for none */
  const char *shared; /* the text of all its rows, if they agree */

  /*< private >*/
  AnemoTextRole role;
  gboolean varies;
  guint least_width;
} AnemoTextColumn;

/* Arrays of AnemoTextColumn. Only a terminal that is too narrow moves columns out of the first. */
typedef struct
{
  GArray *shown;
  GArray *shared;  /* to be stated once */
  GArray *omitted; /* details, for lack of room */
  guint rest;      /* the position of the first figure that needs another block; 0 if none does */
} AnemoTextColumns;

/* The block of the rows' names and the columns from that position on. A list has no header and is
 * indented by a gap. */
AnemoTextColumns anemo_text_columns_fit (const AnemoTextPage *page, AnemoTable *table, guint first,
                                         gboolean is_list);
void anemo_text_columns_clear (AnemoTextColumns *self);

static inline AnemoTextColumn *
anemo_text_column_at (GArray *columns, guint position)
{
  return &g_array_index (columns, AnemoTextColumn, position);
}

/* In a tree, the first column is indented by the row's depth. */
char *anemo_text_cell_format (const AnemoTextPage *page, AnemoTable *table, guint row,
                              guint position);
