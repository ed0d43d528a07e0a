#include "writers/text-table.h"

#include "writers/printable.h"

#include <glib/gi18n-lib.h>

#define GAP 2
#define BAR_WIDTH 20
#define MIN_BAR_WIDTH 6
/* A narrow terminal shortens no name below this. */
#define MIN_NAME_WIDTH 12
/* One enormous name is not worth padding every row for. */
#define MAX_COLUMN_WIDTH 200
/* A longer table is measured by a sample, so that its first rows appear at once. */
#define MAX_MEASURED_ROWS 10000
#define MAX_FOOTNOTES 20

typedef struct
{
  guint position; /* in the table */
  char *title;
  gboolean is_text;
  guint width;
  guint title_width; /* of its longest word */
  gboolean shortened;
  guint bar_width;
} Column;

typedef struct
{
  const char *reason;
  GPtrArray *titles; /* of the columns that have such a gap */
} Footnote;

typedef struct
{
  AnemoTextPage *page;
  AnemoTable *table;
  gboolean is_list;
  Column *columns;
  guint n_columns;
  Footnote footnotes[MAX_FOOTNOTES];
  guint n_footnotes;
} Layout;

static void
choose_columns (Layout *self)
{
  self->columns = g_new0 (Column, anemo_table_get_n_columns (self->table));
  for (guint i = 0; i < anemo_table_get_n_columns (self->table); i++)
    {
      const AnemoColumn *source = anemo_table_get_column (self->table, i);

      if (!source->for_scripts)
        self->columns[self->n_columns++] = (Column){
          .position = i,
          .title = anemo_printable (source->title),
          .is_text = source->quantity == ANEMO_QUANTITY_TEXT,
        };
    }
}

static void
measure_row (Layout *self, guint row)
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      Column *column = &self->columns[i];
      g_autofree char *cell = anemo_text_page_format (
          self->page, anemo_table_get_value (self->table, row, column->position));
      guint width = anemo_display_width (cell);

      column->width = MAX (column->width, MIN (width, MAX_COLUMN_WIDTH));
    }
}

static void
measure_cells (Layout *self)
{
  guint64 n_rows = anemo_table_get_n_rows (self->table);
  guint n_first = n_rows <= MAX_MEASURED_ROWS ? (guint)n_rows : MAX_MEASURED_ROWS / 2;

  for (guint row = 0; row < n_first; row++)
    measure_row (self, row);
  for (guint i = 1; n_first < n_rows && i <= n_first; i++)
    measure_row (self, (guint)(n_rows * i / n_first - 1));
}

static guint
total_width (const Layout *self)
{
  guint width = 0;

  for (guint i = 0; i < self->n_columns; i++)
    width += (i > 0 ? GAP : 0) + self->columns[i].width;
  return width;
}

static guint
widest_line (const char *title, guint width)
{
  g_auto (GStrv) lines = anemo_wrap (title, width);
  guint widest = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      guint line_width = anemo_display_width (lines[i]);
      widest = MAX (widest, line_width);
    }
  return widest;
}

/* Titles take one line if all of them then fit in the room, and are wrapped otherwise. */
static void
make_room_for_titles (Layout *self, guint room)
{
  guint unwrapped = total_width (self);

  for (guint i = 0; i < self->n_columns; i++)
    {
      guint width = anemo_display_width (self->columns[i].title);
      unwrapped += width - MIN (width, self->columns[i].width);
    }
  for (guint i = 0; i < self->n_columns; i++)
    {
      Column *column = &self->columns[i];
      guint needed = widest_line (column->title, unwrapped <= room ? G_MAXUINT : column->width);

      column->title_width = widest_line (column->title, 0);
      column->width = MAX (column->width, needed);
    }
}

static guint
spare_width (const Column *column)
{
  guint least = MAX (MIN_NAME_WIDTH, column->title_width);

  return column->is_text && column->width > least ? column->width - least : 0;
}

/* Takes from the widest names first. Where that cannot make the table fit, they stay whole. */
static void
shorten_names (Layout *self, guint room)
{
  guint least = total_width (self);

  for (guint i = 0; i < self->n_columns; i++)
    least -= spare_width (&self->columns[i]);
  while (least <= room && total_width (self) > room)
    {
      Column *widest = self->columns;

      for (guint i = 1; i < self->n_columns; i++)
        if (spare_width (&self->columns[i]) > spare_width (widest))
          widest = &self->columns[i];
      widest->width--;
      widest->shortened = TRUE;
    }
}

static void
place_bar (Layout *self, guint room)
{
  guint used = total_width (self) + 1;

  if (room < used + MIN_BAR_WIDTH)
    return;
  for (guint i = 0; i < self->n_columns; i++)
    if (anemo_table_get_column (self->table, self->columns[i].position)->quantity
        == ANEMO_QUANTITY_SHARE)
      {
        self->columns[i].bar_width = MIN (BAR_WIDTH, room - used);
        return;
      }
}

static void
lay_out (Layout *self)
{
  guint terminal_width = self->page->options->terminal_width;
  guint room = terminal_width > 0 ? terminal_width : G_MAXUINT;

  choose_columns (self);
  measure_cells (self);
  if (self->is_list)
    room -= MIN (room, GAP);
  else
    make_room_for_titles (self, room);
  shorten_names (self, room);
  if (self->is_list || (terminal_width > 0 && anemo_table_get_n_rows (self->table) > 1))
    place_bar (self, room);
}

