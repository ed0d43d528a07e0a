/* Numbers for scripts to read: exact, and alike in every locale. */
#pragma once

#include <glib.h>

void anemo_append_integer (GString *text, gint64 integer);
/* As Python spells it: the fewest digits that read back, in "1000.0", "1.2e+19" or "nan". */
void anemo_append_real (GString *text, double real);
