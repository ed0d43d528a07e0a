/* How to make TornadoVM write a profile, with commands to copy. */
#pragma once

#include <adwaita.h>

#define ANEMO_TYPE_PROFILER_GUIDE (anemo_profiler_guide_get_type ())
G_DECLARE_FINAL_TYPE (AnemoProfilerGuide, anemo_profiler_guide, ANEMO, PROFILER_GUIDE, GtkBox)

/* Shows it in a window of its own. */
void anemo_profiler_guide_present (GtkWindow *parent);
