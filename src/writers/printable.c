#include "writers/printable.h"

#include <string.h>

gboolean
anemo_is_control (gunichar character)
{
  return character < 0x20 || (character >= 0x7f && character <= 0x9f)
         || (character >= 0x2028 && character <= 0x202e)
         || (character >= 0x2066 && character <= 0x2069) || character == 0x061c
         || character == 0x200e || character == 0x200f;
}

static void
append_spelled_out (GString *text, gunichar character)
{
  if (character == '\n')
    g_string_append (text, "\\n");
  else if (character == '\t')
    g_string_append (text, "\\t");
  else
    g_string_append_printf (text, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
}

char *
anemo_printable (const char *text)
{
  const char *next = text;

  while (g_ascii_isprint (*next))
    next++;
  if (*next == '\0')
    return g_strdup (text);

  GString *safe = g_string_new_len (text, next - text);
  while (*next != '\0')
    {
      gunichar character = g_utf8_get_char_validated (next, -1);

      if (!g_unichar_validate (character))
        {
          g_string_append_printf (safe, "\\x%02x", (guchar)*next++);
          continue;
        }
      if (anemo_is_control (character))
        append_spelled_out (safe, character);
      else
        g_string_append_unichar (safe, character);
      next = g_utf8_next_char (next);
    }
  return g_string_free (safe, FALSE);
}

static guint
width_at (const char *text)
{
  if ((guchar)*text < 0x80)
    return 1;

  gunichar character = g_utf8_get_char (text);
  if (g_unichar_iszerowidth (character))
    return 0;
  return g_unichar_iswide (character) ? 2 : 1;
}

guint
anemo_display_width (const char *text)
{
  guint width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    width += width_at (text);
  return width;
}

char *
anemo_ellipsize (const char *text, guint width)
{
  guint left = anemo_display_width (text);
  const char *head_end = text;
  guint used = 1;

  if (left <= width)
    return g_strdup (text);
  for (; used + width_at (head_end) <= (width + 1) / 2; head_end = g_utf8_next_char (head_end))
    used += width_at (head_end);

  const char *tail = head_end;
  for (left -= used - 1; *tail != '\0' && (used + left > width || width_at (tail) == 0);
       tail = g_utf8_next_char (tail))
    left -= width_at (tail);
  return g_strdup_printf ("%.*s…%s", (int)(head_end - text), text, tail);
}

GStrv
anemo_wrap (const char *text, guint width)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  g_autoptr (GString) line = g_string_new (NULL);
  guint used = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      guint word_width = anemo_display_width (words[i]);

      if (used > 0 && used + 1 + word_width > width)
        {
          g_strv_builder_add (lines, line->str);
          g_string_truncate (line, 0);
          used = 0;
        }
      else if (i > 0)
        {
          g_string_append_c (line, ' ');
          used++;
        }
      g_string_append (line, words[i]);
      used += word_width;
    }
  g_strv_builder_add (lines, line->str);
  return g_strv_builder_end (lines);
}
