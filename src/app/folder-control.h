/* The control of a view's folder option: it shows the source folder, changes it and clears it. */
#pragma once

#include "analyses/analysis.h"

#include <gtk/gtk.h>

GtkWidget *anemo_folder_control_new (const AnemoOption *option);
/* The path may be NULL. */
void anemo_folder_control_show (GtkWidget *control, const char *path);
