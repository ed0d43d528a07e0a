/* The plot with its viewport, the histogram, the heat map, the curves and the scatter plot. */
#include "fixtures.h"

#define WIDTH 800
#define USUAL_NS 1000
#define SPIKE_NS 50000
#define COLD_NS 300000

static AnemoTable *
new_steps (void)
{
  static const AnemoColumn columns[] = {
    { "task", "Task" },
    { "first", "Step", ANEMO_QUANTITY_INDEX },
    { "last", "Last", ANEMO_QUANTITY_INDEX },
    { "value", "Value", ANEMO_QUANTITY_MIXED },
    { "first_record", "First record", ANEMO_QUANTITY_INDEX },
    { "last_record", "Last record", ANEMO_QUANTITY_INDEX },
  };

  return anemo_table_new ("steps", "Steps", columns, G_N_ELEMENTS (columns));
}

/* Step N holds the records 2N-1 and 2N. */
static void
add_step (AnemoTable *table, const char *task, guint first, guint last, AnemoValue value,
          AnemoColor color)
{
  AnemoKey key = { .record = 2 * first - 1, .last_record = 2 * first, .color = color };

  anemo_table_add_row (table, &key, anemo_text (task), anemo_integer (ANEMO_QUANTITY_INDEX, first),
                       anemo_integer (ANEMO_QUANTITY_INDEX, last), value,
                       anemo_integer (ANEMO_QUANTITY_INDEX, key.record),
                       anemo_integer (ANEMO_QUANTITY_INDEX, key.last_record));
}

static AnemoChart *
chart_steps (AnemoChartKind kind, AnemoTable *table)
{
  return lay_out ((AnemoChartSpec){ kind, "steps", "Steps", table, .labels = { "task" },
                                    .values = { "value" }, .x = "first", .x_end = "last" },
                  WIDTH);
}

/* A cold first step, and a spike at step 137. */
static AnemoChart *
new_plot (guint count)
{
  g_autoptr (AnemoTable) table = new_steps ();

  add_step (table, "", 1, 1, anemo_time (COLD_NS), ANEMO_COLOR_MUTED);
  for (guint i = 2; i <= count; i++)
    add_step (table, "", i, i, anemo_time (i == 137 ? SPIKE_NS : USUAL_NS),
              i == 137 ? ANEMO_COLOR_BAD : ANEMO_COLOR_ACCENT);
  return chart_steps (ANEMO_CHART_PLOT, table);
}

static const AnemoMark *
mark_at (AnemoChart *chart, double x, double y)
{
  const AnemoMark *mark = anemo_chart_get_mark (chart, anemo_chart_hit_test (chart, x, y));

  g_assert_nonnull (mark);
  return mark;
}

static const AnemoMark *
mark_over (AnemoChart *chart, double step)
{
  const AnemoViewport *viewport = anemo_chart_get_viewport (chart);

  return mark_at (chart, anemo_viewport_to_pixel (viewport, step),
                  viewport->area.y + viewport->area.height - 1);
}

static void
test_spike_survives (void)
{
  g_autoptr (AnemoChart) chart = new_plot (5000);

  g_assert_cmpuint (anemo_chart_get_scene (chart)->shapes[ANEMO_LAYER_DATA]->len, <=, WIDTH);
  g_assert_cmpstr (mark_over (chart, 137)->title, ==, "Step 137");
  g_assert_cmpuint (mark_over (chart, 137)->key.record, ==, 273);
}

static void
test_scale_fits_the_usual (void)
{
  g_autoptr (AnemoChart) chart = new_plot (200);
  const cairo_rectangle_t *area = &anemo_chart_get_viewport (chart)->area;
  GArray *dots = anemo_chart_get_scene (chart)->shapes[ANEMO_LAYER_DATA];

  g_assert_cmpuint (dots->len, ==, 198);
  g_assert_cmpfloat (g_array_index (dots, AnemoSceneShape, 0).shape.box.y, <,
                     area->y + area->height / 2);
  g_assert_cmpfloat (find_text (chart, "300 µs")->bounds.y, <, area->y);
  g_assert_cmpfloat (find_text (chart, "50.0 µs")->bounds.y, <, area->y);
}

static void
test_few_points (void)
{
  for (guint count = 1; count <= 3; count++)
    {
      g_autoptr (AnemoChart) chart = new_plot (count);

      g_assert_cmpint (anemo_chart_get_n_marks (chart), ==, (int)count);
      g_assert_cmpuint (mark_over (chart, count)->key.last_record, ==, 2UL * count);
      g_assert_false (anemo_viewport_can_zoom_in (anemo_chart_get_viewport (chart)));
    }
}

