/* What a format implements. The loader lists them all. */
#pragma once

#include "model/builder.h"
#include "readers/source.h"

/* Ways of reading that all give the same profile. Zeros choose what is fastest. */
typedef struct
{
  gsize block_size;
  guint n_threads;
  gboolean portable; /* use no vector instructions */
} AnemoReadTuning;

typedef struct
{
  const char *title; /* untranslated */
  /* Judges by the source's head. The reader without one gets all text that no other claims. */
  gboolean (*sniff) (const char *head, gsize length);
  /* Fails with ANEMO_ERROR_NO_PROFILE, saying what the source seems to be and how to make a
   * profile, when it added nothing. */
  gboolean (*read) (AnemoSource *source, AnemoBuilder *builder, const AnemoReadTuning *tuning,
                    GError **error);
  gboolean gives_summaries; /* in place of records */
} AnemoReader;

extern const AnemoReader anemo_pulse_csv_reader;
extern const AnemoReader anemo_tidy_csv_reader;
extern const AnemoReader anemo_tornado_log_reader;
