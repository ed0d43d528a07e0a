/* The application: its command line, styles, shortcuts and preferences. */
#pragma once

#include <adwaita.h>

#define ANEMO_TYPE_APPLICATION (anemo_application_get_type ())
G_DECLARE_FINAL_TYPE (AnemoApplication, anemo_application, ANEMO, APPLICATION, AdwApplication)

AnemoApplication *anemo_application_new (void);
