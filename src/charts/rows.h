/* The frame of charts with a row for each item: names, hit areas, the axis and the legend. */
#pragma once

#include "charts/axis.h"
#include "charts/data.h"

typedef struct
{
  AnemoScene *scene;
  const AnemoChartData *data;
  GArray *items;  /* of AnemoItem */
  guint n_hidden; /* rows that neither fit nor add up */
  AnemoAxis axis;
  guint n_lanes; /* bars in a row */
  double thickness;
  double radius;
  gboolean names_above;
  double name_room;
  double low, high;
  double value_room;
} AnemoRows;

/* Where one bar of a row goes. */
typedef struct
{
  AnemoShape area;
  double top;
} AnemoLane;

/* Call these in their order. */
void anemo_rows_init (AnemoRows *self, AnemoScene *scene, const AnemoChartData *data,
                      guint n_lanes);
/* Makes room for a bar of this length, and for its figure. */
void anemo_rows_include (AnemoRows *self, double length, AnemoValue figure);
void anemo_rows_arrange (AnemoRows *self);
/* Adds an item's name, and fills in a lane for each of its bars. */
void anemo_rows_add_row (AnemoRows *self, const AnemoItem *item, AnemoLane *lanes);
void anemo_rows_add_figure (AnemoRows *self, const AnemoLane *lane, double bar_end,
                            AnemoValue figure);
/* Adds the axis, and a legend of the value columns or else of the rows' colours. */
void anemo_rows_finish (AnemoRows *self, gboolean colored_by_column);
