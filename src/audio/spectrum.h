#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "audio/fft.h"
#include "base/error.h"

namespace starwheel {

// Samples are floats from -1 to 1, with the channels interleaved.
struct SampleFormat {
    int rate = 48000;
    int channels = 1;

    // Everything that takes a format needs one that passes.
    [[nodiscard]] Failure check() const;
};

// Sound is analysed in hops of 10 ms.
inline constexpr int hops_per_second = 100;

// The power of `level`, `bass`, `mid` and `treble`, in the order of SoundFeature.
using LevelPowers = std::array<float, 4>;

// What was heard up to the end of one hop. Powers are mean squares.
struct Spectrum {
    LevelPowers levels;
    // The low end, where kick drums are: from 31 Hz in steps of 31 Hz over the last 32 ms, and in
    // steps of 16 Hz over the last 64 ms.
    std::array<float, 8> low_quick;
    std::array<float, 8> low_fine;
    std::array<float, 5> octaves;  // From 250 Hz to 8 kHz.
    // Of this hop's samples alone: all of them, those below 250 Hz, and their differences.
    std::array<float, 3> hop;
    // How much the spectrum has risen, which is high where a note or a hit begins.
    float flux;
};

// Turns samples, in pieces of any length, into a spectrum for each hop.
class SpectrumAnalyser {
public:
    explicit SpectrumAnalyser(SampleFormat format);

    // Takes whole frames. A sample that is no number counts as silence.
    void push(std::span<const float> samples, const std::function<void(const Spectrum&)>& take);

private:
    // Every input is resampled to 16 kHz, and its low end again to 1 kHz.
    static constexpr size_t wide_hop = 160;
    static constexpr size_t low_hop = 10;
    static constexpr size_t wide_size = 512;
    static constexpr size_t low_size = 64;
    static constexpr size_t flux_bands = 40;

    Spectrum analyse_hop();
    void decimate();
    float find_flux(std::span<const float> power, float level);

    SampleFormat format_;
    // The input summed toward the next wide sample. One of those is `rate` units long, and an
    // input sample 16000.
    float sum_ = 0;
    int units_left_;
    size_t filled_ = 0;  // Of the hop at the end of `wide_`.
    float offset_ = 0;   // The signal's constant part.
    std::array<float, wide_size> wide_ = {};
    std::array<float, low_size> low_ = {};

    RealFft wide_fft_{wide_size};
    RealFft low_fft_{low_size};
    std::vector<float> wide_window_;
    std::vector<float> quick_window_;
    std::vector<float> fine_window_;
    std::vector<float> low_pass_;

    std::array<size_t, flux_bands + 1> flux_edges_ = {};
    std::array<std::array<float, flux_bands>, 2> earlier_bands_ = {};
    float peak_ = 0;
};

}  // namespace starwheel
