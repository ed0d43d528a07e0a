#include "app/help/markdown.h"

#include <string.h>

#define FENCE "```"
#define CODE_INDENT "    "

static void
block_free (gpointer data)
{
  AnemoBlock *block = data;

  g_free (block->marker);
  g_string_free (block->text, TRUE);
  g_free (block);
}

static AnemoBlock *
add_block (GPtrArray *blocks, AnemoBlockKind kind, const char *text)
{
  AnemoBlock *block = g_new (AnemoBlock, 1);

  *block = (AnemoBlock){ kind, .text = g_string_new (text) };
  g_ptr_array_add (blocks, block);
  return block;
}

static void
add_line (AnemoBlock *block, const char *line)
{
  if (block->text->len > 0)
    g_string_append_c (block->text, block->kind >= ANEMO_BLOCK_CODE ? '\n' : ' ');
  g_string_append (block->text, line);
}

/* Each reader starts at a block's first line, and gives the line after its last. */

static char **
read_fenced_code (GPtrArray *blocks, char **line)
{
  AnemoBlock *block = add_block (blocks, ANEMO_BLOCK_CODE, "");

  for (line++; *line != NULL && !g_str_has_prefix (*line, FENCE); line++)
    add_line (block, *line);
  return *line != NULL ? line + 1 : line;
}

static gboolean
is_indented (const char *line)
{
  return line != NULL && g_str_has_prefix (line, CODE_INDENT);
}

static char **
read_indented_code (GPtrArray *blocks, char **line)
{
  AnemoBlock *block = add_block (blocks, ANEMO_BLOCK_CODE, "");

  for (; is_indented (*line) || (*line != NULL && **line == '\0' && is_indented (line[1])); line++)
    add_line (block, *line + strnlen (*line, strlen (CODE_INDENT)));
  return line;
}

static char **
read_table (GPtrArray *blocks, char **line)
{
  AnemoBlock *block = add_block (blocks, ANEMO_BLOCK_TABLE, "");

  for (guint row = 0; *line != NULL && **line == '|'; line++, row++)
    if (row != 1) /* the rule under the titles */
      add_line (block, *line);
  return line;
}

/* The length of "- " or "12. " at the start of the line, or 0. */
static gsize
measure_marker (const char *line)
{
  gsize n_digits = strspn (line, "0123456789");

  if (g_str_has_prefix (line, "- ") || g_str_has_prefix (line, "* "))
    return 2;
  return n_digits > 0 && g_str_has_prefix (line + n_digits, ". ") ? n_digits + 2 : 0;
}

/* Amid a paragraph only a bullet or a 1 starts a list, as a wrapped line may start with a number.
 */
static gboolean
interrupts (const AnemoBlock *block, const char *line)
{
  if (measure_marker (line) > 0)
    return block->kind == ANEMO_BLOCK_ITEM || !g_ascii_isdigit (*line)
           || g_str_has_prefix (line, "1. ");
  return *line == '\0' || g_str_has_prefix (line, FENCE);
}

static char **
read_text (GPtrArray *blocks, char **line)
{
  const char *first = g_strstrip (*line);
  gsize marker = measure_marker (first);
  AnemoBlock *block =
      add_block (blocks, marker > 0 ? ANEMO_BLOCK_ITEM : ANEMO_BLOCK_PARAGRAPH, first + marker);

  if (marker > 0)
    block->marker = g_ascii_isdigit (*first) ? g_strndup (first, marker - 1) : g_strdup ("•");
  for (line++; *line != NULL && !interrupts (block, g_strstrip (*line)); line++)
    add_line (block, *line);
  return line;
}

GPtrArray *
anemo_markdown_parse (const char *text)
{
  GPtrArray *blocks = g_ptr_array_new_with_free_func (block_free);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (char **line = lines; *line != NULL;)
    {
      gsize level = strspn (*line, "#");

      if ((*line)[strspn (*line, " ")] == '\0')
        line++;
      else if (level > 0 && (*line)[level] == ' ')
        add_block (blocks, ANEMO_BLOCK_HEADING, *line++ + level + 1)->level = (guint)level;
      else if (g_str_has_prefix (*line, FENCE))
        line = read_fenced_code (blocks, line);
      else if (is_indented (*line))
        line = read_indented_code (blocks, line);
      else if (**line == '|')
        line = read_table (blocks, line);
      else
        line = read_text (blocks, line);
    }
  return blocks;
}

GStrv
anemo_markdown_split_row (const char *row)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autoptr (GString) cell = g_string_new (NULL);

  for (const char *c = row + 1; *c != '\0'; c++)
    if (*c == '|')
      {
        g_strv_builder_add (cells, g_strstrip (cell->str));
        g_string_truncate (cell, 0);
      }
    else
      {
        c += g_str_has_prefix (c, "\\|");
        g_string_append_c (cell, *c);
      }
  return g_strv_builder_end (cells);
}

/* Its groups: the text of an escape or of code, of a link and its target, and of emphasis. */
static const char span_pattern[] = "\\\\(?<escaped>[[:punct:]])"
                                   "|(?<ticks>`+)(?<code>.+?)(?<!`)\\k<ticks>(?!`)"
                                   "|!?\\[(?<link>[^]]+)\\]\\((?<target>[^) ]+)\\)"
                                   "|\\*\\*(?<strong>.+?)\\*\\*"
                                   "|(?<![\\w*])\\*(?<emphasis>\\w[^*`]*)\\*";

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static void
append_span (GString *markup, const GMatchInfo *match)
{
  static const struct
  {
    const char *group;
    const char *tag;
    gboolean is_literal;
  } spans[] = { { "escaped", "span", TRUE },
                { "code", "tt", TRUE },
                { "link", "a" },
                { "strong", "b" },
                { "emphasis", "i" } };

  for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
    {
      g_autofree char *text = g_match_info_fetch_named (match, spans[i].group);
      g_autofree char *target = g_match_info_fetch_named (match, "target");

      if (text == NULL || *text == '\0')
        continue;

      g_autofree char *inner =
          spans[i].is_literal ? g_markup_escape_text (text, -1) : anemo_markdown_to_markup (text);
      g_autofree char *href = target != NULL && *target != '\0'
                                  ? g_markup_printf_escaped (" href=\"%s\"", target)
                                  : g_strdup ("");
      /* A line that ends after the dashes of a flag would hide them. */
      gboolean is_flag = spans[i].is_literal && *text == '-' && strchr (text, ' ') == NULL;
      g_string_append_printf (
          markup, is_flag ? "<%s%s><span allow_breaks=\"false\">%s</span></%s>" : "<%s%s>%s</%s>",
          spans[i].tag, href, inner, spans[i].tag);
    }
}

char *
anemo_markdown_to_markup (const char *text)
{
  static GRegex *spans;
  GString *markup = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int done = 0;

  if (spans == NULL)
    spans = g_regex_new (span_pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  for (g_regex_match (spans, text, G_REGEX_MATCH_DEFAULT, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      int start;
      int end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      append_escaped (markup, text + done, start - done);
      append_span (markup, match);
      done = end;
    }
  append_escaped (markup, text + done, -1);
  return g_string_free (markup, FALSE);
}

char *
anemo_markdown_make_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);

  for (const char *c = heading; *c != '\0'; c = g_utf8_next_char (c))
    if (*c == ' ' || *c == '-')
      g_string_append_c (anchor, '-');
    else if (*c == '_' || g_unichar_isalnum (g_utf8_get_char (c)))
      g_string_append_unichar (anchor, g_unichar_tolower (g_utf8_get_char (c)));
  return g_string_free (anchor, FALSE);
}
