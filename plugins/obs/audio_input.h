#pragma once

#include <functional>
#include <mutex>
#include <obs.hpp>
#include <span>
#include <string>

namespace starwheel::obs_plugin {

// Listens to one of OBS's audio sources, and passes on its sound as mono.
class AudioInput {
public:
    // `take` is called on that source's thread.
    explicit AudioInput(std::function<void(std::span<const float>)> take)
        : take_(std::move(take)) {}
    AudioInput(const AudioInput&) = delete;
    AudioInput& operator=(const AudioInput&) = delete;
    ~AudioInput() { disconnect(); }

    // An empty name follows nothing.
    void follow(const std::string& name);
    // Looks for the source if it has not been found, or has been removed. It may be made later
    // than the one that follows it.
    void reconnect();
    // The source's name, which the user may have changed since. Empty if it is not connected.
    [[nodiscard]] std::string present_name() const;

private:
    static void capture(void* input, obs_source_t* source, const audio_data* audio, bool is_muted);
    [[nodiscard]] OBSSourceAutoRelease source() const;
    void disconnect();

    std::function<void(std::span<const float>)> take_;
    std::string name_;
    mutable std::mutex mutex_;  // For `source_`, which the properties read on their own thread.
    OBSWeakSourceAutoRelease source_;
};

}  // namespace starwheel::obs_plugin
