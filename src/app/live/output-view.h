/* What a program prints. It keeps to the newest line unless the user has scrolled away. */
#pragma once

#include <adwaita.h>

#define ANEMO_TYPE_OUTPUT_VIEW (anemo_output_view_get_type ())
G_DECLARE_FINAL_TYPE (AnemoOutputView, anemo_output_view, ANEMO, OUTPUT_VIEW, AdwBin)

/* The buffer may be NULL. */
void anemo_output_view_set_buffer (AnemoOutputView *self, GtkTextBuffer *buffer);
