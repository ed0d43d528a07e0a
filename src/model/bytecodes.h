/* What a bytecode log adds to a profile: the order of launches, and the objects that are copied. */
#pragma once

#include "model/profile.h"

/* The copies of one object in one direction by one graph, over the whole run. */
typedef struct
{
  guint32 graph;
  const char *task; /* launched after a copy-in, or before a copy-out; without the graph's prefix */
  const char *type; /* "FloatArray", "float[]"; NULL where the object printed only its contents */
  guint32 hash;
  gboolean to_host;
  gboolean is_once;     /* declared FIRST_EXECUTION, not EVERY_EXECUTION */
  gboolean is_repeated; /* copied in every execution, whatever was declared */
  gboolean is_inferred; /* the log does not say which of the copies declared once were made */
  gint64 size;          /* -1 where not logged */
  gint64 n_executions;  /* whose bytecodes list it */
  gint64 n_copied;      /* how many of those copied it */
} AnemoObjectCopies;

/* The task's place among its graph's launches, from 0; ANEMO_NONE when no bytecodes tell it. */
guint32 anemo_profile_get_launch_rank (AnemoProfile *self, guint32 task);

/* Whether any bytecodes belong to a graph of this profile, filtered out or not. */
gboolean anemo_profile_has_bytecodes (AnemoProfile *self);

/* An array of AnemoObjectCopies for the graphs on show, whose strings live as long as the profile.
 * Bytecodes are not tied to records, so a filter on executions leaves the counts as they are. */
GArray *anemo_profile_list_object_copies (AnemoProfile *self);

/* "FloatArray@17497425", as Java prints it. */
char *anemo_object_dup_name (const AnemoObjectCopies *object);