static void
test_zoom_pan_and_range (void)
{
  g_autoptr (AnemoChart) chart = new_plot (1000);
  AnemoViewport *viewport = anemo_chart_get_viewport (chart);
  double height = anemo_chart_get_scene (chart)->height;
  double x = anemo_viewport_to_pixel (viewport, 600);
  AnemoKey range = anemo_chart_get_range (chart, (AnemoInterval){ 9.5, 20.5 });

  g_assert_cmpuint (range.record, ==, 19);
  g_assert_cmpuint (range.last_record, ==, 40);
  g_assert_cmpuint (anemo_chart_get_range (chart, (AnemoInterval){ 9.2, 9.8 }).record, ==, 0);

  anemo_viewport_zoom (viewport, 50, x);
  g_assert_cmpfloat (anemo_chart_layout (chart, &(AnemoChartStyle){ 0 }, WIDTH), ==, height);
  g_assert_cmpint (anemo_chart_get_n_marks (chart), ==, 20);
  g_assert_cmpstr (mark_at (chart, x, height / 2)->title, ==, "Step 600");

  anemo_viewport_pan (viewport, 1e9);
  g_assert_cmpfloat_with_epsilon (viewport->shown.from, 980.5, 1e-4);
  anemo_viewport_zoom (viewport, 1e-3, x);
  g_assert_false (anemo_viewport_is_zoomed (viewport));
}

static void
test_histogram (void)
{
  g_autoptr (AnemoTable) table = new_steps ();

  add_step (table, "", 10, 20, anemo_count (30), ANEMO_COLOR_ACCENT);
  add_step (table, "", 20, 30, anemo_count (0), ANEMO_COLOR_ACCENT);
  add_step (table, "", 30, 40, anemo_count (10), ANEMO_COLOR_ACCENT);

  g_autoptr (AnemoChart) chart = chart_steps (ANEMO_CHART_HISTOGRAM, table);
  AnemoBox high = shape_of (chart, "10 to 20").box;
  AnemoBox low = shape_of (chart, "30 to 40").box;
  g_assert_cmpfloat_with_epsilon (high.height, 3 * low.height, 2.5);
  g_assert_null (find_shape (chart, "20 to 30"));
  g_assert_cmpstr (mark_at (chart, low.x + 1, high.y)->title, ==, "30 to 40");
  assert_tooltip (chart, "10 to 20", "Value=30;Share=75.0%;");
}

static void
test_heat_map (void)
{
  g_autoptr (AnemoTable) table = new_steps ();

  for (guint i = 1; i <= 600; i++)
    {
      add_step (table, "a", i, i, anemo_real (ANEMO_QUANTITY_CHANGE, -0.5), ANEMO_COLOR_ACCENT);
      add_step (table, "b", i, i, anemo_real (ANEMO_QUANTITY_CHANGE, i == 137), ANEMO_COLOR_ACCENT);
    }

  g_autoptr (AnemoChart) chart = chart_steps (ANEMO_CHART_HEAT_MAP, table);
  const AnemoSceneShape *fast = find_shape (chart, "a · Step 1");
  const AnemoSceneShape *slow = find_shape (chart, "b · Step 137");
  g_assert_cmpint (anemo_chart_get_n_marks (chart), <, 600);
  g_assert_cmpfloat (fast->fill.blue, >, fast->fill.red + 0.3);
  g_assert_cmpfloat (slow->fill.red, >, slow->fill.blue + 0.3);
  g_assert_cmpfloat (slow->shape.box.y, >, fast->shape.box.y);
  g_assert_cmpuint (mark_at (chart, slow->shape.box.x, slow->shape.box.y)->key.record, ==, 273);

  AnemoKey range = anemo_chart_get_range (chart, (AnemoInterval){ 9.5, 20.5 });
  g_assert_cmpuint (range.record, ==, 19);
  g_assert_cmpuint (range.last_record, ==, 40);

  /* Half of step 130, nine whole steps, and half of step 140, on both lines. */
  AnemoViewport *viewport = anemo_chart_get_viewport (chart);
  anemo_viewport_show (viewport, (AnemoInterval){ 130, 140 });
  anemo_chart_layout (chart, &(AnemoChartStyle){ 0 }, WIDTH);
  g_assert_cmpint (anemo_chart_get_n_marks (chart), ==, 22);
  g_assert_cmpfloat (find_shape (chart, "a · Step 130")->shape.box.x, ==, viewport->area.x);
}

