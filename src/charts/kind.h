/* What a kind of chart implements. Each has a file of its own and a line in the table in kinds.c.
 */
#pragma once

#include "charts/data.h"
#include "charts/scene.h"

typedef struct
{
  const char *title; /* for screen readers; untranslated */
  /* Adds to an empty scene. The data holds at least one figure that is not zero. */
  void (*layout) (AnemoScene *scene, const AnemoChartData *data, gpointer state);

  /* The rest is for kinds that keep something between layouts, such as a zoom. */
  gpointer (*new_state) (const AnemoChartData *data);
  GDestroyNotify free_state;
  gboolean (*activate) (gpointer state, int mark);

  /* With the first, a kind gets zoom and pan, and its layout sets the area. The second gives the
   * records of a selection, unless the axis is a time. */
  AnemoViewport *(*get_viewport) (gpointer state);
  AnemoKey (*get_range) (const AnemoChartData *data, gpointer state, AnemoInterval interval);

  /* Gives the title and the lines of a lazy mark, when they are first asked for. */
  void (*complete_mark) (AnemoScene *scene, const AnemoChartData *data, int mark, guint row);
  /* Paints over the scene what depends on the highlighted mark, which may be ANEMO_NO_MARK. */
  void (*paint_over) (gpointer state, cairo_t *cr, int highlighted);
} AnemoChartClass;

const AnemoChartClass *anemo_chart_class_get (AnemoChartKind kind);
