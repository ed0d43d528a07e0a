/* A scene as SVG elements, with real text. It knows no kind of chart. */
#pragma once

#include "charts/scene.h"
#include "writers/svg-colors.h"

typedef struct
{
  /* Each mark becomes a group of the class "m" with a title; its areas have the class "a". */
  gboolean tooltips;
  /* For a page that has a style sheet: the same chart laid out in the dark style, and where to keep
   * the colours of both. Without them, colours and fonts are written as attributes. */
  const AnemoScene *dark;
  AnemoColorSheet *colors;
} AnemoSvgOptions;

/* The scene of a chart that is laid out, once all its marks have their words. */
const AnemoScene *anemo_svg_complete_scene (AnemoChart *chart);

/* Call it under anemo_portable_numbers_new (). */
void anemo_svg_add_scene (GString *out, const AnemoScene *scene, const AnemoSvgOptions *options);
