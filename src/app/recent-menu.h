/* The recent files as a menu, which follows the preferences. */
#pragma once

#include "app/preferences.h"

GMenuModel *anemo_recent_menu_new (AnemoPreferences *preferences);
