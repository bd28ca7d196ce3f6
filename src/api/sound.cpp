#include <algorithm>
#include <optional>
#include <utility>

#include "api/error.h"
#include "api/scene.h"
#include "audio/live_sound.h"
#include "audio/recording.h"
#include "scene/timing.h"

using namespace starwheel;
using api::guarded;

// It has an analyser until it is finished and then a recording, or it is live.
struct starwheel_sound {
    size_t channels;
    std::optional<RecordingAnalyser> analyser = {};
    std::shared_ptr<const Recording> recording = {};
    std::shared_ptr<LiveSound> live = {};
    starwheel_sound_info info = {};
};

namespace {

starwheel_error* new_sound(const char* function, SampleFormat format, bool is_live,
                           starwheel_sound** sound) {
    if (sound != nullptr) *sound = nullptr;
    return guarded(function, {{"sound", sound}}, [&]() -> Failure {
        if (auto failure = format.check()) return failure;
        auto made = std::make_unique<starwheel_sound>(
            starwheel_sound{static_cast<size_t>(format.channels)});
        if (is_live) {
            made->live = std::make_shared<LiveSound>(format);
        } else {
            made->analyser.emplace(format);
        }
        *sound = made.release();
        return std::nullopt;
    });
}

}  // namespace

starwheel_error* starwheel_sound_new(int sample_rate, int channels, starwheel_sound** sound) {
    return new_sound(__func__, {sample_rate, channels}, false, sound);
}

starwheel_error* starwheel_sound_new_live(int sample_rate, int channels, starwheel_sound** sound) {
    return new_sound(__func__, {sample_rate, channels}, true, sound);
}

void starwheel_sound_free(starwheel_sound* sound) {
    delete sound;
}

starwheel_error* starwheel_sound_push(starwheel_sound* sound, const float* samples, size_t frames) {
    return guarded(__func__, {{"sound", sound}, {"samples", samples}}, [&]() -> Failure {
        const std::span<const float> all(samples, frames * sound->channels);
        if (sound->analyser) return sound->analyser->push(all);
        if (!sound->live) return Error{"the sound is finished, and takes no more samples"};
        sound->live->push(all);
        return std::nullopt;
    });
}

starwheel_error* starwheel_sound_finish(starwheel_sound* sound) {
    return guarded(__func__, {{"sound", sound}}, [&]() -> Failure {
        if (!sound->analyser)
            return sound->live ? Error{"a live sound has no end to finish"} : Failure{};
        auto recording = sound->analyser->finish();
        if (!recording) return recording.error();
        sound->analyser.reset();
        sound->recording = std::move(*recording);
        sound->info = {.seconds = sound->recording->length_s(),
                       .bpm = sound->recording->bpm(),
                       .first_beat_seconds = sound->recording->first_beat_s(),
                       .is_silent = sound->recording->is_silent()};
        return std::nullopt;
    });
}

starwheel_error* starwheel_sound_advance(starwheel_sound* sound, double seconds) {
    return guarded(__func__, {{"sound", sound}}, [&]() -> Failure {
        if (!sound->live) return Error{"only a live sound is advanced"};
        if (auto failure = Timing{}.check_time(seconds)) return failure;
        sound->live->advance(seconds);
        sound->info.bpm = sound->live->present_bpm();
        return std::nullopt;
    });
}

const starwheel_sound_info* starwheel_sound_describe(const starwheel_sound* sound) {
    return sound != nullptr ? &sound->info : nullptr;
}

starwheel_error* starwheel_sound_waveform(const starwheel_sound* sound, double from_seconds,
                                          double to_seconds, float* heights, size_t count) {
    return guarded(__func__, {{"sound", sound}, {"heights", heights}}, [&]() -> Failure {
        if (!sound->recording) return Error{"only a finished sound has a waveform"};
        for (const double seconds : {from_seconds, to_seconds}) {
            if (auto failure = Timing{}.check_time(seconds)) return failure;
        }
        sound->recording->waveform(from_seconds, to_seconds, {heights, count});
        return std::nullopt;
    });
}

starwheel_error* starwheel_scene_lend_sound(starwheel_scene* scene, const starwheel_sound* sound) {
    return guarded(__func__, {{"scene", scene}}, [&]() -> Failure {
        if (sound != nullptr && sound->analyser)
            return Error{"the sound is not finished", "call starwheel_sound_finish first"};
        scene->sound = nullptr;
        if (sound != nullptr && sound->live) scene->sound = sound->live;
        if (sound != nullptr && sound->recording) scene->sound = sound->recording;
        return std::nullopt;
    });
}
