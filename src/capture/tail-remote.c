/* The tail of a file that only GIO can reach. An open stream need not show what is appended, so the
 * file is opened anew whenever its size or time has changed. */
#include "capture/tail-private.h"

#include <string.h>

#define ATTRIBUTES                                                                                 \
  G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE                                \
                                 "," G_FILE_ATTRIBUTE_TIME_MODIFIED

/* Stops early at the stream's end. */
static gboolean
move_to (AnemoTail *self, gint64 offset, GError **error)
{
  if (offset > 0 && g_seekable_can_seek (G_SEEKABLE (self->remote)))
    return g_seekable_seek (G_SEEKABLE (self->remote), offset, G_SEEK_SET, self->cancellable,
                            error);

  gssize count = 1;
  for (; offset > 0 && count > 0; offset -= count)
    count =
        g_input_stream_skip (self->remote, (gsize)MIN (offset, G_MAXINT), self->cancellable, error);
  return count >= 0;
}

/* Gives ANEMO_TAIL_BYTES if the stream now stands at the position, in the same text. */
static AnemoTailEvent
resume (AnemoTail *self, GError **error)
{
  GByteArray *memory = self->memory;
  char before[ANEMO_TAIL_MEMORY];
  gsize n_before = 0;

  self->remote = (GInputStream *)g_file_read (self->file, self->cancellable, error);
  if (self->remote == NULL)
    return ANEMO_TAIL_FAILED;
  if (self->size >= self->position
      && (!move_to (self, self->position - memory->len, error)
          || !g_input_stream_read_all (self->remote, before, memory->len, &n_before,
                                       self->cancellable, error)))
    return ANEMO_TAIL_FAILED;
  if (n_before == memory->len && memcmp (before, memory->data, n_before) == 0)
    return ANEMO_TAIL_BYTES;

  g_clear_object (&self->remote);
  g_clear_pointer (&self->version, g_free);
  anemo_tail_rewind (self);
  return ANEMO_TAIL_TRUNCATED;
}

static AnemoTailEvent
open_if_changed (AnemoTail *self, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (self->file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, self->cancellable, error);

  if (info == NULL)
    return ANEMO_TAIL_FAILED;
  if (g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE)
      == G_FILE_TYPE_DIRECTORY)
    return anemo_tail_refuse_folder (error);

  guint64 size = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);
  g_autofree char *version =
      g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, size,
                       g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED));
  if (g_strcmp0 (version, self->version) == 0 && (gint64)size <= self->position)
    return ANEMO_TAIL_NOTHING_NEW;

  /* What has no size, such as a web page made on request, is read once. */
  self->is_stream =
      self->position == 0 && !g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);
  g_free (self->version);
  self->version = g_steal_pointer (&version);
  anemo_tail_adopt_size (self, (gint64)size);
  return resume (self, error);
}

AnemoTailEvent
anemo_tail_read_remote (AnemoTail *self, char *buffer, gsize size, gsize *length, GError **error)
{
  if (self->remote == NULL)
    {
      g_autoptr (GError) failure = NULL;
      AnemoTailEvent event = open_if_changed (self, &failure);

      if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return self->version == NULL && self->position == 0 ? ANEMO_TAIL_ABSENT
                                                            : ANEMO_TAIL_NOTHING_NEW;
      if (failure != NULL)
        g_propagate_error (error, g_steal_pointer (&failure));
      if (event != ANEMO_TAIL_BYTES)
        return event;
    }

  gssize count = g_input_stream_read (self->remote, buffer, anemo_tail_clamp (self, size),
                                      self->cancellable, error);
  if (count < 0)
    return ANEMO_TAIL_FAILED;
  *length = (gsize)count;
  if (count > 0)
    return ANEMO_TAIL_BYTES;
  g_clear_object (&self->remote);
  return self->is_stream ? ANEMO_TAIL_END : ANEMO_TAIL_NOTHING_NEW;
}
