/* Precompiled: parsing GTK is most of the cost of compiling a file of the app. */
#include <adwaita.h>
