/* The bytes of a location that grows, each once, across truncation and rotation. One thread at a
 * time may use it. */
#pragma once

#include <gio/gio.h>

/* What a read found. After a break, the next bytes are the first of a new text. */
typedef enum
{
  ANEMO_TAIL_BYTES,
  ANEMO_TAIL_NOTHING_NEW,
  ANEMO_TAIL_ABSENT,    /* the file has not existed yet */
  ANEMO_TAIL_TRUNCATED, /* a break, at which unread bytes may be gone */
  ANEMO_TAIL_ROTATED,   /* a break, before which all was read */
  ANEMO_TAIL_END,
  ANEMO_TAIL_FAILED,
} AnemoTailEvent;

typedef struct AnemoTail AnemoTail;

/* A NULL file stands for standard input. Opens nothing yet. */
AnemoTail *anemo_tail_new (const char *name, GFile *file, GCancellable *cancellable);
void anemo_tail_free (AnemoTail *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnemoTail, anemo_tail_free)

/* Does not wait for bytes to be written. Errors name the location. */
AnemoTailEvent anemo_tail_read (AnemoTail *self, char *buffer, gsize size, gsize *length,
                                GError **error);

/* Waits until there may be more, for so many microseconds at most, or until it is interrupted. */
void anemo_tail_wait (AnemoTail *self, gint64 timeout, GCancellable *interrupt);

/* Makes it end after what has been written by now, however fast the writer goes on. */
void anemo_tail_seal (AnemoTail *self);

/* How many bytes are known to be ready. */
gint64 anemo_tail_get_backlog (AnemoTail *self);
/* Whether it ends by itself, as a pipe does. Known after the first bytes. */
gboolean anemo_tail_is_stream (AnemoTail *self);
