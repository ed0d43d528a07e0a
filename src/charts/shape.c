#include "charts/shape.h"

#include <math.h>

#define TAU (2 * G_PI)
#define THINNEST_SECTOR 0.75

AnemoShape
anemo_shape_box (double x, double y, double width, double height, double radius)
{
  return (AnemoShape){ ANEMO_SHAPE_BOX, .box = { x, y, width, height, radius, radius } };
}

AnemoShape
anemo_shape_sector (AnemoSector sector)
{
  return (AnemoShape){ ANEMO_SHAPE_SECTOR, .sector = sector };
}

AnemoShape
anemo_shape_line (double x1, double y1, double x2, double y2, double thickness)
{
  double angle = atan2 (y2 - y1, x2 - x1);
  double dx = sin (angle) * thickness / 2;
  double dy = -cos (angle) * thickness / 2;

  return (AnemoShape){ ANEMO_SHAPE_QUAD, .quad = { { x1 + dx, x2 + dx, x2 - dx, x1 - dx },
                                                   { y1 + dy, y2 + dy, y2 - dy, y1 - dy } } };
}

AnemoShape
anemo_shape_symbol (AnemoSymbol symbol, double x, double y, double size)
{
  double half = size / 2;

  switch (symbol)
    {
    case ANEMO_SYMBOL_DOT:
      return anemo_shape_box (x - half, y - half, size, size, half);
    case ANEMO_SYMBOL_DIAMOND:
      return (AnemoShape){ ANEMO_SHAPE_QUAD,
                           .quad = { { x, x + half, x, x - half }, { y - half, y, y + half, y } } };
    case ANEMO_SYMBOL_ARROW:
      return (AnemoShape){ ANEMO_SHAPE_QUAD,
                           .quad = { { x, x + half, x, x - half },
                                     { y - half, y + half, y + half / 2, y + half } } };
    case ANEMO_SYMBOL_DASH:
      return anemo_shape_box (x - half, round (y - 1), size, 2, 1);
    default:
      return anemo_shape_box (x - half, round (y - half), size, size, 0.3 * size);
    }
}

static double
to_radians (double turn)
{
  return (turn - 0.25) * TAU;
}

void
anemo_sector_get_point (const AnemoSector *self, double turn, double radius, double *x, double *y)
{
  *x = self->x + radius * cos (to_radians (turn));
  *y = self->y + radius * sin (to_radians (turn));
}

static void
trace_box (const AnemoBox *box, cairo_t *cr)
{
  double most = MIN (box->width, box->height) / 2;
  double left = MIN (box->left_radius, most);
  double right = MIN (box->right_radius, most);

  if (left == 0 && right == 0)
    {
      cairo_rectangle (cr, box->x, box->y, box->width, box->height);
      return;
    }
  cairo_arc (cr, box->x + left, box->y + left, left, G_PI, 3 * G_PI_2);
  cairo_arc (cr, box->x + box->width - right, box->y + right, right, -G_PI_2, 0);
  cairo_arc (cr, box->x + box->width - right, box->y + box->height - right, right, 0, G_PI_2);
  cairo_arc (cr, box->x + left, box->y + box->height - left, left, G_PI_2, G_PI);
}

/* Half the angle that is painted at a radius. Gaps keep one width, and never eat a whole sector. */
static double
half_sweep (const AnemoSector *sector, double radius)
{
  double arc = (sector->end - sector->start) * TAU * radius;

  return MAX (arc - sector->gap, THINNEST_SECTOR) / MAX (radius, 1) / 2;
}

static void
trace_sector (const AnemoSector *sector, cairo_t *cr)
{
  gboolean whole = sector->end - sector->start > 1 - 1e-12;
  double middle = to_radians ((sector->start + sector->end) / 2);
  double outer = whole ? G_PI : half_sweep (sector, sector->outer);
  double inner = whole ? G_PI : half_sweep (sector, sector->inner);

  cairo_arc (cr, sector->x, sector->y, sector->outer, middle - outer, middle + outer);
  if (whole)
    cairo_new_sub_path (cr);
  cairo_arc_negative (cr, sector->x, sector->y, sector->inner, middle + inner, middle - inner);
}

void
anemo_shape_trace (const AnemoShape *self, cairo_t *cr)
{
  cairo_new_path (cr);
  if (self->kind == ANEMO_SHAPE_BOX)
    trace_box (&self->box, cr);
  else if (self->kind == ANEMO_SHAPE_SECTOR)
    trace_sector (&self->sector, cr);
  else
    for (int i = 0; i < 4; i++)
      cairo_line_to (cr, self->quad.x[i], self->quad.y[i]);
  cairo_close_path (cr);
}

gboolean
anemo_shape_contains (const AnemoShape *self, double x, double y)
{
  if (self->kind != ANEMO_SHAPE_SECTOR)
    {
      cairo_rectangle_t box = anemo_shape_get_bounds (self);

      return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
    }

  const AnemoSector *sector = &self->sector;
  double radius = hypot (x - sector->x, y - sector->y);
  double turn = fmod (atan2 (x - sector->x, sector->y - y) / TAU + 1, 1);
  return radius >= sector->inner && radius < sector->outer && turn >= sector->start
         && turn < sector->end;
}

static cairo_rectangle_t
bound_sector (const AnemoSector *sector)
{
  double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;

  /* The extremes lie at its ends and at the quarter turns between them. */
  for (int quarter = 0; quarter <= 4; quarter++)
    for (int rim = 0; rim < 2; rim++)
      {
        double x, y;

        anemo_sector_get_point (sector, CLAMP (quarter / 4.0, sector->start, sector->end),
                                rim == 0 ? sector->inner : sector->outer, &x, &y);
        left = MIN (left, x);
        right = MAX (right, x);
        top = MIN (top, y);
        bottom = MAX (bottom, y);
      }
  return (cairo_rectangle_t){ left, top, right - left, bottom - top };
}

static cairo_rectangle_t
bound_quad (const AnemoQuad *quad)
{
  double left = fmin (fmin (quad->x[0], quad->x[1]), fmin (quad->x[2], quad->x[3]));
  double right = fmax (fmax (quad->x[0], quad->x[1]), fmax (quad->x[2], quad->x[3]));
  double top = fmin (fmin (quad->y[0], quad->y[1]), fmin (quad->y[2], quad->y[3]));
  double bottom = fmax (fmax (quad->y[0], quad->y[1]), fmax (quad->y[2], quad->y[3]));

  return (cairo_rectangle_t){ left, top, right - left, bottom - top };
}

cairo_rectangle_t
anemo_shape_get_bounds (const AnemoShape *self)
{
  if (self->kind == ANEMO_SHAPE_QUAD)
    return bound_quad (&self->quad);
  if (self->kind == ANEMO_SHAPE_SECTOR)
    return bound_sector (&self->sector);
  return (cairo_rectangle_t){ self->box.x, self->box.y, self->box.width, self->box.height };
}
