/* Profiles that show another one's records renamed or in part. They share its columns, and every
 * analysis works on them as on any other. */
#pragma once

#include "model/profile.h"

/* Gives each graph the name at its id. Graphs that get one name merge, and so do their tasks. */
AnemoProfile *anemo_profile_rename_graphs (AnemoProfile *self, const char *const *names);

/* Flags by id, nonzero for what stays. NULL keeps all. */
typedef struct
{
  const guint8 *graphs;
  const guint8 *tasks;
  const guint8 *records; /* by index, up to anemo_profile_get_record_limit () */
} AnemoSubset;

/* The catalog, and so every id, stays the same. */
AnemoProfile *anemo_profile_select (AnemoProfile *self, const AnemoSubset *subset);
