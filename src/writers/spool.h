/* Gathers many small pieces of text and hands them to a stream in blocks. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GString *text; /* append to this */
  GOutputStream *stream;
  GCancellable *cancellable;
  GError *error; /* the first failure, after which nothing more is written */
} AnemoSpool;

AnemoSpool anemo_spool_start (GOutputStream *stream, GCancellable *cancellable);
/* Writes the text if enough has gathered. FALSE once there is no point in adding more. */
gboolean anemo_spool_drain (AnemoSpool *self);
/* Writes the rest, frees the spool's contents and reports any failure. */
gboolean anemo_spool_finish (AnemoSpool *self, GError **error);
