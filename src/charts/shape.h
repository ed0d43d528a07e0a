/* The outlines that charts are made of. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef enum
{
  ANEMO_SHAPE_BOX,
  ANEMO_SHAPE_SECTOR,
} AnemoShapeKind;

typedef struct
{
  double x, y, width, height;
  double left_radius, right_radius;
} AnemoBox;

/* Part of a ring. Angles are in turns, clockwise from the top. */
typedef struct
{
  double x, y;
  double inner, outer;
  double start, end;
  double gap; /* left unpainted between neighbours, in pixels */
} AnemoSector;

typedef struct
{
  AnemoShapeKind kind;
  union
  {
    AnemoBox box;
    AnemoSector sector;
  };
} AnemoShape;

AnemoShape anemo_shape_box (double x, double y, double width, double height, double radius);
AnemoShape anemo_shape_sector (AnemoSector sector);

void anemo_shape_trace (const AnemoShape *self, cairo_t *cr);
gboolean anemo_shape_contains (const AnemoShape *self, double x, double y);
cairo_rectangle_t anemo_shape_get_bounds (const AnemoShape *self);

void anemo_sector_get_point (const AnemoSector *self, double turn, double radius, double *x,
                             double *y);
