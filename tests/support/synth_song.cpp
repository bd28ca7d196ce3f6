#include "synth_song.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <utility>

namespace starwheel::test {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
using Samples = std::vector<float>;

// A filter of one pole. Subtracting its output leaves the highs.
struct LowPass {
    double share;
    double value = 0;

    double operator()(double input) { return value += share * (input + 1e-20 - value); }
};

enum class Tone { sine, saw, square, reese, rich };

double wave_at(Tone tone, double cycles) {
    const auto saw = [](double at) { return 2 * (at - std::floor(at + 0.5)); };
    switch (tone) {
        case Tone::sine:
            return std::sin(full_turn * cycles);
        case Tone::saw:
            return saw(cycles);
        case Tone::square:
            return saw(cycles) > 0 ? 0.7 : -0.7;
        case Tone::reese:
            return 0.6 * (saw(cycles * 0.993) + saw(cycles * 1.007));
        case Tone::rich:
            break;
    }
    const double sine = std::sin(full_turn * cycles);
    return 0.7 * sine + 0.35 * std::sin(2 * full_turn * cycles) +
           0.2 * sine * (3 - 4 * sine * sine);
}

struct Patch {
    Tone tone;
    double attack_s;
    double decay_s;
    double release_s;
    double cutoff_hz;
    double cutoff_sweep;  // How many times higher the filter starts.
    double start_cycles;
};

class Composer {
public:
    explicit Composer(const SongRecipe& recipe)
        : recipe_(recipe), random_(recipe.seed), rate_(recipe.rate), mix_(count(recipe.seconds)) {
        constexpr std::pair<double, double> tempos[] = {
            {100, 150}, {165, 178}, {80, 100}, {105, 145}};
        const auto [slowest, fastest] = tempos[static_cast<size_t>(recipe.groove)];
        const double picked = between(slowest, fastest);
        bpm_ = recipe.bpm > 0 ? recipe.bpm : picked;
        step_s_ = 15 / bpm_;
        swing_ = chance(0.2) ? between(0, 0.3) : 0;
        looseness_s_ = chance(0.25) ? between(0, 0.008) : 0;
    }

    Song compose() {
        const std::vector<double> kicks_s = times_of(kick_pattern(), true);
        if (chance(0.9)) add_bass();
        if (chance(0.8)) add_pads();
        if (chance(0.3)) duck(kicks_s);
        if (chance(0.6)) add_melody();
        const double unevenness = chance(0.4) ? between(0, 0.5) : 0;
        const Samples kick = kick_drum();
        for (const double time_s : kicks_s) add(kick, time_s, 1 - between(0, unevenness));
        add_other_drums();
        master();
        return {recipe_.rate, bpm_, std::move(mix_), kicks_s};
    }

private:
    // Two bars of sixteenth notes.
    using Pattern = std::array<bool, 32>;

    double between(double least, double most) {
        return least + (most - least) * (static_cast<double>(random_()) / 4294967296.0);
    }
    double scaled_between(double least, double most) {
        return least * std::pow(most / least, between(0, 1));
    }
    bool chance(double share) { return between(0, 1) < share; }
    int below(int end) { return static_cast<int>(between(0, end)); }
    [[nodiscard]] size_t count(double seconds) const {
        return static_cast<size_t>(seconds * rate_);
    }
    [[nodiscard]] LowPass low_pass(double hz) const {
        return {1 - std::exp(-full_turn * hz / rate_)};
    }
    // Noise of about the same strength in a band at any sample rate.
    double noise() { return between(-1, 1) * std::sqrt(rate_ / 32000); }
    [[nodiscard]] bool in_breakdown(double time_s) const {
        return time_s >= recipe_.breakdown_from_s && time_s < recipe_.breakdown_to_s;
    }

    template <class Voice>
    [[nodiscard]] Samples render(double seconds, double release_s, Voice voice) const {
        Samples samples(count(seconds));
        for (size_t i = 0; i < samples.size(); ++i) {
            const double t = static_cast<double>(i) / rate_;
            samples[i] = static_cast<float>(voice(t) * std::min((seconds - t) / release_s, 1.0));
        }
        return samples;
    }

    void add(const Samples& sound, double time_s, double gain) {
        const size_t start = count(time_s);
        for (size_t i = 0; i < sound.size() && start + i < mix_.size(); ++i)
            mix_[start + i] += static_cast<float>(gain) * sound[i];
    }

    // Every `period` steps from `first`, and elsewhere by chance.
    Pattern pattern(size_t first, size_t period, double extra) {
        Pattern steps{};
        for (size_t i = 0; i < steps.size(); ++i)
            steps[i] = i % period == first || chance(i % 2 == 0 ? extra : extra / 3);
        return steps;
    }

