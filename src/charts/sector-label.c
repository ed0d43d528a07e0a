#include "charts/sector-label.h"

#include <math.h>

#define MARGIN 3
#define N_PROBES 8

static gboolean
fits (const AnemoSector *sector, const AnemoText *text, double height)
{
  AnemoShape shape = anemo_shape_sector (*sector);

  for (int i = 0; i <= N_PROBES; i++)
    for (int side = -1; side <= 1; side++)
      {
        double along = (text->room + 2 * MARGIN) * ((double)i / N_PROBES - 0.5);
        double across = side * height / 2;

        if (!anemo_shape_contains (
                &shape, text->x + along * cos (text->angle) - across * sin (text->angle),
                text->y + along * sin (text->angle) + across * cos (text->angle)))
          return FALSE;
      }
  return TRUE;
}

void
anemo_sector_add_label (const AnemoSector *sector, AnemoScene *scene, const char *name,
                        AnemoRgba fill)
{
  static const double lengths[] = { 1, 0.8, 0.6 };
  double turn = (sector->start + sector->end) / 2;
  double radius = (sector->inner + sector->outer) / 2;
  /* A half turn more or less keeps the text upright. */
  double angles[] = { 0, remainder (2 * G_PI * turn, G_PI),
                      remainder (2 * G_PI * turn - G_PI_2, G_PI) };
  double height = anemo_typesetter_get_height (scene->typesetter, ANEMO_FONT_SMALL);
  AnemoText text = { name, ANEMO_FONT_SMALL, anemo_rgba_ink_on (fill), .align = 0.5 };

  if ((sector->end - sector->start) * 2 * G_PI * radius < height)
    return;

  double width = anemo_scene_measure (scene, text.font, name);
  anemo_sector_get_point (sector, turn, radius, &text.x, &text.y);
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    for (guint j = 0; j < G_N_ELEMENTS (angles); j++)
      {
        text.room = ceil (width * lengths[i]);
        text.angle = angles[j];
        if ((i == 0 || text.room >= 4 * height) && fits (sector, &text, height))
          {
            anemo_scene_add_text (scene, text);
            return;
          }
      }
}
