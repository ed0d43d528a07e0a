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
} AnemoChartClass;

const AnemoChartClass *anemo_chart_class_get (AnemoChartKind kind);
