/* Precompiled: parsing GIO is most of the cost of compiling a file of the core. */
#include <gio/gio.h>
