/* One file as several runs: by the benchmark runner's lines, and by device. */
#pragma once

#include "engine/sizes.h"

/* Appends to an array of AnemoSizedRun copies of the whole that each hold a part of its run, or
 * else the whole. Those from the runner's lines have their size. */
gboolean anemo_split_run (const AnemoSizedRun *whole, GArray *parts, AnemoNotices *notices,
                          GError **error);

/* Appends a part for each time that the run's first graph starts afresh, as in a sweep over sizes
 * within one program. The method that it runs stands for the benchmark. */
gboolean anemo_split_sweep (const AnemoSizedRun *whole, GArray *parts, GError **error);
