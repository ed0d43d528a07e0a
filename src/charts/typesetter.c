#include "charts/typesetter.h"

#include <math.h>
#include <string.h>

#define DEFAULT_FONT "Cantarell, Sans 11"
/* No chart has room for more, and shaping it would be slow. */
#define MAX_TEXT_BYTES 1000
#define MAX_ROOM 100000

static const struct
{
  double scale;
  PangoWeight weight;
} fonts[ANEMO_N_FONTS] = {
  [ANEMO_FONT_BODY] = { 0.91, PANGO_WEIGHT_NORMAL },
  [ANEMO_FONT_SMALL] = { 0.82, PANGO_WEIGHT_NORMAL },
  [ANEMO_FONT_STRONG] = { 0.91, PANGO_WEIGHT_BOLD },
  [ANEMO_FONT_TITLE] = { 1.1, PANGO_WEIGHT_BOLD },
  [ANEMO_FONT_LARGE] = { 1.5, PANGO_WEIGHT_BOLD },
};

struct AnemoTypesetter
{
  PangoLayout *layouts[ANEMO_N_FONTS];
  double heights[ANEMO_N_FONTS];
  double baselines[ANEMO_N_FONTS];
};

static PangoContext *
create_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  return context;
}

static PangoLayout *
create_layout (PangoContext *context, const PangoFontDescription *base, AnemoFont font)
{
  PangoLayout *layout = pango_layout_new (context);
  PangoFontDescription *description = pango_font_description_from_string (DEFAULT_FONT);

  if (base != NULL)
    pango_font_description_merge (description, base, TRUE);
  double size = pango_font_description_get_size (description) * fonts[font].scale;
  if (pango_font_description_get_size_is_absolute (description))
    pango_font_description_set_absolute_size (description, size);
  else
    pango_font_description_set_size (description, (int)size);
  pango_font_description_set_weight (description, fonts[font].weight);

  pango_layout_set_font_description (layout, description);
  pango_font_description_free (description);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  return layout;
}

AnemoTypesetter *
anemo_typesetter_new (const PangoFontDescription *font)
{
  AnemoTypesetter *self = g_new (AnemoTypesetter, 1);
  PangoContext *context = create_context ();

  for (AnemoFont i = 0; i < ANEMO_N_FONTS; i++)
    {
      int height;

      self->layouts[i] = create_layout (context, font, i);
      pango_layout_set_text (self->layouts[i], "0", -1);
      pango_layout_get_pixel_size (self->layouts[i], NULL, &height);
      self->heights[i] = MAX (height, 1);
      self->baselines[i] = PANGO_PIXELS (pango_layout_get_baseline (self->layouts[i]));
    }
  g_object_unref (context);
  return self;
}

void
anemo_typesetter_free (AnemoTypesetter *self)
{
  for (AnemoFont i = 0; i < ANEMO_N_FONTS; i++)
    g_object_unref (self->layouts[i]);
  g_free (self);
}

static PangoLayout *
set_line (AnemoTypesetter *self, AnemoFont font, const char *text, double room)
{
  PangoLayout *layout = self->layouts[font];
  g_autofree char *valid = g_utf8_make_valid (text, (gssize)strnlen (text, MAX_TEXT_BYTES));

  pango_layout_set_width (layout, room < MAX_ROOM ? pango_units_from_double (MAX (room, 0)) : -1);
  pango_layout_set_text (layout, valid, -1);
  return layout;
}

double
anemo_typesetter_get_height (AnemoTypesetter *self, AnemoFont font)
{
  return self->heights[font];
}

double
anemo_typesetter_measure (AnemoTypesetter *self, AnemoFont font, const char *text, double room)
{
  int width;

  pango_layout_get_pixel_size (set_line (self, font, text, room), &width, NULL);
  return width;
}

const PangoFontDescription *
anemo_typesetter_get_font (AnemoTypesetter *self, AnemoFont font)
{
  return pango_layout_get_font_description (self->layouts[font]);
}

double
anemo_typesetter_get_baseline (AnemoTypesetter *self, AnemoFont font)
{
  return self->baselines[font];
}

char *
anemo_typesetter_shorten (AnemoTypesetter *self, AnemoFont font, const char *text, double room)
{
  PangoLayout *layout = set_line (self, font, text, room);
  const char *whole = pango_layout_get_text (layout);

  for (GSList *run = pango_layout_get_line_readonly (layout, 0)->runs; run != NULL; run = run->next)
    {
      const PangoItem *item = ((PangoLayoutRun *)run->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        return g_strdup_printf ("%.*s…%s", item->offset, whole,
                                whole + item->offset + item->length);
    }
  return g_strdup (whole);
}

void
anemo_typesetter_draw (AnemoTypesetter *self, cairo_t *cr, AnemoFont font, const char *text,
                       double room, double x, double y)
{
  cairo_move_to (cr, x, y + self->baselines[font]);
  pango_cairo_show_layout_line (
      cr, pango_layout_get_line_readonly (set_line (self, font, text, room), 0));
}
