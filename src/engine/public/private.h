/* What the files of the public interface share. None of it is exported. */
#pragma once

#include "engine/engine.h"
#include "engine/public/anemo.h"

#pragma GCC visibility push(hidden)

/* Takes the table. The owner, which may be NULL, is what its lazy rows need alive. */
AnemoFrame *anemo_frame_new_take (AnemoTable *table, gpointer owner);
AnemoFrame *anemo_frame_new_for_notices (const AnemoNotices *notices);

/* Takes the result; NULL gives NULL. The notices are those of the input. */
AnemoOutcome *anemo_outcome_new_take (AnemoResult *result, const AnemoNotices *notices);

/* Any analysis of the registry, also those across runs. */
const AnemoAnalysis *anemo_find_analysis (const char *id, GError **error);
/* Those that have something to show of the profile; all, for NULL. */
AnemoFrame *anemo_list_views_of (AnemoProfile *profile);

/* A caller's settings, as a view's options and a filter. */
typedef struct
{
  AnemoOptions *options;
  AnemoFilter filter;
} AnemoSettings;

/* Start from zeros, or a steady filter. Fails for a name that the view does not take. */
gboolean anemo_settings_read (AnemoSettings *self, const AnemoAnalysis *view, GHashTable *given,
                              GError **error);
void anemo_settings_clear (AnemoSettings *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnemoSettings, anemo_settings_clear)

gboolean anemo_check_locations (const char *const *locations, GError **error);

#pragma GCC visibility pop
