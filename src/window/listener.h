#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "audio/live_sound.h"

namespace starwheel {

// Feeds a live sound from a microphone or a loopback device.
class Listener {
public:
    static constexpr SampleFormat format{48000, 1};

    // `device` is a part of the device's name, or empty for the system's default input.
    static Result<std::unique_ptr<Listener>> open(const std::string& device,
                                                  std::shared_ptr<LiveSound> sound);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    // Call it before each frame, with that frame's time.
    void advance(double time_s) { sound_->advance(time_s); }
    // True once, after the device was unplugged.
    bool take_loss();

private:
    explicit Listener(std::shared_ptr<LiveSound> sound) : sound_(std::move(sound)) {}
    static void take(void* self, uint8_t* bytes, int count);

    std::shared_ptr<LiveSound> sound_;
    SDL_AudioDeviceID device_ = 0;
    bool is_lost_ = false;
};

}  // namespace starwheel
