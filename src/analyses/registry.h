/* Every view, in the order of the sidebar. */
#pragma once

#include "analyses/analysis.h"

/* Ends in NULL. */
const AnemoAnalysis *const *anemo_registry_list (void);
const AnemoAnalysis *anemo_registry_find (const char *id);
