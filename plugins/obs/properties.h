// The source's properties, and the settings in which OBS stores them.
#pragma once

#include <obs.h>

#include "obs/settings.h"

namespace starwheel::obs_plugin {

// The setting that names the audio source to follow.
inline constexpr const char* audio_source_key = "audio_source";

void set_defaults(obs_data_t* data);
// Makes the scene's own values defaults, so that only what the user changes is stored.
void set_scene_defaults(const Status& status, obs_data_t* data);

// The size is zero if it is that of OBS's canvas.
Settings read_settings(obs_data_t* data);

obs_properties_t* make_properties(const Status& status, obs_property_clicked_t restart);

}  // namespace starwheel::obs_plugin
