/* Colours for SVG: as attributes, or as CSS classes that follow the reader's light or dark style.
 */
#pragma once

#include "charts/chart.h"

/* Adds " fill='#rrggbb'" or the like, and its opacity. */
void anemo_svg_add_color (GString *out, const char *attribute, AnemoRgba color);

typedef struct AnemoColorSheet AnemoColorSheet;

AnemoColorSheet *anemo_color_sheet_new (void);
void anemo_color_sheet_free (AnemoColorSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnemoColorSheet, anemo_color_sheet_free)

/* The name of a class that sets "color" to these shades. It lives as long as the sheet. */
const char *anemo_color_sheet_get_class (AnemoColorSheet *self, AnemoRgba light, AnemoRgba dark);
void anemo_color_sheet_write (const AnemoColorSheet *self, GString *out);
