/* The parts of a result view, from top to bottom. A new kind of content is one more section. */
#pragma once

#include "app/widgets/result-view.h"

typedef struct
{
  GtkWidget *view; /* repeats the "key-activated" of the items */
  gboolean compact;
  AnemoResult *result;
  AnemoProfile *profile;
  AnemoTimeUnit time_unit;
} AnemoShownResult;

/* A container of like items. Items are reused from one result to the next, so nothing flashes. */
typedef struct
{
  const char *style_class;
  gboolean when_unavailable; /* shown for unavailable results, and not for the others */
  int item_width;            /* from which items stand side by side; 0 stacks them */
  int spacing[2];            /* between items, by AnemoPresentation */

  guint (*count_items) (const AnemoShownResult *shown);
  GtkWidget *(*create_item) (const AnemoShownResult *shown);
  void (*show_item) (GtkWidget *item, const AnemoShownResult *shown, guint position); /* or NULL */

  gboolean flat_when_compact; /* its items have no edges then, and need columns to look tidy */
} AnemoResultSection;

const AnemoResultSection *anemo_result_sections_get (guint *n_sections);
