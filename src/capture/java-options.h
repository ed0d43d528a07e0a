/* Turns TornadoVM's profiler on through a program's environment. */
#pragma once

#include <glib.h>

/* Takes the environment and returns it with the profiler's properties after whatever
 * JAVA_TOOL_OPTIONS held. Of two values for one property, the JVM takes the later. */
GStrv anemo_java_options_add_profiler (GStrv environment, const char *dump_path);

/* A JVM decodes its options and file names by its locale, and mangles what does not fit. */
gboolean anemo_java_can_open (GStrv environment, const char *path);

/* The first argument or variable that sets the profiler's properties with more force than
 * JAVA_TOOL_OPTIONS has; NULL if there is none. */
const char *anemo_java_options_find_override (GStrv command, GStrv environment);
