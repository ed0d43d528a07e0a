/* The pages of docs/, which are built into the program. A place in them is named as a link names
 * it: "page.md" or "page.md#heading". */
#pragma once

#include "analyses/analysis.h"

#define ANEMO_USER_GUIDE "user-guide.md"

typedef struct
{
  const char *name; /* of its file */
  const char *title;
  const char *text;
} AnemoManualPage;

/* Ends in one without a name. */
const AnemoManualPage *anemo_manual_list_pages (void);
/* NULL for a place outside the manual. */
const AnemoManualPage *anemo_manual_find_page (const char *place);
/* Where the user guide leads from the view's title, or else the page that is named after it, or
 * else the guide's section on views. */
char *anemo_manual_find_topic (const AnemoAnalysis *view);
