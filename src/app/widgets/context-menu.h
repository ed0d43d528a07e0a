/* A menu that opens where it was asked for: by the secondary button, Menu or Shift+F10. */
#pragma once

#include <gtk/gtk.h>

/* The point is in the owner's coordinates, or NULL when a key asked. */
typedef void (*AnemoContextMenuFunc) (GtkWidget *owner, const graphene_point_t *point);

/* Calls the function when the target, which is the owner or lies in it, is asked for its menu. */
void anemo_context_menu_attach (GtkWidget *owner, GtkWidget *target, AnemoContextMenuFunc open);

/* The popover is made from the items of the first call. It stays a child of the owner, which must
 * unparent its children when disposed. */
void anemo_context_menu_show (GtkWidget *owner, GMenuModel *items, const graphene_point_t *point);
