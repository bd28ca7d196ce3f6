#include "live/sound_follower.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

constexpr double slowest_heard_pace = 0.02;
// A device asks for samples unevenly. An error beyond this is a seek or a stall.
constexpr double sudden_error_s = 0.08;
constexpr double lasting_error_s = 0.015;
constexpr float gain_step = 1 / (0.006F * sound_rate);

// Catmull-Rom, between the second and the third of four samples.
float interpolated(const StereoSample* four, float StereoSample::*channel, float share) {
    const float a = four[0].*channel;
    const float b = four[1].*channel;
    const float c = four[2].*channel;
    const float d = four[3].*channel;
    return b + share / 2 *
                   (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a)));
}

}  // namespace

// The device's clock is not the wall's. The drift is taken up by a change of pitch of 0.3%, a
// twentieth of a semitone.
double SoundFollower::corrected(double pace, double error_s, double elapsed_s) {
    constexpr double averaging_s = 0.5;
    usual_error_s_ += (error_s - usual_error_s_) * std::min(elapsed_s / averaging_s, 1.0);
    is_correcting_ = std::abs(usual_error_s_) > (is_correcting_ ? 0.001 : 0.005);
    // While the pace glides, the pitch does so anyway.
    const bool is_steady = pace == 1;
    if (!is_steady)
        return pace + std::clamp(2 * error_s, -0.05 * std::abs(pace), 0.05 * std::abs(pace));
    return is_correcting_ ? pace + std::copysign(0.003, usual_error_s_) : pace;
}

void SoundFollower::fill(std::span<StereoSample> samples, double time_s, double pace) {
    const auto count = static_cast<double>(samples.size());
    if (gain_ == 0) {
        position_ = std::round(time_s * sound_rate);
        step_ = pace;
        usual_error_s_ = 0;
    }
    const double error_s = time_s - position_ / sound_rate;
    const double scale = std::max(std::abs(pace), 1.0);
    const bool is_heard = std::abs(pace) >= slowest_heard_pace &&
                          std::abs(error_s) < scale * sudden_error_s &&
                          std::abs(usual_error_s_) < scale * 2 * lasting_error_s;
    if (is_heard) step_ = corrected(pace, error_s, count / sound_rate);

    const auto first =
        static_cast<int64_t>(std::floor(std::min(position_, position_ + count * step_))) - 2;
    source_.resize(static_cast<size_t>(std::abs(count * step_)) + 7);
    sound_.read(first, source_);
    for (size_t i = 0; i < samples.size(); ++i) {
        const double at = position_ - static_cast<double>(first) + static_cast<double>(i) * step_;
        const auto whole = static_cast<size_t>(at);
        const auto share = static_cast<float>(at - static_cast<double>(whole));
        gain_ = std::clamp(gain_ + (is_heard ? gain_step : -gain_step), 0.0F, 1.0F);
        samples[i] = {gain_ * interpolated(&source_[whole - 1], &StereoSample::left, share),
                      gain_ * interpolated(&source_[whole - 1], &StereoSample::right, share)};
    }
    position_ += count * step_;
}

}  // namespace starwheel
