#include "obs/audio_input.h"

#include <algorithm>
#include <array>
#include <utility>

namespace starwheel::obs_plugin {

void AudioInput::follow(const std::string& name) {
    if (std::exchange(name_, name) == name) return;
    disconnect();
    reconnect();
}

void AudioInput::reconnect() {
    if (name_.empty()) return;
    if (const auto present = source(); present && !obs_source_removed(present)) return;
    disconnect();
    const OBSSourceAutoRelease found = obs_get_source_by_name(name_.c_str());
    if (!found || obs_source_removed(found)) return;
    obs_source_add_audio_capture_callback(found, capture, this);
    const std::lock_guard lock(mutex_);
    source_ = obs_source_get_weak_source(found);
}

void AudioInput::disconnect() {
    if (const auto present = source())
        obs_source_remove_audio_capture_callback(present, capture, this);
    const std::lock_guard lock(mutex_);
    source_ = nullptr;
}

OBSSourceAutoRelease AudioInput::source() const {
    const std::lock_guard lock(mutex_);
    return obs_weak_source_get_source(source_);
}

std::string AudioInput::present_name() const {
    const auto present = source();
    return present ? obs_source_get_name(present) : "";
}

// OBS has made the samples planar floats at its own rate.
void AudioInput::capture(void* input, obs_source_t* /*source*/, const audio_data* audio,
                         bool is_muted) {
    const size_t channels = is_muted ? 0 : audio_output_get_channels(obs_get_audio());
    constexpr size_t block = 1024;
    for (size_t first = 0; first < audio->frames; first += block) {
        const size_t count = std::min(block, audio->frames - first);
        std::array<float, block> mono = {};
        for (const uint8_t* const plane : std::span(audio->data).first(channels)) {
            if (plane == nullptr) continue;
            const float* const samples = reinterpret_cast<const float*>(plane) + first;
            for (size_t i = 0; i < count; ++i) mono[i] += samples[i] / static_cast<float>(channels);
        }
        static_cast<AudioInput*>(input)->take_(std::span(mono).first(count));
    }
}

}  // namespace starwheel::obs_plugin
