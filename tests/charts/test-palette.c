/* Distances are in Oklab (Ottosson, 2020) times 100, where about 2 is just noticeable. */
#include "charts/theme.h"

#include <math.h>

typedef double Matrix[3][3];

/* Normal vision, then full protanopia, deuteranopia and tritanopia (Machado et al., 2009). */
static const Matrix visions[] = {
  { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  { { 0.1523, 1.0526, -0.2049 }, { 0.1145, 0.7863, 0.0992 }, { -0.0039, -0.0481, 1.0520 } },
  { { 0.3673, 0.8606, -0.2280 }, { 0.2801, 0.6725, 0.0474 }, { -0.0118, 0.0429, 0.9689 } },
  { { 1.2555, -0.0767, -0.1788 }, { -0.0784, 0.9308, 0.1476 }, { 0.0047, 0.6914, 0.3039 } },
};
static const Matrix to_cones = { { 0.4122, 0.5363, 0.0514 },
                                 { 0.2119, 0.6807, 0.1074 },
                                 { 0.0883, 0.2817, 0.6300 } };
static const Matrix to_oklab = { { 0.2105, 0.7936, -0.0041 },
                                 { 1.9780, -2.4286, 0.4506 },
                                 { 0.0259, 0.7828, -0.8087 } };

typedef struct
{
  double at[3];
} Vector;

static double
linearise (double channel)
{
  return channel <= 0.04045 ? channel / 12.92 : pow ((channel + 0.055) / 1.055, 2.4);
}

static Vector
multiply (const Matrix matrix, Vector vector)
{
  Vector product = { 0 };

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      product.at[i] += matrix[i][j] * vector.at[j];
  return product;
}

static Vector
perceive (AnemoRgba color, guint vision)
{
  Vector light = { { linearise (color.red), linearise (color.green), linearise (color.blue) } };
  Vector seen = multiply (visions[vision], light);

  for (int i = 0; i < 3; i++)
    seen.at[i] = CLAMP (seen.at[i], 0, 1);
  seen = multiply (to_cones, seen);
  for (int i = 0; i < 3; i++)
    seen.at[i] = cbrt (seen.at[i]);
  return multiply (to_oklab, seen);
}

static void
assert_apart (AnemoColor first, AnemoColor second, double normally, double colour_blind)
{
  for (gboolean dark = FALSE; dark <= TRUE; dark++)
    for (guint vision = 0; vision < G_N_ELEMENTS (visions); vision++)
      {
        Vector a = perceive (anemo_palette_get (first, dark), vision);
        Vector b = perceive (anemo_palette_get (second, dark), vision);
        double distance =
            100 * hypot (a.at[0] - b.at[0], hypot (a.at[1] - b.at[1], a.at[2] - b.at[2]));

        g_assert_cmpfloat (distance, >=, vision == 0 ? normally : colour_blind);
      }
}

static void
test_distinct (void)
{
  AnemoColor end = ANEMO_COLOR_OF_GRAPH (8);

  for (AnemoColor a = ANEMO_COLOR_FIRST_PART; a < end; a++)
    for (AnemoColor b = a + 1; b < end; b++)
      if ((a < ANEMO_COLOR_FIRST_GRAPH) == (b < ANEMO_COLOR_FIRST_GRAPH))
        assert_apart (a, b, 12, 7.5);
      else
        assert_apart (a, b, 9, 3.5);
  assert_apart (ANEMO_COLOR_GOOD, ANEMO_COLOR_BAD, 12, 7.5);
  for (int graph = 0; graph < 100; graph++)
    assert_apart (ANEMO_COLOR_OF_GRAPH (graph), ANEMO_COLOR_OF_GRAPH (graph + 1), 6, 2.5);
}

static double
luminance (AnemoRgba color)
{
  return 0.2126 * linearise (color.red) + 0.7152 * linearise (color.green)
         + 0.0722 * linearise (color.blue);
}

/* As WCAG 2 defines it. */
static double
contrast (AnemoRgba color, AnemoRgba ground)
{
  double ratio = (luminance (anemo_rgba_mix (ground, color, color.alpha)) + 0.05)
                 / (luminance (ground) + 0.05);

  return MAX (ratio, 1 / ratio);
}

static void
test_contrast (void)
{
  for (gboolean dark = FALSE; dark <= TRUE; dark++)
    {
      AnemoTheme theme = anemo_theme_get (&(AnemoChartStyle){ .dark = dark });

      g_assert_cmpfloat (contrast (theme.dim, theme.paper), >=, 4.5);
      for (AnemoColor color = 0; color < ANEMO_COLOR_OF_GRAPH (100); color++)
        {
          AnemoRgba fill = anemo_palette_get (color, dark);

          g_assert_cmpfloat (contrast (fill, theme.paper), >=, dark ? 3 : 2);
          g_assert_cmpfloat (contrast (anemo_rgba_ink_on (fill), fill), >=, 4);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palette/distinct", test_distinct);
  g_test_add_func ("/palette/contrast", test_contrast);
  return g_test_run ();
}
