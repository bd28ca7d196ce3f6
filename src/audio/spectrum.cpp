#include "audio/spectrum.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace starwheel {
namespace {

constexpr int wide_rate = 16000;

// Two halves of a Hann window that meet at `peak`. With the peak near its end, it answers sooner
// to a new sound. It is scaled so that the bins of a transform of `fft_size` sum to a mean square.
std::vector<float> skewed_window(size_t length, double peak, size_t fft_size) {
    std::vector<float> window(length);
    double squares = 0;
    for (size_t i = 0; i < length; ++i) {
        const double place = (static_cast<double>(i) + 0.5) / static_cast<double>(length);
        const double rise = place < peak ? place / peak : (1 - place) / (1 - peak);
        const double weight = (1 - std::cos(std::numbers::pi * rise)) / 2;
        window[i] = static_cast<float>(weight);
        squares += weight * weight;
    }
    const auto scale = static_cast<float>(std::sqrt(2 / (squares * static_cast<double>(fft_size))));
    for (float& weight : window) weight *= scale;
    return window;
}

float sum_of_bins(std::span<const float> power, size_t first, size_t end) {
    return std::accumulate(power.data() + first, power.data() + end, 0.0F);
}

float mean_square(std::span<const float> samples) {
    return std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0F) /
           static_cast<float>(samples.size());
}

}  // namespace

Failure SampleFormat::check() const {
    if (rate < 4000 || rate > 768000)
        return Error{fmt::format("a sample rate is from 4000 to 768000, not {}", rate)};
    if (channels < 1 || channels > 64)
        return Error{fmt::format("a sound has 1 to 64 channels, not {}", channels)};
    return std::nullopt;
}

SpectrumAnalyser::SpectrumAnalyser(SampleFormat format)
    : format_(format),
      units_left_(format.rate),
      wide_window_(skewed_window(wide_size, 0.7, wide_size)),
      quick_window_(skewed_window(low_size / 2, 0.65, low_size)),
      fine_window_(skewed_window(low_size, 0.65, low_size)),
      low_pass_(skewed_window(64, 0.5, 1)) {
    const float gain = std::accumulate(low_pass_.begin(), low_pass_.end(), 0.0F);
    for (float& weight : low_pass_) weight /= gain;
    // Bands of one bin at the bottom, and of equal musical width above.
    flux_edges_[0] = 1;
    for (size_t i = 1; i <= flux_bands; ++i) {
        const double edge = 4 * std::pow(wide_size / 8.0, static_cast<double>(i) / flux_bands) - 3;
        flux_edges_[i] = std::max(flux_edges_[i - 1] + 1, static_cast<size_t>(edge));
    }
}

void SpectrumAnalyser::push(std::span<const float> samples,
                            const std::function<void(const Spectrum&)>& take) {
    const auto channels = static_cast<size_t>(format_.channels);
    const float scale = 1 / (static_cast<float>(format_.rate) * static_cast<float>(channels));
    float sum = sum_;
    int units_left = units_left_;
    for (size_t at = 0; at + channels <= samples.size(); at += channels) {
        float sample = samples[at];
        for (size_t channel = 1; channel < channels; ++channel) sample += samples[at + channel];
        // Tiny values are dropped too, since arithmetic on their squares is very slow.
        const float size = std::abs(sample);
        sample = size > 1e-9F && size < 1e6F ? sample * scale : 0;
        // Each wide sample is the mean of the input over its own span.
        int units = wide_rate;
        for (; units >= units_left; units_left = format_.rate) {
            wide_[wide_size - wide_hop + filled_] = sum + sample * static_cast<float>(units_left);
            sum = 0;
            units -= units_left;
            if (++filled_ == wide_hop) take(analyse_hop());
        }
        sum += sample * static_cast<float>(units);
        units_left -= units;
    }
    sum_ = sum;
    units_left_ = units_left;
}

void SpectrumAnalyser::decimate() {
    std::copy(low_.begin() + low_hop, low_.end(), low_.begin());
    for (size_t i = 0; i < low_hop; ++i) {
        const size_t end = wide_size - wide_hop + (i + 1) * (wide_hop / low_hop);
        low_[low_size - low_hop + i] = std::inner_product(
            low_pass_.begin(), low_pass_.end(), wide_.data() + end - low_pass_.size(), 0.0F);
    }
}

Spectrum SpectrumAnalyser::analyse_hop() {
    const std::span<float> fresh = std::span<float>(wide_).last(wide_hop);
    // A constant offset would count as sound. It is followed slowly, to leave the bass alone.
    const float mean = std::accumulate(fresh.begin(), fresh.end(), 0.0F) / wide_hop;
    const float step = (mean - offset_) * (0.05F / wide_hop);
    for (float& sample : fresh) sample -= offset_ += step;
    if (std::abs(offset_) < 1e-9F) offset_ = 0;
    decimate();

    Spectrum spectrum{};
    float differences = 0;
    for (size_t i = wide_size - wide_hop; i < wide_size; ++i)
        differences += (wide_[i] - wide_[i - 1]) * (wide_[i] - wide_[i - 1]);
    spectrum.hop = {mean_square(fresh), mean_square(std::span<float>(low_).last(low_hop)),
                    differences / wide_hop};

    auto power = low_fft_.power(std::span<float>(low_).last(low_size / 2), quick_window_);
    for (size_t i = 0; i < spectrum.low_quick.size(); ++i) spectrum.low_quick[i] = power[2 + 2 * i];
    power = low_fft_.power(low_, fine_window_);
    std::copy_n(power.begin() + 2, spectrum.low_fine.size(), spectrum.low_fine.begin());

    // A bin is 31.25 Hz wide. Bass ends at 200 Hz, and treble starts at 3 kHz.
    power = wide_fft_.power(wide_, wide_window_);
    const float bass = sum_of_bins(power, 1, 7);
    const float mid = sum_of_bins(power, 7, 96);
    const float treble = sum_of_bins(power, 96, power.size());
    spectrum.levels = {bass + mid + treble, bass, mid, treble};
    for (size_t i = 0; i < spectrum.octaves.size(); ++i)
        spectrum.octaves[i] = sum_of_bins(power, size_t{8} << i, size_t{16} << i);
    spectrum.flux = find_flux(power, spectrum.levels[0]);

    std::copy(wide_.begin() + wide_hop, wide_.end(), wide_.begin());
    filled_ = 0;
    return spectrum;
}

float SpectrumAnalyser::find_flux(std::span<const float> power, float level) {
    // Changes count in proportion down to 40 dB under the recent peak, at any volume.
    peak_ = std::max({peak_ * 0.998F, level, 1e-7F});
    const float floor = peak_ * 1e-4F;
    std::array<float, flux_bands> bands;
    float flux = 0;
    for (size_t i = 0; i < flux_bands; ++i) {
        bands[i] = sum_of_bins(power, flux_edges_[i], flux_edges_[i + 1]);
        // Against the larger of two hops, so that the beating of a steady chord counts for little.
        const float before = std::max(earlier_bands_[0][i], earlier_bands_[1][i]);
        if (bands[i] > before) flux += std::log((bands[i] + floor) / (before + floor));
    }
    earlier_bands_ = {bands, earlier_bands_[0]};
    return flux;
}

}  // namespace starwheel
