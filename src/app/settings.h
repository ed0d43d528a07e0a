/* Finds the GSettings schema and a place to keep its values, installed or not. */
#pragma once

#include <gio/gio.h>

/* NULL when the schema is nowhere to be found. */
GSettings *anemo_settings_open (gboolean has_session_bus);
