#include "fixtures.h"

static int
hit_middle (AnemoChart *chart, AnemoSector sector, double turn)
{
  double radius = (sector.inner + sector.outer) / 2;

  return anemo_chart_hit_test (chart, sector.x + radius * sin (2 * G_PI * turn),
                               sector.y - radius * cos (2 * G_PI * turn));
}

static void
assert_turns (AnemoChart *chart, const char *title, double start, double end)
{
  AnemoSector sector = shape_of (chart, title).sector;

  g_assert_cmpfloat_with_epsilon (sector.start, start, 1e-9);
  g_assert_cmpfloat_with_epsilon (sector.end, end, 1e-9);
  g_assert_cmpint (hit_middle (chart, sector, (start + end) / 2), ==, find_mark (chart, title));
}

static void
test_pie (void)
{
  g_autoptr (AnemoTable) table = new_table ();

  add_row (table, "a", 100, 0);
  add_row (table, "gap", -1, 0);
  add_row (table, "b", 300, 0);
  g_autoptr (AnemoChart) chart = lay_out (spec_of (ANEMO_CHART_PIE, table), 800);
  AnemoSector a = shape_of (chart, "a").sector;
  cairo_rectangle_t bounds = anemo_chart_get_mark (chart, 0)->bounds;
  cairo_rectangle_t name = find_text (chart, "b")->bounds;

  assert_turns (chart, "a", 0, 0.25);
  assert_turns (chart, "b", 0.25, 1);
  g_assert_null (find_shape (chart, "gap"));
  g_assert_cmpfloat_with_epsilon (bounds.x, a.x, 1e-6);
  g_assert_cmpfloat_with_epsilon (bounds.height, a.outer, 1e-6);
  g_assert_cmpint (anemo_chart_hit_test (chart, a.x, a.y), ==, ANEMO_NO_MARK);
  g_assert_nonnull (find_text (chart, "400 ns"));
  g_assert_cmpfloat (find_shape (chart, "a")->fill.red, !=, find_shape (chart, "b")->fill.red);

  /* The legend takes the pointer too, and moves below when there is no room beside. */
  g_assert_cmpint (anemo_chart_hit_test (chart, name.x, name.y + 2), ==, 2);
  g_assert_cmpfloat (name.x, >, a.x + a.outer);
  anemo_chart_layout (chart, &(AnemoChartStyle){ 0 }, 280);
  a = shape_of (chart, "a").sector;
  g_assert_cmpfloat (find_text (chart, "a")->bounds.y, >, a.y + a.outer);
}

static void
test_pie_folds (void)
{
  g_autoptr (AnemoTable) table = new_table ();

  for (int i = 0; i < 20; i++)
    add_row (table, "slice", 10, 0);
  g_autoptr (AnemoChart) chart = lay_out (spec_of (ANEMO_CHART_PIE, table), 800);
  assert_turns (chart, "8 others", 0.6, 1);
}

static AnemoChart *
lay_out_sunburst (void)
{
  g_autoptr (AnemoTable) table = new_table ();
  AnemoColor kernel = ANEMO_COLOR_OF_PART (ANEMO_PART_KERNEL);

  add_path (table, "g", NULL, NULL, 0, 0, ANEMO_COLOR_OF_GRAPH (0));
  add_path (table, "g", "Copy", NULL, 200, 0, ANEMO_COLOR_OF_PART (ANEMO_PART_COPY_IN));
  add_path (table, "h", NULL, NULL, 500, 0, ANEMO_COLOR_OF_GRAPH (1));
  add_path (table, "g", "Kernel", NULL, 0, 0, kernel);
  add_path (table, "g", "Kernel", "big", 297, 0, kernel);
  add_path (table, "g", "Kernel", "tiny", 1, 0, kernel);
  add_path (table, "g", "Kernel", "wee", 2, 0, kernel);
  return lay_out (spec_of (ANEMO_CHART_SUNBURST, table), 900);
}

static void
test_sunburst (void)
{
  g_autoptr (AnemoChart) chart = lay_out_sunburst ();

  assert_turns (chart, "g", 0, 0.5);
  assert_turns (chart, "h", 0.5, 1);
  assert_turns (chart, "g › Kernel", 0.2, 0.5);
  assert_turns (chart, "g › Kernel › big", 0.2, 0.497);
  assert_turns (chart, "g › Kernel › 2 others", 0.497, 0.5);
  g_assert_cmpint (hit_middle (chart, shape_of (chart, "g › Kernel").sector, 0.75), ==,
                   ANEMO_NO_MARK);
  assert_tooltip (chart, "g › Kernel › big",
                  "First=297 ns;Share of Kernel=99.0%;Share of total=29.7%;Launches=7;");
  g_assert_cmpfloat (find_shape (chart, "g › Kernel › big")->fill.red, >,
                     find_shape (chart, "g › Kernel")->fill.red);
}

static gboolean
click (AnemoChart *chart, int mark)
{
  gboolean used = anemo_chart_activate (chart, mark);

  anemo_chart_layout (chart, &(AnemoChartStyle){ 0 }, 900);
  return used;
}

static gboolean
click_centre (AnemoChart *chart)
{
  AnemoSector any = shape_of (chart, "g › Kernel › big").sector;

  return click (chart, anemo_chart_hit_test (chart, any.x, any.y));
}

static void
test_zoom (void)
{
  g_autoptr (AnemoChart) chart = lay_out_sunburst ();

  g_assert_false (click_centre (chart));
  g_assert_false (click (chart, ANEMO_NO_MARK));
  g_assert_false (click (chart, find_mark (chart, "g › Kernel › big")));

  AnemoSector before = shape_of (chart, "g").sector;
  g_assert_true (click (chart, find_mark (chart, "g › Kernel")));
  g_assert_cmpfloat (shape_of (chart, "g › Kernel › big").sector.x, ==, before.x);
  g_assert_cmpfloat (shape_of (chart, "g › Kernel › big").sector.y, ==, before.y);
  assert_turns (chart, "g › Kernel › big", 0, 0.99);
  assert_tooltip (chart, "g › Kernel › wee",
                  "First=2 ns;Share of Kernel=0.67%;Share of total=0.20%;Launches=7;");

  g_assert_true (click_centre (chart));
  assert_turns (chart, "g › Kernel", 0.4, 1);
  g_assert_true (click_centre (chart));
  assert_turns (chart, "h", 0.5, 1);
}

static void
test_outline_gives_own_figures (void)
{
  g_autoptr (AnemoTable) table = new_table ();
  AnemoChartSpec spec = spec_of (ANEMO_CHART_SUNBURST, table);

  add_path (table, "step", NULL, NULL, 300, 400, ANEMO_COLOR_OF_GRAPH (0));
  add_path (table, "step", "read", NULL, 100, 900, ANEMO_COLOR_OF_GRAPH (1));
  spec.values[1] = "second";

  g_autoptr (AnemoChart) chart = lay_out (spec, 800);
  assert_turns (chart, "step › read", 0, 0.25);
  assert_tooltip (chart, "step › read", "Second=900 ns;Cut to fit its parent=100 ns;");
  g_assert_nonnull (find_text (chart, "900 ns"));
  g_assert_null (find_text (chart, "100 ns"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/discs/pie", test_pie);
  g_test_add_func ("/discs/pie-folds", test_pie_folds);
  g_test_add_func ("/discs/sunburst", test_sunburst);
  g_test_add_func ("/discs/zoom", test_zoom);
  g_test_add_func ("/outline-gives-own-figures", test_outline_gives_own_figures);
  return g_test_run ();
}
