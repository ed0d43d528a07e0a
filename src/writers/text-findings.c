#include "writers/text-findings.h"

#include "writers/printable.h"

#include <glib/gi18n-lib.h>

#define INDENT "    "

static void
write_saving (AnemoTextPage *page, const AnemoFinding *finding)
{
  if (!anemo_value_is_number (finding->saving))
    return;

  g_autofree char *time = anemo_text_page_format (page, finding->saving);
  g_autofree char *text = g_strdup_printf (_ ("Saves at most %s, %s."), time, finding->detail);
  anemo_text_page_add_paragraph (page, INDENT, text);
}

static void
write_finding (AnemoTextPage *page, const AnemoFinding *finding, guint rank)
{
  g_autofree char *heading = g_strdup_printf ("%2u. %s (%s)", rank, finding->title, finding->rule);
  g_autofree char *code = finding->code != NULL ? anemo_printable (finding->code) : NULL;

  anemo_text_page_end_line (page);
  anemo_text_page_add_heading (page, heading);
  write_saving (page, finding);
  anemo_text_page_add_paragraph (page, INDENT, finding->evidence);
  anemo_text_page_add_paragraph (page, INDENT, finding->advice);
  if (code != NULL)
    {
      /* It is never wrapped, so that it can be copied. */
      anemo_text_page_add (page, INDENT INDENT);
      anemo_text_page_add (page, code);
      anemo_text_page_end_line (page);
    }
}

void
anemo_text_findings_write (AnemoTextPage *page, AnemoResult *result)
{
  guint count = anemo_result_get_n_findings (result);
  guint total = anemo_result_get_findings_total (result);
  g_autofree char *more = g_strdup_printf (_ ("“anemo-cli findings” lists all %u."), total);

  if (!anemo_result_has_findings_section (result))
    return;
  for (guint i = 0; i < count; i++)
    write_finding (page, anemo_result_get_finding (result, i), i + 1);
  if (total > 0 && total == count)
    return;
  anemo_text_page_end_line (page);
  anemo_text_page_add_paragraph (page, total > 0 ? INDENT : "",
                                 total > 0 ? more
                                           : _ ("Nothing to report: no rule found a problem."));
}
