/* Sizes as people write them, alone and in the names of files. */
#pragma once

#include <glib.h>

/* Takes "512", "0.5", "1e6", "2^20", "4k" (thousands, like M and G) and "4Ki" (1,024s). FALSE for
 * anything else, and for a size that is not above zero. */
gboolean anemo_size_parse (const char *text, double *size);

/* The number that varies from name to name, for each of them. Counters, as in "run2", and numbers
 * that hardly vary, such as dates and job ids, do not count. FALSE where there is none. */
gboolean anemo_sizes_find_in_names (const char *const *names, guint n_names, double *sizes);
