/* A trace as the timeline shows it. */
#pragma once

#include "model/events.h"
#include "model/profile.h"

/* A track for each thread and stream, by process, with times from the trace's earliest start. The
 * events' types have the ids of the trace's. Made once, and valid while the profile lives. */
AnemoEvents *anemo_profile_get_trace_events (AnemoProfile *profile);
