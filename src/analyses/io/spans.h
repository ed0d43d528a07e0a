/* Stretches of time in a trace, as arrays of AnemoSpan: their unions, and what they share. */
#pragma once

#include "model/trace.h"

/* Whose intervals are merged: a process's, a host's, or all as one. */
typedef enum
{
  ANEMO_OWNER_PROCESS,
  ANEMO_OWNER_HOST,
  ANEMO_OWNER_JOB,
} AnemoSpanOwner;

typedef struct
{
  gint64 start;
  gint64 end;
  guint32 process;
  guint32 owner; /* the process, until it is merged for another */
} AnemoSpan;

GArray *anemo_spans_new (void);
/* Extends the last span where the new one starts within it. */
void anemo_spans_append (GArray *spans, const AnemoSpan *span);
/* Spans that do not touch, by owner and then by time. */
GArray *anemo_spans_merge (const AnemoTrace *trace, const GArray *spans, AnemoSpanOwner owner);
/* How long at least one of them lasts. */
gint64 anemo_spans_measure_union (const AnemoTrace *trace, const GArray *spans);
/* Their lengths added up for each process of the trace; free it with g_free(). */
gint64 *anemo_spans_sum_by_process (const AnemoTrace *trace, const GArray *spans);
/* The parts during which their process does not compute or, if it never does, its host. The compute
 * is merged by process and by host. */
GArray *anemo_spans_without_compute (const AnemoTrace *trace, const GArray *spans,
                                     const GArray *compute, const GArray *host_compute);