    Pattern kick_pattern() {
        if (recipe_.groove == Groove::four_on_the_floor)
            return pattern(0, 4, chance(0.2) ? 0.1 : 0);
        const bool is_two_step = recipe_.groove == Groove::drum_and_bass;
        Pattern steps = pattern(0, 16, is_two_step ? between(0, 0.15) : between(0.1, 0.4));
        steps[10] = steps[is_two_step ? 26 : 24] = true;
        steps[4] = steps[12] = steps[20] = steps[28] = false;
        return steps;
    }

    std::vector<double> times_of(const Pattern& steps, bool rests) {
        std::vector<double> times_s;
        for (size_t step = 0;; ++step) {
            const double due_s = recipe_.first_beat_s + step_s_ * (static_cast<double>(step) +
                                                                   (step % 2 == 1 ? swing_ : 0));
            if (due_s > recipe_.seconds - 0.05) return times_s;
            if (steps[step % steps.size()] && !(rests && in_breakdown(due_s)))
                times_s.push_back(std::max(due_s + between(-looseness_s_, looseness_s_), 0.0));
        }
    }

    // A falling sine, as drum machines make; or a drum's head, which falls less and has overtones.
    Samples kick_drum() {
        const bool is_acoustic = chance(0.3);
        const bool is_plain = !is_acoustic && chance(0.1);
        const double end_hz = is_acoustic ? between(48, 95)
                              : is_plain  ? between(45, 75)
                                          : between(35, 68);
        const double fall_hz = is_plain      ? 0
                               : is_acoustic ? between(15, 90)
                                             : scaled_between(50, chance(0.25) ? 700 : 220);
        const double fall_s = scaled_between(0.008, fall_hz > 250 ? 0.035 : 0.09);
        const double decay_s = scaled_between(0.03, is_acoustic || is_plain ? 0.11 : 0.28);
        const double hold_s = chance(0.3) && !is_plain ? between(0, 0.06) : 0;
        const double attack_s = scaled_between(0.0002, 0.004);
        const double drive = chance(0.35) ? scaled_between(1, 5) : 0.1;
        const double click = chance(0.6) || is_acoustic ? scaled_between(0.05, 0.9) : 0;
        const double click_s = scaled_between(0.001, is_acoustic ? 0.03 : 0.01);
        const double overtone = is_acoustic ? between(0.1, 0.7) : 0;
        const double ratio = between(1.5, 2.7);
        const double thud = is_acoustic ? between(0, 5) : 0;
        LowPass beater = low_pass(scaled_between(700, 8000));
        LowPass shell = low_pass(scaled_between(80, 300));
        const double seconds = std::min(hold_s + between(2.5, 6) * decay_s, 0.7);
        return render(seconds, seconds / 5, [&](double t) {
            const double cycles = end_hz * t + fall_hz * fall_s * (1 - std::exp(-t / fall_s));
            const double level = std::exp(-std::max(t - hold_s, 0.0) / decay_s);
            const double body =
                std::sin(full_turn * cycles) +
                level * (overtone * std::sin(full_turn * ratio * cycles) + thud * shell(noise()));
            return std::min(t / attack_s, 1.0) * std::tanh(drive * level * body) /
                       std::tanh(drive) +
                   click * beater(noise()) * std::exp(-t / click_s);
        });
    }

    // A snare, a clap, a tom or a cymbal.
    Samples drum(double tone_hz, double tone, double hiss, double low_hz, double decay_s) {
        const double bend = between(0, 0.5);
        const double tone_s = decay_s * between(0.4, 1);
        LowPass lows = low_pass(low_hz);
        LowPass highs = low_pass(std::max(scaled_between(2500, 16000), 2 * low_hz));
        return render(4 * decay_s, decay_s, [&](double t) {
            const double cycles = tone_hz * (t + bend * 0.02 * (1 - std::exp(-t / 0.02)));
            const double white = highs(noise());
            return tone * std::sin(full_turn * cycles) * std::exp(-t / tone_s) +
                   hiss * (white - lows(white)) * std::exp(-t / decay_s);
        });
    }

    void add_hits(const Pattern& steps, const Samples& sound, double gain, bool rests) {
        for (const double time_s : times_of(steps, rests))
            add(sound, time_s, gain * between(0.8, 1));
    }

