/* Measures and draws single lines of plain text, alike on every surface and at every scale. Pango's
 * fonts belong to a thread, so a typesetter must not leave the thread that made it. */
#pragma once

#include <pango/pangocairo.h>

typedef enum
{
  ANEMO_FONT_BODY,
  ANEMO_FONT_SMALL,
  ANEMO_FONT_STRONG,
  ANEMO_FONT_TITLE,
  ANEMO_FONT_LARGE,
  ANEMO_N_FONTS
} AnemoFont;

typedef struct AnemoTypesetter AnemoTypesetter;

/* The font is the interface's, or NULL for the default. */
AnemoTypesetter *anemo_typesetter_new (const PangoFontDescription *font);
void anemo_typesetter_free (AnemoTypesetter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnemoTypesetter, anemo_typesetter_free)

/* A line's height and width in whole pixels. Text wider than the room loses its middle, since
 * names tend to differ at their ends; the room may be INFINITY. */
double anemo_typesetter_get_height (AnemoTypesetter *self, AnemoFont font);
double anemo_typesetter_measure (AnemoTypesetter *self, AnemoFont font, const char *text,
                                 double room);
/* For those who set the line themselves: its font, how far below its top it stands, and the text
 * as it is shown in that room. */
const PangoFontDescription *anemo_typesetter_get_font (AnemoTypesetter *self, AnemoFont font);
double anemo_typesetter_get_baseline (AnemoTypesetter *self, AnemoFont font);
char *anemo_typesetter_shorten (AnemoTypesetter *self, AnemoFont font, const char *text,
                                double room);
/* The point is the line's top left corner. */
void anemo_typesetter_draw (AnemoTypesetter *self, cairo_t *cr, AnemoFont font, const char *text,
                            double room, double x, double y);
