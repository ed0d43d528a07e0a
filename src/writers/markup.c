#include "writers/markup.h"

#include "writers/printable.h"

#include <string.h>

#define MAX_TEXT_WIDTH 2000

void
anemo_markup_add_text (GString *out, const char *text)
{
  g_autofree char *printable = anemo_printable (text);
  g_autofree char *bounded = anemo_ellipsize (printable, MAX_TEXT_WIDTH);
  g_autoptr (GString) allowed = g_string_new (bounded);

  /* XML has no way to hold these two. */
  g_string_replace (allowed, "\xef\xbf\xbe", "\\ufffe", 0);
  g_string_replace (allowed, "\xef\xbf\xbf", "\\uffff", 0);

  g_autofree char *escaped = g_markup_escape_text (allowed->str, -1);
  g_string_append (out, escaped);
}

void
anemo_markup_add_element (GString *out, const char *tag, const char *text)
{
  if (text == NULL || *text == '\0')
    return;
  g_string_append_printf (out, "<%s>", tag);
  anemo_markup_add_text (out, text);
  g_string_append_printf (out, "</%.*s>", (int)strcspn (tag, " "), tag);
}

void
anemo_markup_take_element (GString *out, const char *tag, char *text)
{
  anemo_markup_add_element (out, tag, text);
  g_free (text);
}
