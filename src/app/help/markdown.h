/* Reads as much of Markdown as the manual uses. */
#pragma once

#include <glib.h>

typedef enum
{
  ANEMO_BLOCK_HEADING,
  ANEMO_BLOCK_PARAGRAPH,
  ANEMO_BLOCK_ITEM,
  ANEMO_BLOCK_CODE,
  ANEMO_BLOCK_TABLE,
} AnemoBlockKind;

typedef struct
{
  AnemoBlockKind kind;
  guint level;   /* of a heading, from 1 */
  char *marker;  /* of an item: a bullet or its number */
  GString *text; /* on one line, except for code and for a table, which has a line per row */
} AnemoBlock;

/* Of AnemoBlock. */
GPtrArray *anemo_markdown_parse (const char *text);
GStrv anemo_markdown_split_row (const char *row);
/* A block's or a cell's text as the markup of a GtkLabel. */
char *anemo_markdown_to_markup (const char *text);
/* The name by which links refer to a heading. */
char *anemo_markdown_make_anchor (const char *heading);
