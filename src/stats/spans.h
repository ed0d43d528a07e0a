/* Sets of times, as arrays of AnemoSpan. A merged one goes by owner and then by time, and no two
 * spans of one owner touch. */
#pragma once

#include <glib.h>

typedef struct
{
  gint64 start;
  gint64 end;
  guint32 process; /* where it comes from, for those who care */
  guint32 owner;   /* only spans of one owner merge */
} AnemoSpan;

GArray *anemo_spans_new (void);
/* Extends the last span where the new one starts within it, so that spans which are appended in
 * order stay merged. */
void anemo_spans_append (GArray *spans, const AnemoSpan *span);
/* Merges spans that are in any order. */
void anemo_spans_unite (GArray *spans);
/* Their lengths, added up. */
gint64 anemo_spans_measure (const GArray *spans);

/* These search merged spans. */
gboolean anemo_spans_have_owner (const GArray *spans, guint32 owner);
/* Appends the parts of a span that none of the owner's others cover. */
void anemo_spans_append_uncovered (GArray *parts, AnemoSpan span, const GArray *others,
                                   guint32 owner);
/* The time that those of the window's owner have within it. */
gint64 anemo_spans_measure_within (const GArray *spans, AnemoSpan window);
