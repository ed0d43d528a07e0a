/* A menu that sorts and hides the columns of a view. It is also the keyboard's way to sort, as
 * GTK's titles take no focus. */
#pragma once

#include <gtk/gtk.h>

/* Its items use the actions of anemo_column_actions_new (), under the prefix "columns". */
GMenuModel *anemo_column_menu_new (GtkColumnView *view);
/* They must not outlive the view. The last column on show cannot be hidden. */
GSimpleActionGroup *anemo_column_actions_new (GtkColumnView *view);
