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
  double high_of_others;
  double value_room;
} AnemoRows;

/* Where one bar of a row goes. */
typedef struct
{
  AnemoShape area; /* the first lane's is the whole row, and the others' lie over it */
  double top;
  gboolean has_pieces; /* for a chart to set: a break then comes before them all */
} AnemoLane;

/* Call these in their order. */
void anemo_rows_init (AnemoRows *self, AnemoScene *scene, const AnemoChartData *data,
                      guint n_lanes);
/* The same for a chart that folds its own rows. Takes the array of AnemoItem. */
void anemo_rows_init_with_items (AnemoRows *self, AnemoScene *scene, const AnemoChartData *data,
                                 GArray *items, guint n_lanes);
/* Makes room for a bar of this length, and for its figure. */
void anemo_rows_include (AnemoRows *self, const AnemoItem *item, double length, AnemoValue figure);
void anemo_rows_arrange (AnemoRows *self);
/* Adds an item's name, and fills in a lane for each of its bars. */
void anemo_rows_add_row (AnemoRows *self, const AnemoItem *item, AnemoLane *lanes);
/* A bar's length in pixels: a sliver at least, unless it is zero or NaN. */
double anemo_rows_scale (const AnemoRows *self, double length);
/* Whether a bar is too long for the axis, and so is drawn shorter and with a break. */
gboolean anemo_rows_is_broken (const AnemoRows *self, double length);
void anemo_rows_add_break (AnemoRows *self, const AnemoLane *lane, double x);
/* Follows the bar's shapes. Adds its figure, and its break. */
void anemo_rows_end_bar (AnemoRows *self, const AnemoLane *lane, double length, AnemoValue figure);
/* Adds the axis, and a legend of the value columns or else of the rows' colours. */
void anemo_rows_finish (AnemoRows *self, gboolean colored_by_column);
/* In its place, for a chart without a legend, which then frees the items itself. */
void anemo_rows_add_axis (AnemoRows *self);
