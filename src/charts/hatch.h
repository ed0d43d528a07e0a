/* Patterns that tell fills apart without their colour. */
#pragma once

#include "charts/theme.h"

/* Fills the current path, which it keeps, with one of the patterns. The first is blank, and they
 * repeat after twelve. */
void anemo_hatch_fill (cairo_t *cr, guint position, AnemoRgba ink);
