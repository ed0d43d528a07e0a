/* What a chart was laid out as, for code that needs more than its marks. */
#pragma once

#include "charts/scene.h"

/* NULL before the first layout. */
const AnemoScene *anemo_chart_get_scene (AnemoChart *self);
