/* The blocking loop behind a listener: takes connections, and appends their records to a file. */
#pragma once

#include "capture/fresh-file.h"
#include "capture/listener.h"

typedef struct
{
  GSocket *socket; /* listening; closed at the end */
  AnemoFreshFile *file;
  AnemoListenLimits limits; /* none is 0 */
  GCancellable *stop;

  GMutex lock; /* for the counts */
  AnemoListenCounts counts;
} AnemoReception;

/* Returns once stopped, with all that had been sent in the file, or when a write fails. */
gboolean anemo_reception_run (AnemoReception *self, GError **error);