    // Each random choice has a statement of its own, since arguments are evaluated in any order.
    void add_other_drums() {
        if (chance(0.85) || recipe_.groove != Groove::four_on_the_floor) {
            const double tone_hz = between(150, 290);
            const double tone = chance(0.7) ? between(0.2, 1) : 0;
            const double hiss = between(0.4, 1);
            const double low_hz = chance(0.3) ? 10 : scaled_between(100, 1200);
            const Samples snare = drum(tone_hz, tone, hiss, low_hz, scaled_between(0.03, 0.13));
            const Pattern steps = pattern(4, 8, chance(0.3) ? 0.12 : 0);
            add_hits(steps, snare, scaled_between(0.25, 1.1), true);
        }
        if (chance(0.9)) {
            const double low_hz = scaled_between(1500, 8000);
            const Samples hat = drum(0, 0, 1, low_hz, scaled_between(0.008, 0.07));
            const int kind = below(recipe_.groove == Groove::four_on_the_floor ? 5 : 4);
            const Pattern steps = kind == 0  ? pattern(0, 1, 0)
                                  : kind < 3 ? pattern(0, 2, 0.1)
                                             : pattern(2, 4, 0.1);
            const bool rests = chance(0.6);
            add_hits(steps, hat, scaled_between(0.06, 0.7), rests);
        }
        if (chance(0.25)) {
            const double tone_hz = scaled_between(125, 400);
            const Samples tom = drum(tone_hz, 1, 0.15, 300, scaled_between(0.04, 0.2));
            const Pattern steps = pattern(30, 32, 0.15);
            add_hits(steps, tom, scaled_between(0.15, 0.7), true);
        }
    }

    Patch patch(double least_cutoff_hz, double most_cutoff_hz) {
        return {.tone = static_cast<Tone>(below(5)),
                .attack_s = scaled_between(0.0007, 0.03),
                .decay_s = chance(0.5) ? 100 : scaled_between(0.1, 0.9),
                .release_s = scaled_between(0.002, 0.05),
                .cutoff_hz = scaled_between(least_cutoff_hz, most_cutoff_hz),
                .cutoff_sweep = chance(0.4) ? between(1, 12) : 0,
                .start_cycles = chance(0.3) ? between(0, 1) : 0};
    }

    [[nodiscard]] Samples note(const Patch& voice, double hz, double seconds) const {
        LowPass first{};
        LowPass second{};
        double level = 1;
        double sweep = voice.cutoff_sweep;
        const double decay = std::exp(-1 / (voice.decay_s * rate_));
        const double closing = std::exp(-1 / (0.06 * rate_));
        return render(seconds, voice.release_s, [&](double t) {
            sweep = sweep * closing + 1e-20;
            first.share = second.share =
                std::min(full_turn * voice.cutoff_hz * (1 + sweep) / rate_, 1.0);
            return (level *= decay) * std::min(t / voice.attack_s, 1.0) *
                   second(first(wave_at(voice.tone, voice.start_cycles + hz * t)));
        });
    }

    // Each note lasts for a share of the time until the next.
    void add_line(const Pattern& steps, const Patch& voice, double root_hz, double gain) {
        const double share = chance(0.5) ? 1 : between(0.45, 1);
        const double changes = between(0.15, 0.9);
        const bool rests = chance(0.6);
        const std::vector<double> times_s = times_of(steps, false);
        std::map<std::pair<int, long>, Samples> notes;
        int semitones = 0;
        for (size_t i = 0; i < times_s.size(); ++i) {
            constexpr int scale[] = {0, 0, 2, 3, 5, 7, 8, 10, 12};
            if (chance(changes)) semitones = scale[below(9)];
            const double gap_s = i + 1 < times_s.size() ? times_s[i + 1] - times_s[i] : 4 * step_s_;
            Samples& sound = notes[{semitones, std::lround(8 * gap_s / step_s_)}];
            if (sound.empty())
                sound = note(voice, root_hz * std::exp2(semitones / 12.0), share * gap_s);
            if (!(rests && in_breakdown(times_s[i]))) add(sound, times_s[i], gain);
        }
    }

    void add_bass() {
        constexpr std::pair<size_t, size_t> rhythms[] = {{2, 4}, {2, 4}, {0, 2},  {0, 1},
                                                         {0, 4}, {0, 8}, {0, 16}, {0, 3}};
        const auto [first, period] = rhythms[below(8)];
        const Pattern steps = pattern(first, period, chance(0.5) ? between(0, 0.4) : 0);
        const Patch voice = patch(140, 3000);
        const double root_hz = scaled_between(33, 90);
        add_line(steps, voice, root_hz, scaled_between(0.18, 1.1));
        if (!chance(0.15)) return;
        // A wobble.
        const double hz = 1 / (step_s_ * (2 + below(4)));
        for (size_t i = 0; i < mix_.size(); ++i)
            mix_[i] *= static_cast<float>(
                0.6 - 0.4 * std::cos(full_turn * hz * static_cast<double>(i) / rate_));
    }

