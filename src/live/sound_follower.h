#pragma once

#include <optional>
#include <span>
#include <vector>

#include "export/sound/decoded_sound.h"

namespace starwheel {

// Makes a sound device's samples, so that the sound keeps to the playback clock. The pace changes
// the pitch, as on a turntable. Starts, stops and seeks are faded, so that none clicks.
class SoundFollower {
public:
    // The sound must outlive it.
    explicit SoundFollower(const DecodedSound& sound) : sound_(sound) {}

    // `time_s` is what the clock will say when the first of these samples is heard, as well as that
    // is known. A pace of 0 is silent.
    void fill(std::span<StereoSample> samples, double time_s, double pace);

private:
    [[nodiscard]] double corrected(double pace, double error_s, double elapsed_s);

    const DecodedSound& sound_;
    std::vector<StereoSample> source_;
    double position_ = 0;  // In the sound's samples.
    double step_ = 0;      // How far that moves for each sample that is made.
    float gain_ = 0;
    double usual_error_s_ = 0;
    bool is_correcting_ = false;
};

}  // namespace starwheel
