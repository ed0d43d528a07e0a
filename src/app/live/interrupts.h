/* Holds off Ctrl+C in the terminal, SIGTERM and SIGHUP while something must be ended in order. A
 * recorded program is out of the terminal's reach, and would otherwise run on unseen. */
#pragma once

#include <glib.h>

typedef struct AnemoInterrupts AnemoInterrupts;

/* The function is called for the first signal that comes. */
AnemoInterrupts *anemo_interrupts_hold (GSourceOnceFunc func, gpointer data);
/* A signal that came takes its course now, or once the last holder lets go. */
void anemo_interrupts_release (AnemoInterrupts *self);
