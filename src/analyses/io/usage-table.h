/* The columns that the tables of processes, files and calls have in common. */
#pragma once

#include "analyses/io/job.h"

/* The given columns, then those of an AnemoIoUsage. */
AnemoTable *anemo_add_usage_table (AnemoResult *result, const char *name, const char *title,
                                   const AnemoColumn *first, guint n_first);
/* The values are those of the given columns. The key may be NULL. */
void anemo_usage_table_add (AnemoTable *table, const AnemoKey *key, const AnemoValue *first,
                            const AnemoIoUsage *usage, const AnemoIoJob *job);

/* The time in one kind of call, with its colour. */
AnemoColumn anemo_call_kind_column (AnemoCallKind kind);
/* A chart of a table that has those four columns. */
AnemoChartSpec anemo_usage_chart (const char *name, const char *title, AnemoTable *table);
