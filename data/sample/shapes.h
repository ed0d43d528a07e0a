/* The kinds of synthetic run that the generator writes. */
#pragma once

#include "sample/log.h"

/* The bundled sample: a video pipeline with a warm-up, a needless copy and a spike. */
void write_pipeline (Log *log, gint64 frames);

/* Inference in a language model of 16 layers, in whole tokens of about 60 kB. */
void write_llm (Log *log, gint64 megabytes);

/* Runs that would expose work that is quadratic in the tasks or in the records. */
void write_many_tasks (Log *log, gint64 tasks);
void write_short_records (Log *log, gint64 records);
