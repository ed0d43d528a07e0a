/* The window before anything is open: the logo, ways to begin, and recent files. */
#pragma once

#include "app/preferences.h"

#include <adwaita.h>

#define ANEMO_TYPE_WELCOME (anemo_welcome_get_type ())
G_DECLARE_FINAL_TYPE (AnemoWelcome, anemo_welcome, ANEMO, WELCOME, AdwBin)

GtkWidget *anemo_welcome_new (AnemoPreferences *preferences);
