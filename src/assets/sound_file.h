#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/sound.h"

namespace starwheel {

// The arguments by which ffmpeg opens a sound file. Whatever its name or its contents say, only
// local files are read.
std::vector<std::string> ffmpeg_sound_input(const std::string& path);

// Has ffmpeg decode the file's first sound track at 48 kHz, and analyses that.
Result<std::shared_ptr<const Sound>> read_sound(const std::string& path);

}  // namespace starwheel
