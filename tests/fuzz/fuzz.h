/* What the fuzz targets share. */
#pragma once

#include "model/profile.h"

#include <stdint.h>

/* Each target defines this, for libFuzzer or replay.c to call. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* Loads the input as a file, and checks what holds for any outcome. NULL if it is refused. */
AnemoProfile *fuzz_load (const uint8_t *data, size_t size);
/* Also checks that a trace reads alike through a small window, and survives conversion. */
void fuzz_json_trace (const uint8_t *data, size_t size);

/* Each does nothing for a profile of the other kind. */
void fuzz_check_trace (AnemoProfile *profile);
void fuzz_check_summaries (AnemoProfile *profile);
