/* An axis of time whose ticks stay distinct at any zoom. Where whole figures would grow long, it
 * names one round moment and counts on from there. */
#pragma once

#include "charts/scene.h"

/* Adds a line of labels under what is laid out. Gives the pixels of the ticks, as doubles. */
GArray *anemo_time_axis_add (AnemoScene *scene, const AnemoViewport *viewport);
