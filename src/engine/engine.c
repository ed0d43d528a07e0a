#include "engine/engine.h"

#include <glib/gi18n-lib.h>

void
anemo_init (void)
{
  bindtextdomain (GETTEXT_PACKAGE, ANEMO_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

AnemoResult *
anemo_analyse (const AnemoAnalysis *analysis, const AnemoRequest *request, GError **error)
{
  g_autoptr (AnemoResult) result = anemo_result_new (analysis->id, _ (analysis->title));

  if (!analysis->run (request, result, error)
      || g_cancellable_set_error_if_cancelled (request->cancellable, error))
    return NULL;
  return g_steal_pointer (&result);
}
