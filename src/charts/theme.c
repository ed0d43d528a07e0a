#include "charts/theme.h"

#include <math.h>

#define N_TINTS 4
#define TINT_STEP 0.21

static const AnemoRgba black = { 0, 0, 0, 1 };
static const AnemoRgba white = { 1, 1, 1, 1 };

static AnemoRgba
with_alpha (AnemoRgba color, double alpha)
{
  color.alpha = alpha;
  return color;
}

AnemoTheme
anemo_theme_get (const AnemoChartStyle *style)
{
  AnemoRgba paper = style->dark ? anemo_rgba_from_hex (0x363636) : white;
  AnemoRgba ink = style->dark ? white : black;
  gboolean full = style->high_contrast;

  return (AnemoTheme){
    .paper = paper,
    .ink = with_alpha (ink, full || style->dark ? 1 : 0.82),
    .dim = with_alpha (ink, full ? 1 : 0.58),
    .grid = with_alpha (ink, full ? 0.3 : 0.07),
    .baseline = with_alpha (ink, full ? 1 : 0.2),
    .hover = with_alpha (ink, full ? 0.15 : 0.055),
  };
}

AnemoRgba
anemo_rgba_from_hex (guint32 rgb)
{
  return (AnemoRgba){ (rgb >> 16) / 255.0, ((rgb >> 8) & 0xff) / 255.0, (rgb & 0xff) / 255.0, 1 };
}

AnemoRgba
anemo_rgba_mix (AnemoRgba from, AnemoRgba to, double amount)
{
  return (AnemoRgba){ from.red + (to.red - from.red) * amount,
                      from.green + (to.green - from.green) * amount,
                      from.blue + (to.blue - from.blue) * amount, from.alpha };
}

AnemoRgba
anemo_rgba_tint (AnemoRgba color, guint position, guint count)
{
  double step = count <= 2 ? 2 * TINT_STEP : TINT_STEP;

  double peak = fmax (fmax (color.red, color.green), fmax (color.blue, 0.01));
  AnemoRgba brightest = { color.red / peak, color.green / peak, color.blue / peak, 1 };

  /* Plain white would turn a dark colour grey, which is the colour of "others". */
  return anemo_rgba_mix (color, anemo_rgba_mix (brightest, white, 0.62),
                         step * (position % N_TINTS));
}

AnemoRgba
anemo_rgba_ink_on (AnemoRgba fill)
{
  double luminance =
      0.2126 * pow (fill.red, 2.2) + 0.7152 * pow (fill.green, 2.2) + 0.0722 * pow (fill.blue, 2.2);

  return luminance > 0.21 ? with_alpha (black, 0.85) : white;
}

void
anemo_rgba_set_source (AnemoRgba color, cairo_t *cr)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha);
}
