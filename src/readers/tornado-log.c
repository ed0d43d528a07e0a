/* The reader of TornadoVM's console output and dump files. */
#include "model/error.h"
#include "readers/log-blocks.h"

#include <glib/gi18n-lib.h>

static const AnemoNotice *
find_first_loss (const AnemoNotices *notices, const char *file)
{
  for (guint i = 0; i < anemo_notices_get_length (notices); i++)
    {
      const AnemoNotice *notice = anemo_notices_get (notices, i);

      if (notice->severity == ANEMO_SEVERITY_LOSS && g_strcmp0 (notice->first.file, file) == 0)
        return notice;
    }
  return NULL;
}

static gboolean
read_log (AnemoSource *source, AnemoBuilder *builder, const AnemoReadTuning *tuning, GError **error)
{
  const char *name = anemo_source_get_name (source);
  guint64 n_items = anemo_builder_get_n_items (builder);
  AnemoClues clues;
  gsize length;

  if (!anemo_log_read_blocks (source, builder, tuning, &clues, error))
    return FALSE;
  if (anemo_builder_get_n_items (builder) > n_items)
    return TRUE;

  const char *head = anemo_source_peek (source, &length);
  g_autofree char *diagnosis = anemo_diagnose_log (
      head, length, clues, find_first_loss (anemo_builder_get_notices (builder), name));
  g_set_error (error, ANEMO_ERROR, ANEMO_ERROR_NO_PROFILE, "%s: %s", name, diagnosis);
  return FALSE;
}

const AnemoReader anemo_tornado_log_reader = { N_ ("TornadoVM profiler log"), NULL, read_log };
