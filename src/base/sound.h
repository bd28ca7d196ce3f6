#pragma once

#include <memory>
#include <span>
#include <string_view>

// What scenes and curves know of a sound. The analysis in src/audio implements it, and is linked
// only by programs that have samples to give.
namespace starwheel {

// What a value can follow. `tempo` is the beat of the scene's own `bpm`, which needs no sound.
enum class SoundFeature { level, bass, mid, treble, kick, beat, tempo };
inline constexpr std::string_view sound_feature_names[] = {"level", "bass", "mid",  "treble",
                                                           "kick",  "beat", "tempo"};

struct EnvelopeSpec {
    SoundFeature feature = SoundFeature::level;
    double attack_s = 0;   // The time to rise from 0 to 1.
    double release_s = 0;  // The time to fall back.
    // How early a recording's hits come, so that the frame on screen when one sounds shows it.
    double lead_s = 0;

    bool operator==(const EnvelopeSpec&) const = default;
};

// A feature of a sound, from 0 to 1, by the scene's time.
class Envelope {
public:
    virtual ~Envelope() = default;
    [[nodiscard]] virtual double at(double time_s) const = 0;
    // From time 0.
    [[nodiscard]] virtual double integral(double time_s) const = 0;
    [[nodiscard]] virtual double time_of_most() const = 0;
};

// A recording, which starts at time 0 and repeats, or a live source. One that has been lent to a
// scene is owned by a shared_ptr.
class Sound {
public:
    virtual ~Sound() = default;
    // 0 for a live source.
    [[nodiscard]] virtual double length_s() const = 0;
    [[nodiscard]] virtual bool is_silent() const = 0;
    // 0 if it has no steady beat. A live source gives 120, since its own is not known ahead.
    [[nodiscard]] virtual double bpm() const = 0;
    // How many beats have passed since the first, with a fraction. It needs a `bpm`.
    [[nodiscard]] virtual double beats_at(double time_s) const = 0;
    [[nodiscard]] virtual std::shared_ptr<const Envelope> envelope(
        const EnvelopeSpec& spec) const = 0;
    // For drawing a waveform: the amplitude in equal parts of a stretch of time, with 1 for the
    // loudest moment of the whole sound. A live source gives zeros.
    virtual void waveform(double from_s, double to_s, std::span<float> heights) const = 0;
};

}  // namespace starwheel
