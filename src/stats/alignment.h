/* Pairs off the equal items of two sequences, keeping their order. */
#pragma once

#include <glib.h>

#define ANEMO_UNPAIRED G_MAXUINT32

/* Gives, for each item on the left, the position of its partner on the right or ANEMO_UNPAIRED.
 * Items are small numbers. The pairs are as many as can be, unless the sequences differ in more
 * than a thousand places: then they are aligned a stretch at a time. */
guint32 *anemo_align (const guint32 *left, guint n_left, const guint32 *right, guint n_right,
                      guint *n_pairs);