/* n^2 microseconds, measured at 10 and 100 and predicted for 1,000, within a half either way. */
static AnemoChart *
new_curves (double width)
{
  static const AnemoColumn columns[] = {
    { "name", "Curve" },
    { "size", "Size", ANEMO_QUANTITY_NUMBER },
    { "fitted", "Fitted", ANEMO_QUANTITY_TIME },
    { "low", "From", ANEMO_QUANTITY_TIME },
    { "high", "To", ANEMO_QUANTITY_TIME },
    { "measured", "Measured", ANEMO_QUANTITY_TIME },
  };
  g_autoptr (AnemoTable) table = anemo_table_new ("curves", "", columns, G_N_ELEMENTS (columns));

  for (gint64 n = 10; n <= 1000; n *= 10)
    anemo_table_add_row (table, NULL, anemo_text ("GPU"), anemo_integer (ANEMO_QUANTITY_NUMBER, n),
                         anemo_time (1000 * n * n), anemo_time (500 * n * n),
                         anemo_time (1500 * n * n), time_or_gap (n < 1000 ? 1000 * n * n : -1));
  /* Zero has no place on a logarithmic axis. */
  anemo_table_add_row (table, NULL, anemo_text ("CPU"), anemo_integer (ANEMO_QUANTITY_NUMBER, 10),
                       anemo_time (0), time_or_gap (-1), time_or_gap (-1), anemo_time (0));
  return lay_out ((AnemoChartSpec){ ANEMO_CHART_CURVES, "curves", "Curves", table,
                                    .labels = { "name" },
                                    .values = { "fitted", "low", "high", "measured" }, .x = "size",
                                    .marked_x = 1000 },
                  width);
}

static void
test_curves_are_logarithmic (void)
{
  g_autoptr (AnemoChart) chart = new_curves (WIDTH);
  AnemoBox first = shape_of (chart, "GPU · n = 10").box;
  AnemoBox second = shape_of (chart, "GPU · n = 100").box;
  AnemoQuad predicted = shape_of (chart, "GPU · n = 1,000").quad;
  double x = second.x + second.width / 2;
  double y = second.y + second.height / 2;

  g_assert_cmpfloat_with_epsilon (predicted.x[0] - x, second.x - first.x, 0.01);
  g_assert_cmpfloat_with_epsilon (predicted.y[1] - y, second.y - first.y, 0.01);
  g_assert_cmpfloat_with_epsilon (find_text (chart, "100")->text.x, x, 1);
  g_assert_cmpfloat_with_epsilon (find_text (chart, "10 ms")->text.y, y, 1);
  g_assert_cmpstr (mark_at (chart, x + 7, y)->title, ==, "GPU · n = 100");
  g_assert_nonnull (find_text (chart, "n = 1,000"));
  g_assert_nonnull (find_text (chart, "CPU"));
  assert_tooltip (chart, "GPU · n = 1,000",
                  "Fitted=1.00 s (1,000,000,000 ns);From=500 ms (500,000,000 ns);"
                  "To=1.50 s (1,500,000,000 ns);");
}

static void
test_curves_keep_labels_apart (void)
{
  for (guint width = 160; width <= 1600; width += 90)
    {
      g_autoptr (AnemoChart) chart = new_curves (width);
      const GArray *texts = anemo_chart_get_scene (chart)->texts;

      for (guint i = 0; i < texts->len; i++)
        {
          cairo_rectangle_t a = g_array_index (texts, AnemoSceneText, i).bounds;

          g_assert_true (a.x >= 0 && a.y >= 0 && a.x + a.width <= width + 1);
          for (guint j = 0; j < i; j++)
            {
              cairo_rectangle_t b = g_array_index (texts, AnemoSceneText, j).bounds;

              g_assert_true (a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height
                             || b.y >= a.y + a.height);
            }
        }
    }
}

