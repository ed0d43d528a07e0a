/* Reads a log in blocks on several threads, with the result that one scanner would give. */
#pragma once

#include "readers/log-diagnosis.h"
#include "readers/reader.h"

/* Adds all of the source's records and notices to the builder. The clues tell what a source
 * without records may be. */
gboolean anemo_log_read_blocks (AnemoSource *source, AnemoBuilder *builder,
                                const AnemoReadTuning *tuning, AnemoClues *clues, GError **error);
