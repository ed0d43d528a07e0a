/* Picks a word from a list, and helps with one that is not in it. */
#pragma once

#include <glib.h>

/* The word's position among the choices. Otherwise -1, with an error that opens with the
 * complaint, suggests a near miss and lists the choices. */
int cli_choose (const char *word, const char *const *choices, GError **error, const char *complaint,
                ...) G_GNUC_PRINTF (4, 5);

/* The choice that the word is a slip of the keys away from, or NULL. */
const char *cli_find_near_miss (const char *word, const char *const *choices);
