#include "effects/fiber_table.h"

#include <cmath>
#include <numbers>

#include "base/hash.h"
#include "base/integer.h"

namespace starwheel {
namespace {

using Noise = std::vector<std::complex<float>>;

// Twice as many samples of the same cyclic curve, by the four-point rule.
Noise subdivided(const Noise& noise) {
    const size_t count = noise.size();
    Noise finer(2 * count);
    for (size_t i = 0; i < count; ++i) {
        finer[2 * i] = noise[i];
        finer[2 * i + 1] = 0.5625F * (noise[i] + noise[(i + 1) % count]) -
                           0.0625F * (noise[(i + count - 1) % count] + noise[(i + 2) % count]);
    }
    return finer;
}

int32_t pack_segment(float from, float to) {
    return pack_pair(from, to - from);
}

Noise octave(size_t count, double size, uint64_t seed) {
    Noise noise(count);
    for (size_t i = 0; i < count; ++i) {
        const uint64_t bits = hash(seed, static_cast<int64_t>(i));
        noise[i] = {static_cast<float>(size * (2 * unit_from(bits) - 1)),
                    static_cast<float>(size * (2 * unit_from(bits << 32) - 1))};
    }
    return subdivided(noise);
}

}  // namespace

FiberTable::FiberTable(const Layout& layout, uint64_t seed) : period_(layout.period) {
    constexpr double octave_gain = 0.93;
    constexpr double most_entries = 32768;
    const double wanted = std::clamp(layout.most_pixels_per_cycle * entries_per_pixel, 2.0,
                                     most_entries / layout.period);
    most_entries_per_cycle_ = static_cast<float>(wanted);
    Noise sum(static_cast<size_t>(period_));
    samples_.resize(2 * sum.size());
    for (int cells = 1; static_cast<float>(2 * cells) <= most_entries_per_cycle_; cells *= 2) {
        const double octaves_finer = std::log2(layout.widest * cells);
        const double size =
            std::clamp(octaves_finer + 1, 0.0, 1.0) * std::pow(octave_gain, octaves_finer);
        const Noise finest = octave(sum.size(), size, hash(seed, cells));
        sum = subdivided(sum);
        for (size_t i = 0; i < sum.size(); ++i) {
            samples_.push_back({sum[i], finest[i]});
            sum[i] += finest[i];
        }
    }
    entries_.resize(samples_.size());
    morph(0, 0);
}

void FiberTable::morph(int64_t cycles, double share) {
    // The weights' squares add up to 1, which keeps the contrast of unrelated noise.
    const int64_t moved = wrap(cycles, int64_t{period_});
    const double angle = moved == 0 ? 0 : share * share * (3 - 2 * share) * std::numbers::pi / 2;
    if (std::exchange(morphed_, {moved, angle}) == std::pair(moved, angle)) return;
    const auto stay = static_cast<float>(std::cos(angle));
    const auto come = static_cast<float>(std::sin(angle));
    const auto period = static_cast<size_t>(period_);
    for (size_t count = 2 * period; count < samples_.size(); count *= 2) {
        const size_t shift = count / period * static_cast<size_t>(moved);
        const auto mixed = [&](size_t i) {
            const Sample& from = samples_[count + i];
            const Sample& to = samples_[i + shift < count ? count + i + shift : i + shift];
            return Sample{stay * from.coarse + come * to.coarse,
                          stay * from.finest + come * to.finest};
        };
        Sample next = mixed(0);
        for (size_t i = count; i-- > 0;) {
            const Sample here = mixed(i);
            entries_[count + i] = {pack_segment(here.coarse.real(), next.coarse.real()),
                                   pack_segment(here.coarse.imag(), next.coarse.imag()),
                                   pack_segment(here.finest.real(), next.finest.real()),
                                   pack_segment(here.finest.imag(), next.finest.imag())};
            next = here;
        }
    }
}

}  // namespace starwheel
