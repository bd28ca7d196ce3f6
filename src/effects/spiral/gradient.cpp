#include "effects/spiral/gradient.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

// A monotone cubic through the colours' sRGB levels, which has no creases at the stops.
LinearRgb light_along(const Colors& colors, bool banded, double share) {
    const double along = share * static_cast<double>(colors.size());
    const auto index = static_cast<size_t>(along);
    if (banded) return light_of(colors[index]);
    const double t = along - static_cast<double>(index);
    LinearRgb light;
    size_t c = 0;
    for (uint8_t Color::*channel : {&Color::red, &Color::green, &Color::blue}) {
        const auto at = [&](size_t step) -> double {
            return colors[(index + colors.size() + step - 1) % colors.size()].*channel;
        };
        const double from = at(1);
        const double to = at(2);
        // A stop that is a peak or a valley stays one.
        const auto slope = [](double before, double here, double after) {
            const double in = here - before;
            const double out = after - here;
            return in * out > 0 ? 2 * in * out / (in + out) : 0;
        };
        const double leaving = slope(at(0), from, to);
        const double arriving = slope(from, to, at(3));
        const double level =
            from + t * (leaving + t * (3 * (to - from) - 2 * leaving - arriving +
                                       t * (2 * (from - to) + leaving + arriving)));
        light[c++] = light_at(std::clamp(level, 0.0, 255.0));
    }
    return light;
}

// The mean of a cyclic list over any span, by its running sum.
class Means {
public:
    explicit Means(const std::vector<LinearRgb>& samples) : sums_(samples.size() + 1) {
        for (size_t i = 0; i < samples.size(); ++i) {
            for (size_t c = 0; c < 3; ++c) sums_[i + 1][c] = sums_[i][c] + samples[i][c];
        }
    }

    // `centre` and `width` are in cycles.
    [[nodiscard]] LinearRgb over(double centre, double width) const {
        const auto count = static_cast<double>(sums_.size() - 1);
        LinearRgb mean{};
        for (const double side : {-1.0, 1.0}) {
            const double end = centre + side * width / 2;
            const double cycles = std::floor(end);
            const double along = std::min((end - cycles) * count, count - 1e-6);
            const auto i = static_cast<size_t>(along);
            for (size_t c = 0; c < 3; ++c) {
                const double part = sums_[i][c] + (along - static_cast<double>(i)) *
                                                      (sums_[i + 1][c] - sums_[i][c]);
                mean[c] += side * (cycles * sums_.back()[c] + part) / (width * count);
            }
        }
        return mean;
    }

private:
    std::vector<LinearRgb> sums_;
};

template <class At>
std::vector<LinearRgb> sampled(size_t count, const At& at) {
    std::vector<LinearRgb> samples(count);
    for (size_t i = 0; i < count; ++i)
        samples[i] = at((static_cast<double>(i) + 0.5) / static_cast<double>(count));
    return samples;
}

}  // namespace

std::vector<LinearRgba16> filtered_gradient(const Colors& colors, bool banded, Channels channels,
                                            std::span<const Tier> tiers) {
    Colors shown = colors;
    for (Color& color : shown) color = channels.of(color);
    const size_t per_color = banded ? 1 : std::max<size_t>(2048 / shown.size(), 64);
    const Means exact(sampled(per_color * shown.size(),
                              [&](double share) { return light_along(shown, banded, share); }));

    std::vector<LinearRgba16> gradient;
    for (const Tier& tier : tiers) {
        // Two boxes make a tent. They widen as a pair of bands nears two pixels, and from there
        // span whole pairs, which leaves nothing of them.
        const double pair = tier.pixels_per_cycle / pairs_in(colors);
        const double pixels = pair > 2 ? 1.1 + 1.8 / pair : pair * std::ceil(2 / pair - 1e-9);
        const double width =
            std::clamp(pixels / tier.pixels_per_cycle, 1 / static_cast<double>(tier.entries), 1.0);
        const Means once(
            sampled(tier.entries, [&](double share) { return exact.over(share, width); }));
        for (const LinearRgb& light :
             sampled(tier.entries, [&](double share) { return once.over(share, width); })) {
            gradient.push_back(to_light(light));
            gradient.back().coverage = opaque;
        }
    }
    return gradient;
}

void cycle_gradient(std::span<const LinearRgba16> gradient, std::span<const Tier> tiers,
                    double share, double opacity, std::vector<LinearRgba16>& palette) {
    palette.resize(gradient.size());
    for (const Tier& tier : tiers) {
        const double shift = (1 - share) * static_cast<double>(tier.entries);
        const size_t whole = static_cast<size_t>(shift) % tier.entries;
        const auto total = static_cast<uint32_t>(std::lround(65535 * opacity));
        const auto next_weight = static_cast<uint16_t>(total * (shift - std::floor(shift)));
        const auto weight = static_cast<uint16_t>(total - next_weight);
        const auto* const from = reinterpret_cast<const uint16_t*>(&gradient[tier.first]);
        auto* const to = reinterpret_cast<uint16_t*>(&palette[tier.first]);
        // Counted in channels. The entry whose neighbour is across the seam is a run of its own.
        const auto blend = [&](size_t out, size_t in, size_t next, size_t count) {
            for (size_t i = 0; i < 4 * count; ++i) {
                to[4 * out + i] =
                    static_cast<uint16_t>((uint32_t{from[4 * in + i]} * weight +
                                           uint32_t{from[4 * next + i]} * next_weight + 0x8000) >>
                                          16);
            }
        };
        const size_t before_seam = tier.entries - 1 - whole;
        blend(0, whole, whole + 1, before_seam);
        blend(before_seam, tier.entries - 1, 0, 1);
        blend(before_seam + 1, 0, 1, whole);
    }
}

}  // namespace starwheel
