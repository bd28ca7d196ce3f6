#include "window/speaker.h"

#include <fmt/format.h>

namespace starwheel {

Speaker::~Speaker() {
    close();
}

void Speaker::close() {
    if (device_ != 0) SDL_CloseAudioDevice(std::exchange(device_, 0));
    follower_.reset();
    decoded_.reset();
}

void Speaker::fill(void* self, uint8_t* bytes, int count) {
    Speaker& speaker = *static_cast<Speaker*>(self);
    const double ahead_s = wall_seconds() - speaker.wall_s_ + speaker.latency_s_;
    speaker.follower_->fill(
        {reinterpret_cast<StereoSample*>(bytes), static_cast<size_t>(count) / sizeof(StereoSample)},
        speaker.time_s_ + speaker.pace_ * ahead_s, speaker.pace_);
}

Failure Speaker::open(const Scene& scene) {
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Starwheel");
    const SDL_AudioSpec wanted{.freq = sound_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .silence = 0,
                               .samples = 512,
                               .padding = 0,
                               .size = 0,
                               .callback = fill,
                               .userdata = this};
    SDL_AudioSpec given{};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, &given, SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
    if (device_ == 0) return Error{fmt::format("there is no sound device ({})", SDL_GetError())};
    auto decoded = DecodedSound::open({scene.sound_path, scene.sound->length_s()});
    if (!decoded) return decoded.error();
    decoded_ = std::move(*decoded);
    follower_.emplace(*decoded_);
    // SDL does not tell the latency. About two buffers lie between this one and the ear.
    latency_s_ = 2.0 * given.samples / sound_rate;
    pace_ = 0;
    SDL_PauseAudioDevice(device_, 0);
    return std::nullopt;
}

std::optional<std::string> Speaker::follow(const Playback& playback) {
    const Scene& scene = playback.scene();
    const std::shared_ptr<const Sound> sound = scene.sound_path.empty() ? nullptr : scene.sound;
    if (sound != playing_ && !(is_muted && sound)) {
        playing_ = sound;
        close();
        if (const Failure failure = sound ? open(scene) : std::nullopt) {
            close();
            return failure->message + ", so the scene plays without its sound";
        }
    }
    if (device_ == 0) return std::nullopt;
    SDL_LockAudioDevice(device_);
    time_s_ = playback.time_s();
    wall_s_ = playback.wall_s();
    pace_ = is_muted ? 0 : playback.present_pace();
    SDL_UnlockAudioDevice(device_);
    return std::nullopt;
}

}  // namespace starwheel
