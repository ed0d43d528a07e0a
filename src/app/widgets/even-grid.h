/* Lays its children out in as few rows as fit, shared evenly, so that five
 * children stand as five, or as three and two, never as four and one. Children are added with
 * gtk_widget_set_parent. One with the style class "wide" has a row to itself. */
#pragma once

#include <gtk/gtk.h>

#define ANEMO_TYPE_EVEN_GRID (anemo_even_grid_get_type ())
G_DECLARE_FINAL_TYPE (AnemoEvenGrid, anemo_even_grid, ANEMO, EVEN_GRID, GtkWidget)

/* Children stand side by side only where each gets the comfortable width. A shorter row
 * either fills the whole width or keeps to the columns above it. */
GtkWidget *anemo_even_grid_new (int comfortable_width, int spacing, gboolean keeps_columns);
