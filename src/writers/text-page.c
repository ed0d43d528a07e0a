#include "writers/text-page.h"

#include "writers/printable.h"

#include <math.h>

/* Longer lines of prose are hard to follow. */
#define MAX_PARAGRAPH_WIDTH 100

char *
anemo_text_page_format (const AnemoTextPage *self, AnemoValue value)
{
  if (value.kind == ANEMO_VALUE_TEXT)
    return anemo_printable (value.text);
  return anemo_format (value, self->options->time_unit);
}

void
anemo_text_page_add (AnemoTextPage *self, const char *text)
{
  g_string_append (self->spool.text, text);
}

void
anemo_text_page_add_bold (AnemoTextPage *self, const char *text)
{
  if (self->options->bold && *text != '\0')
    g_string_append_printf (self->spool.text, "\033[1m%s\033[0m", text);
  else
    anemo_text_page_add (self, text);
}

void
anemo_text_page_repeat (AnemoTextPage *self, const char *piece, guint times)
{
  for (guint i = 0; i < times; i++)
    for (const char *byte = piece; *byte != '\0'; byte++)
      g_string_append_c (self->spool.text, *byte);
}

void
anemo_text_page_add_bar (AnemoTextPage *self, double fraction, guint width)
{
  static const char *const partial[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
  guint eighths = 0;

  /* A small share must not look like none. */
  if (fraction > 0)
    eighths = (guint)fmax (1, round (fmin (fraction, 1) * width * 8));
  anemo_text_page_repeat (self, "█", eighths / 8);
  anemo_text_page_add (self, partial[eighths % 8]);
  anemo_text_page_repeat (self, " ", width - (eighths + 7) / 8);
}

void
anemo_text_page_end_line (AnemoTextPage *self)
{
  GString *text = self->spool.text;
  gsize length = text->len;

  while (length > 0 && text->str[length - 1] == ' ')
    length--;
  g_string_truncate (text, length);
  g_string_append_c (text, '\n');
}

void
anemo_text_page_add_heading (AnemoTextPage *self, const char *text)
{
  g_autofree char *safe = anemo_printable (text);

  anemo_text_page_add_bold (self, safe);
  anemo_text_page_end_line (self);
}

void
anemo_text_page_add_paragraph (AnemoTextPage *self, const char *marker, const char *text)
{
  guint indent = anemo_display_width (marker);
  guint width = MIN (self->options->terminal_width, MAX_PARAGRAPH_WIDTH);
  g_autofree char *safe = anemo_printable (text);
  g_auto (GStrv) lines = anemo_wrap (safe, width > indent ? width - indent : G_MAXUINT);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      if (i == 0)
        anemo_text_page_add (self, marker);
      else
        anemo_text_page_repeat (self, " ", indent);
      anemo_text_page_add (self, lines[i]);
      anemo_text_page_end_line (self);
    }
}
