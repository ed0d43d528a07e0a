#include "readers/line-prefix.h"

#include <string.h>

#define DIGITS "0123456789"

static const char *
skip_digits (const char *p, const char *end)
{
  while (p < end && g_ascii_isdigit (*p))
    p++;
  return p;
}

static gboolean
starts_with_time_unit (const char *p, const char *end)
{
  if (p < end && (*p == 'm' || *p == 'u' || *p == 'n'))
    p++;
  return p < end && *p == 's' && (p + 1 == end || !g_ascii_isalnum (p[1]));
}

/* The end of the date or time that starts at this digit, or NULL. Ranks such as "1,0", addresses
 * and ports are none. */
static const char *
skip_time (const char *start, const char *end)
{
  const char *p = skip_digits (start, end);
  gsize first_width = (gsize)(p - start);
  gsize second_width = 0;
  int separator = p < end ? *p : '\0';
  guint n_groups = 1;

  while (p + 1 < end && g_ascii_isdigit (p[1])
         && (*p == separator || (separator == ':' && (*p == '.' || *p == ','))))
    {
      const char *group = p + 1;

      p = skip_digits (group, end);
      if (++n_groups == 2)
        second_width = (gsize)(p - group);
    }

  if (separator == ':' && first_width <= 2 && second_width == 2)
    return p;
  if ((separator == '-' || separator == '/') && n_groups == 3 && second_width == 2)
    return p;
  if (separator == '.' && n_groups == 2 && second_width >= 2)
    return p;
  if ((n_groups == 1 || separator == '.') && starts_with_time_unit (p, end))
    return p;
  return first_width >= 10 ? start + first_width : NULL;
}

void
anemo_prefix_to_label (GString *label, const char *prefix, gsize length)
{
  const char *end = prefix + length;
  char *out = g_string_set_size (label, length)->str;

  for (const char *p = prefix; p < end;)
    {
      const char *after_time = g_ascii_isdigit (*p) ? skip_time (p, end) : NULL;

      if (after_time != NULL)
        {
          *out++ = '@';
          p = after_time;
        }
      else if (g_ascii_isdigit (*p))
        while (p < end && g_ascii_isdigit (*p))
          *out++ = *p++;
      else if (!g_ascii_isspace (*p))
        *out++ = *p++;
      else if (++p < end && g_ascii_isdigit (*p) && out > label->str && g_ascii_isdigit (out[-1]))
        *out++ = ' ';
    }
  g_string_truncate (label, (gsize)(out - label->str));
}

static const char *
skip_word (const char *p)
{
  while (g_ascii_isalnum (*p))
    p++;
  return p;
}

static gboolean
have_same_punctuation (const char *a, const char *b)
{
  while (g_ascii_isalnum (*a) == g_ascii_isalnum (*b))
    {
      a = skip_word (a);
      b = skip_word (b);
      if (*a != *b || *a == '\0')
        return *a == *b;
      a++;
      b++;
    }
  return FALSE;
}

AnemoLabelMatch
anemo_label_match (const char *earlier, const char *later)
{
  gsize same = 0;

  while (earlier[same] != '\0' && earlier[same] == later[same])
    same++;
  if (earlier[same] == later[same])
    return ANEMO_LABEL_SAME;

  gsize number = same;
  while (number > 0 && g_ascii_isdigit (earlier[number - 1]))
    number--;
  if (earlier[same] == '\0' && (number == same || !g_ascii_isdigit (later[same])))
    return ANEMO_LABEL_EXTENDED;

  gsize old_width = strspn (earlier + number, DIGITS);
  gsize new_width = strspn (later + number, DIGITS);
  gboolean grew = new_width == old_width ? later[same] > earlier[same] : new_width > old_width;

  if (old_width == 0 || !grew
      || !g_str_equal (earlier + number + old_width, later + number + new_width))
    return have_same_punctuation (earlier, later) ? ANEMO_LABEL_SIMILAR : ANEMO_LABEL_OTHER;
  return new_width < 3 ? ANEMO_LABEL_SMALL_STEP : ANEMO_LABEL_STEP;
}
