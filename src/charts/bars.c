/* A horizontal bar for each row and value. */
#include "charts/kind.h"
#include "charts/rows.h"
#include "charts/tooltip.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SLIVER 2

static void
add_bar (AnemoRows *rows, const AnemoItem *item, guint position, const AnemoLane *lane)
{
  AnemoScene *scene = rows->scene;
  AnemoValue value = item->values[position];
  double number = anemo_value_to_double (value);
  double end = rows->axis.zero;
  int mark = anemo_tooltip_add_value_mark (scene, rows->data, item, position);

  anemo_scene_add_area (scene, lane->area, mark);
  if (anemo_value_is_number (value) && number != 0)
    {
      double length = fmax (fabs (number) * rows->axis.scale, SLIVER);
      AnemoShape bar = anemo_shape_box (end, lane->top, length, rows->thickness, 0);
      AnemoColor color = rows->data->values.len > 1
                             ? anemo_chart_data_get_column (rows->data, position)->color
                             : item->key.color;

      if (number > 0)
        {
          bar.box.right_radius = rows->radius;
          end += length;
        }
      else
        {
          bar.box.left_radius = rows->radius;
          bar.box.x -= length;
        }
      anemo_scene_add_shape (scene, ANEMO_LAYER_DATA, bar, anemo_scene_color (scene, color), mark);
    }
  anemo_rows_add_figure (rows, lane, end, value);
}

static void
layout (AnemoScene *scene, const AnemoChartData *data, gpointer state)
{
  guint shown[ANEMO_MAX_CHART_COLUMNS];
  guint n_shown = 0;
  AnemoRows rows;

  /* A column that no row has is named once, in the legend. */
  for (guint i = 0; i < data->values.len; i++)
    if (anemo_value_is_number (data->totals[i]))
      shown[n_shown++] = i;

  anemo_rows_init (&rows, scene, data, n_shown);
  for (guint i = 0; i < rows.items->len; i++)
    for (guint j = 0; j < n_shown; j++)
      {
        AnemoValue value = g_array_index (rows.items, AnemoItem, i).values[shown[j]];

        anemo_rows_include (&rows, anemo_value_to_double (value), value);
      }
  anemo_rows_arrange (&rows);

  for (guint i = 0; i < rows.items->len; i++)
    {
      const AnemoItem *item = &g_array_index (rows.items, AnemoItem, i);
      AnemoLane lanes[ANEMO_MAX_CHART_COLUMNS];

      anemo_rows_add_row (&rows, item, lanes);
      for (guint j = 0; j < n_shown; j++)
        add_bar (&rows, item, shown[j], &lanes[j]);
    }
  anemo_rows_finish (&rows, data->values.len > 1);
}

const AnemoChartClass anemo_bars_class = { .title = N_ ("Bar chart"), .layout = layout };
