/* Where a series of times steps to another level and stays there. Both functions take the
 * logarithms of the times, so that a change is judged by its ratio. */
#pragma once

#include <glib.h>

/* The position at which each level after the first starts, as gsize, ascending. Spikes, bursts of
 * noise and gradual drift give none. */
GArray *anemo_find_change_points (const double *logarithms, gsize count);

/* How many of the first values are slow because the series has not settled yet. */
gsize anemo_find_settling (const double *logarithms, gsize count);