static void
test_charts_over_time_keep_a_spike (void)
{
  static const AnemoColumn columns[] = {
    { "name", "Name" },
    { "from", "From", ANEMO_QUANTITY_TIME },
    { "to", "To", ANEMO_QUANTITY_TIME },
    { "share", "Share", ANEMO_QUANTITY_SHARE },
  };
  static const AnemoChartKind kinds[] = { ANEMO_CHART_RATES, ANEMO_CHART_HEAT_MAP };
  static const char *const titles[] = { "7.777–7.778 s", "a · 7.777–7.778 s" };
  g_autoptr (AnemoTable) table = anemo_table_new ("rows", "Rows", columns, G_N_ELEMENTS (columns));

  for (gint64 i = 0; i < 10000; i++)
    anemo_table_add_row (table, NULL, anemo_text ("a"), anemo_time (i * 1000000),
                         anemo_time ((i + 1) * 1000000), anemo_share (i == 7777 ? 9 : 1, 10));
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (AnemoChart) chart = lay_out ((AnemoChartSpec){ kinds[i],
                                                                "chart",
                                                                "Chart",
                                                                table,
                                                                { "name" },
                                                                { "share" },
                                                                .x = "from",
                                                                .x_end = "to" },
                                              600);

      g_assert_cmpint (anemo_chart_get_n_marks (chart), <=, 300);
      g_assert_nonnull (find_shape (chart, titles[i]));
      g_assert_true (anemo_chart_is_over_time (chart));
    }
}

/* An odd point, two of its group, and one of another. */
static void
test_scatter (void)
{
  static const AnemoColumn columns[] = {
    { "name", "Name" },
    { "group", "Group" },
    { "x", "Across", ANEMO_QUANTITY_NUMBER },
    { "y", "Up", ANEMO_QUANTITY_NUMBER },
    { "score", "Score", ANEMO_QUANTITY_NUMBER },
  };
  static const struct
  {
    const char *name;
    guint group;
    gint64 x, y, score;
  } rows[] = {
    { "odd", 0, 4, 0, 3 }, { "a", 0, 0, 0, 0 }, { "b", 0, 1, 1, 0 }, { "c", 1, 2, 0, 0 }
  };
  g_autoptr (AnemoTable) table = anemo_table_new ("points", "", columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    anemo_table_add_row (
        table, (&(AnemoKey){ .record = i + 1, .color = ANEMO_COLOR_OF_GRAPH (rows[i].group) }),
        anemo_text (rows[i].name), anemo_text (rows[i].group == 0 ? "One" : "Two"),
        anemo_count (rows[i].x), anemo_count (rows[i].y), anemo_count (rows[i].score));

  g_autoptr (AnemoChart) chart = lay_out (
      (AnemoChartSpec){ ANEMO_CHART_SCATTER, "points", "Points", table, .labels = { "name" },
                        .values = { "x", "y", "score" }, .legend = "group" },
      WIDTH);
  AnemoBox odd = shape_of (chart, "odd · One").box;
  AnemoBox a = shape_of (chart, "a · One").box;
  AnemoBox b = shape_of (chart, "b · One").box;

  g_assert_cmpfloat_with_epsilon (odd.x - a.x, 4 * (b.x - a.x), 0.01);
  g_assert_cmpfloat (b.y, <, a.y);
  g_assert_cmpint (shape_of (chart, "c · Two").kind, !=, shape_of (chart, "a · One").kind);
  g_assert_cmpuint (mark_at (chart, b.x - 3, b.y)->key.record, ==, 3);
  g_assert_cmpint (find_mark (chart, "odd · One"), ==, 0);
  /* Four points and one ring. */
  g_assert_cmpuint (anemo_chart_get_scene (chart)->shapes[ANEMO_LAYER_DATA]->len, ==, 5);
  g_assert_cmpfloat (find_text (chart, "odd")->text.x, <, odd.x);
  g_assert_nonnull (find_text (chart, "Two"));
  assert_tooltip (chart, "odd · One", "Score=3;");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plot/spike-survives", test_spike_survives);
  g_test_add_func ("/plot/scale-fits-the-usual", test_scale_fits_the_usual);
  g_test_add_func ("/plot/few-points", test_few_points);
  g_test_add_func ("/plot/zoom-pan-and-range", test_zoom_pan_and_range);
  g_test_add_func ("/histogram/bins", test_histogram);
  g_test_add_func ("/heat-map/cells", test_heat_map);
  g_test_add_func ("/curves/logarithmic", test_curves_are_logarithmic);
  g_test_add_func ("/curves/labels-apart", test_curves_keep_labels_apart);
  g_test_add_func ("/charts-over-time-keep-a-spike", test_charts_over_time_keep_a_spike);
  g_test_add_func ("/scatter", test_scatter);
  return g_test_run ();
}
