// The numbers that screensaver_settings.rc and screensaver_settings.cpp share.
#pragma once

#define SETTINGS_DIALOG 100
#define SCENE_BOX 101
#define BROWSE_BUTTON 102
#define FPS_BOX 103
