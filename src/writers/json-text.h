/* Text in streamed JSON. */
#pragma once

#include <glib.h>

/* In quotes, with control characters escaped and invalid UTF-8 replaced. */
void anemo_json_append_string (GString *json, const char *text);