static void
add_cell (Layout *self, const Column *column, const char *text, gboolean bold)
{
  guint width = anemo_display_width (text);
  guint padding = column->width - MIN (width, column->width);

  anemo_text_page_repeat (self->page, " ", column->is_text ? 0 : padding);
  (bold ? anemo_text_page_add_bold : anemo_text_page_add) (self->page, text);
  anemo_text_page_repeat (self->page, " ", column->is_text ? padding : 0);
}

static guint
width_after (const Column *column)
{
  return GAP + (column->bar_width > 0 ? 1 + column->bar_width : 0);
}

/* Wrapped titles stand on the rule. */
static void
write_header (Layout *self)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func ((GDestroyNotify)g_strfreev);
  guint height = 0;

  for (guint i = 0; i < self->n_columns; i++)
    {
      g_ptr_array_add (titles, anemo_wrap (self->columns[i].title, self->columns[i].width));
      height = MAX (height, g_strv_length (titles->pdata[i]));
    }
  for (guint left = height; left > 0; left--)
    {
      for (guint i = 0; i < self->n_columns; i++)
        {
          GStrv lines = titles->pdata[i];
          guint n_lines = g_strv_length (lines);

          add_cell (self, &self->columns[i], left <= n_lines ? lines[n_lines - left] : "", TRUE);
          anemo_text_page_repeat (self->page, " ", width_after (&self->columns[i]));
        }
      anemo_text_page_end_line (self->page);
    }
  for (guint i = 0; i < self->n_columns; i++)
    {
      const Column *column = &self->columns[i];

      anemo_text_page_repeat (self->page, "─", column->width + width_after (column) - GAP);
      anemo_text_page_repeat (self->page, " ", GAP);
    }
  anemo_text_page_end_line (self->page);
}

static void
note_gap (Layout *self, char *title, const char *reason)
{
  guint i = 0;

  while (i < self->n_footnotes && !g_str_equal (self->footnotes[i].reason, reason))
    i++;
  if (i == MAX_FOOTNOTES)
    return;
  if (i == self->n_footnotes)
    self->footnotes[self->n_footnotes++] =
        (Footnote){ reason, g_ptr_array_new_null_terminated (0, NULL, TRUE) };
  if (!g_ptr_array_find (self->footnotes[i].titles, title, NULL))
    g_ptr_array_add (self->footnotes[i].titles, title);
}

static void
write_value (Layout *self, Column *column, AnemoValue value)
{
  g_autofree char *cell = anemo_text_page_format (self->page, value);
  g_autofree char *shortened = column->shortened ? anemo_ellipsize (cell, column->width) : NULL;

  add_cell (self, column, shortened != NULL ? shortened : cell, FALSE);
  if (column->bar_width > 0)
    {
      anemo_text_page_add (self->page, " ");
      anemo_text_page_add_bar (self->page, anemo_value_to_double (value), column->bar_width);
    }
  anemo_text_page_repeat (self->page, " ", GAP);
}

static void
write_row (Layout *self, guint row)
{
  anemo_text_page_repeat (self->page, " ", self->is_list ? GAP : 0);
  for (guint i = 0; i < self->n_columns; i++)
    {
      Column *column = &self->columns[i];
      AnemoValue value = anemo_table_get_value (self->table, row, column->position);

      write_value (self, column, value);
      if (value.kind == ANEMO_VALUE_MISSING && value.reason != NULL)
        note_gap (self, column->title, value.reason);
    }
  anemo_text_page_end_line (self->page);
}

static void
write_footnotes (Layout *self)
{
  if (self->n_footnotes > 0)
    anemo_text_page_end_line (self->page);
  for (guint i = 0; i < self->n_footnotes; i++)
    {
      const Footnote *footnote = &self->footnotes[i];
      g_autofree char *titles = g_strjoinv (", ", (GStrv)footnote->titles->pdata);
      /* Translators: the titles of some columns, and why they have empty cells. */
      g_autofree char *text = g_strdup_printf (C_ ("footnote", "%s: %s"), titles, footnote->reason);

      anemo_text_page_add_paragraph (self->page, "— ", text);
    }
}

static void
write_layout (Layout *self)
{
  guint n_rows = anemo_table_get_n_rows (self->table);

  lay_out (self);
  if (!self->is_list)
    write_header (self);
  for (guint row = 0; row < n_rows && anemo_spool_drain (&self->page->spool); row++)
    write_row (self, row);
  write_footnotes (self);

  for (guint i = 0; i < self->n_footnotes; i++)
    g_ptr_array_unref (self->footnotes[i].titles);
  for (guint i = 0; i < self->n_columns; i++)
    g_free (self->columns[i].title);
  g_free (self->columns);
}

void
anemo_text_table_write (AnemoTextPage *page, AnemoTable *table)
{
  write_layout (&(Layout){ page, table, .is_list = FALSE });
}

void
anemo_text_table_write_list (AnemoTextPage *page, AnemoTable *table)
{
  write_layout (&(Layout){ page, table, .is_list = TRUE });
}
