#pragma once

#include <SDL.h>

#include <memory>

#include "live/playback.h"
#include "live/sound_follower.h"

namespace starwheel {

// Plays the scene's sound on the system's default device, in time with a playback. A scene without
// one opens no device.
class Speaker {
public:
    explicit Speaker(bool muted) : is_muted(muted) {}
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    // Call it whenever the playback has advanced, at least several times a second. It returns a
    // note, once, if the sound cannot be played.
    std::optional<std::string> follow(const Playback& playback);

    bool is_muted;

private:
    static void fill(void* self, uint8_t* bytes, int count);
    Failure open(const Scene& scene);
    void close();

    std::shared_ptr<const Sound> playing_;
    std::unique_ptr<DecodedSound> decoded_;
    std::optional<SoundFollower> follower_;
    SDL_AudioDeviceID device_ = 0;
    double latency_s_ = 0;

    // The playback as it last was. The device's lock guards these.
    double time_s_ = 0;
    double wall_s_ = 0;
    double pace_ = 0;
};

}  // namespace starwheel
