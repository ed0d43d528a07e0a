/* Any shape's outline as the data of an SVG path. */
#pragma once

#include "charts/shape.h"

/* The context is scratch space, on any surface. Points are kept to a tenth of a pixel. */
void anemo_svg_add_outline (GString *out, const AnemoShape *shape, cairo_t *cr);
