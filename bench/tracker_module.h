#pragma once

#include <filesystem>
#include <optional>

#include "synth_song.h"

namespace starwheel::bench {

// The first minute of a tracker module, with the truth from its own patterns. A beat is taken to be
// four rows, and `bpm` is 0 if that length changes. Kicks are the notes of instruments whose names
// say so.
std::optional<test::Song> play_module(const std::filesystem::path& path);

}  // namespace starwheel::bench
