/* The outlines that charts are made of. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef enum
{
  ANEMO_SHAPE_BOX,
  ANEMO_SHAPE_SECTOR,
  ANEMO_SHAPE_QUAD,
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

/* Four corners in order; two may coincide. It takes the pointer in the whole of its bounds. */
typedef struct
{
  double x[4], y[4];
} AnemoQuad;

typedef enum
{
  ANEMO_SYMBOL_SWATCH,
  ANEMO_SYMBOL_DOT,
  ANEMO_SYMBOL_DIAMOND,
  ANEMO_SYMBOL_ARROW, /* points up */
  ANEMO_SYMBOL_DASH,
} AnemoSymbol;

typedef struct
{
  AnemoShapeKind kind;
  union
  {
    AnemoBox box;
    AnemoSector sector;
    AnemoQuad quad;
  };
} AnemoShape;

AnemoShape anemo_shape_box (double x, double y, double width, double height, double radius);
AnemoShape anemo_shape_sector (AnemoSector sector);
AnemoShape anemo_shape_line (double x1, double y1, double x2, double y2, double thickness);
/* Centred on the point. */
AnemoShape anemo_shape_symbol (AnemoSymbol symbol, double x, double y, double size);

void anemo_shape_trace (const AnemoShape *self, cairo_t *cr);
gboolean anemo_shape_contains (const AnemoShape *self, double x, double y);
cairo_rectangle_t anemo_shape_get_bounds (const AnemoShape *self);

void anemo_sector_get_point (const AnemoSector *self, double turn, double radius, double *x,
                             double *y);
