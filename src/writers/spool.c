#include "writers/spool.h"

#define BLOCK_SIZE ((gsize)64 * 1024)

AnemoSpool
anemo_spool_start (GOutputStream *stream, GCancellable *cancellable)
{
  return (AnemoSpool){ g_string_new (NULL), stream, cancellable };
}

static void
write_block (AnemoSpool *self)
{
  if (self->error == NULL
      && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    g_output_stream_write_all (self->stream, self->text->str, self->text->len, NULL,
                               self->cancellable, &self->error);
  g_string_truncate (self->text, 0);
}

gboolean
anemo_spool_drain (AnemoSpool *self)
{
  if (self->text->len >= BLOCK_SIZE)
    write_block (self);
  return self->error == NULL;
}

gboolean
anemo_spool_finish (AnemoSpool *self, GError **error)
{
  write_block (self);
  g_string_free (g_steal_pointer (&self->text), TRUE);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}
