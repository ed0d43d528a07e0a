/* Replaces a file all at once, or not at all. */
#pragma once

#include "model/profile.h"

typedef gboolean (*AnemoWriteFunc) (GOutputStream *stream, gpointer data, GCancellable *cancellable,
                                    GError **error);

/* Calls the function with a buffered stream. After any failure the old file is whole, and the
 * error names the file and the cause. Refuses a file that the profile, which may be NULL, was read
 * from. */
gboolean anemo_output_replace (GFile *file, AnemoProfile *input, AnemoWriteFunc write,
                               gpointer data, GCancellable *cancellable, GError **error);
