/* A name inside a sector. */
#pragma once

#include "charts/scene.h"

/* Level if it can be, else along or across the ring, else cut short, else not at all. */
void anemo_sector_add_label (const AnemoSector *sector, AnemoScene *scene, const char *name,
                             AnemoRgba fill);