    void add_melody() {
        const Pattern steps = pattern(0, 8, between(0.2, 0.9));
        const Patch voice = patch(600, 6000);
        const double root_hz = scaled_between(110, 700);
        add_line(steps, voice, root_hz, scaled_between(0.06, 0.6));
    }

    void add_pads() {
        Patch voice = patch(500, 5000);
        voice.attack_s = scaled_between(0.01, 0.5);
        voice.decay_s = 100;
        const double root_hz = scaled_between(90, 330);
        const double gain = scaled_between(0.03, 0.22);
        const std::vector<double> times_s = times_of(pattern(0, 16, 0), false);
        for (size_t chord = 0; chord < 2; ++chord) {
            const int shift = below(8);
            for (const int semitones : {0, 3, 7}) {
                const Samples sound =
                    note(voice, root_hz * std::exp2((shift + semitones) / 12.0), 16 * step_s_);
                for (size_t i = chord; i < times_s.size(); i += 2) add(sound, times_s[i], gain);
            }
        }
    }

    // What is there so far makes way for each kick, and swells back.
    void duck(const std::vector<double>& kicks_s) {
        const double depth = between(0.4, 0.95);
        const double seconds = between(0.08, 0.3);
        const Samples dip =
            render(seconds, seconds, [](double t) { return std::min(t / 0.003, 1.0); });
        for (const double time_s : kicks_s) {
            for (size_t i = 0, at = count(time_s); i < dip.size() && at < mix_.size(); ++i, ++at)
                mix_[at] *= 1 - static_cast<float>(depth) * dip[i];
        }
    }

    // Noise, a room, a tone control and a limiter.
    void master() {
        const double hiss = chance(0.7) ? scaled_between(0.002, 0.2) : 0;
        const double rumble = chance(0.3) ? scaled_between(0.05, 1.5) : 0;
        const double room = chance(0.4) ? between(0.05, 0.3) : 0;
        const size_t delays[] = {count(between(0.02, 0.05)), count(between(0.05, 0.13))};
        const double drive = chance(0.5) ? scaled_between(0.4, 2.2) : 0.05;
        const double treble = chance(0.5) ? scaled_between(0.25, 3) : 1;
        LowPass rumbling = low_pass(scaled_between(40, 300));
        LowPass lowest = low_pass(chance(0.3) ? between(20, 110) : 5);
        LowPass lows = low_pass(scaled_between(150, 1500));
        for (size_t i = delays[1]; room > 0 && i < mix_.size(); ++i)
            mix_[i] +=
                static_cast<float>(room) * (mix_[i - delays[0]] - mix_[i - delays[1]]) + 1e-20F;
        float peak = 1e-6F;
        for (size_t i = std::min(count(recipe_.first_beat_s), mix_.size()); i < mix_.size(); ++i) {
            const double white = noise();
            double value = mix_[i] + hiss * white + rumble * rumbling(white);
            value -= lowest(value);
            value = drive * std::lerp(lows(value), value, treble);
            mix_[i] = static_cast<float>(value / std::sqrt(1 + value * value));
            peak = std::max(peak, std::abs(mix_[i]));
        }
        for (float& sample : mix_) sample *= 0.9F / peak;
    }

    SongRecipe recipe_;
    std::mt19937 random_;
    double rate_;
    Samples mix_;
    double bpm_;
    double step_s_;
    double swing_;
    double looseness_s_;
};

}  // namespace

Song synthesise_song(const SongRecipe& recipe) {
    return Composer(recipe).compose();
}

std::string wav_of(const Song& song) {
    std::string bytes;
    const auto put = [&](size_t value, int count) {
        for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
    };
    const size_t size = 2 * song.samples.size();
    const auto rate = static_cast<size_t>(song.rate);
    bytes += "RIFF";
    put(36 + size, 4);
    bytes += "WAVEfmt ";
    put(16, 4);
    put(1, 2);  // Integers.
    put(1, 2);  // Channels.
    put(rate, 4);
    put(2 * rate, 4);
    put(2, 2);
    put(16, 2);
    bytes += "data";
    put(size, 4);
    for (const float sample : song.samples)
        put(static_cast<size_t>(std::lround(32767 * sample)), 2);
    return bytes;
}

void HitScore::add(const std::vector<double>& found_s, const std::vector<double>& expected_s,
                   double tolerance_s) {
    found += found_s.size();
    expected += expected_s.size();
    size_t next = 0;
    for (const double time_s : expected_s) {
        while (next < found_s.size() && found_s[next] < time_s - tolerance_s) ++next;
        if (next == found_s.size() || found_s[next] > time_s + tolerance_s) continue;
        total_lateness_s += found_s[next++] - time_s;
        ++matched;
    }
}

}  // namespace starwheel::test
