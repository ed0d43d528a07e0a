/* One reading of some inputs, for the files that implement loading. */
#pragma once

#include "model/tally.h"
#include "readers/inputs.h"
#include "readers/loader.h"

typedef struct AnemoPass AnemoPass;

/* It only tallies traces if the options give an origin. The total may be -1. */
AnemoPass *anemo_pass_new (const AnemoLoadOptions *options, gint64 bytes_total);
void anemo_pass_free (AnemoPass *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnemoPass, anemo_pass_free)

AnemoNotices *anemo_pass_get_notices (AnemoPass *self);
gboolean anemo_pass_read (AnemoPass *self, const AnemoInput *input, GError **error);
AnemoProfile *anemo_pass_finish (AnemoPass *self, const char *first_name, GError **error);

/* A pass in which another thread can read an input ahead of its turn, with so many threads. */
AnemoPass *anemo_pass_new_part (AnemoPass *self, guint n_threads);
gboolean anemo_pass_holds_only_traces (AnemoPass *self);
/* For a part of which that is true: as if this pass had read its input. */
gboolean anemo_pass_take_part (AnemoPass *self, AnemoPass *part, const char *name, GError **error);

const AnemoReader *anemo_choose_reader (AnemoSource *text);
