/* Puts plain text into HTML or SVG, where it stays text. */
#pragma once

#include <glib.h>

/* Fit for content and for a quoted attribute. Control characters are spelled out, and an enormous
 * text loses its middle. */
void anemo_markup_add_text (GString *out, const char *text);

/* The tag is the writer's own, and may have attributes: "p class='dim'". An empty or NULL text adds
 * nothing. */
void anemo_markup_add_element (GString *out, const char *tag, const char *text);
/* The same, and frees the text. */
void anemo_markup_take_element (GString *out, const char *tag, char *text);
