/* What the three kinds of tail share: streams, local files and remote files. */
#pragma once

#include "capture/tail.h"

#include <sys/stat.h>

/* So many of the last bytes are read again, to tell whether a file is still the same text. Its size
 * cannot tell, because it may be truncated and outgrow its old size between two looks. */
#define ANEMO_TAIL_MEMORY 4096

struct AnemoTail
{
  char *name;
  GFile *file;
  GCancellable *cancellable;

  int fd; /* -1 while nothing local is open */
  gboolean is_stream;
  gint64 position;
  gint64 size; /* at the last look */
  gboolean is_sealed;
  gint64 limit; /* of the position, once sealed */
  GByteArray *memory;

  /* Of a local file. */
  struct timespec modified; /* as of the last read */
  int successor;            /* the file to read after this one, or -1 */

  /* Of a remote file. */
  GInputStream *remote;
  char *version; /* its size and time when it was last opened */
};

AnemoTailEvent anemo_tail_read_file (AnemoTail *self, char *buffer, gsize size, gsize *length,
                                     GError **error);
AnemoTailEvent anemo_tail_read_remote (AnemoTail *self, char *buffer, gsize size, gsize *length,
                                       GError **error);

/* Opens without waiting for a FIFO's writer. */
int anemo_tail_open_path (const char *path);
/* Makes the next read start a new text. */
void anemo_tail_rewind (AnemoTail *self);
/* Notes the size of a file that was just opened. */
void anemo_tail_adopt_size (AnemoTail *self, gint64 size);
/* The size, or less if the limit is near. */
gsize anemo_tail_clamp (AnemoTail *self, gsize size);

AnemoTailEvent anemo_tail_fail_with_errno (GError **error);
AnemoTailEvent anemo_tail_refuse_folder (GError **error);
