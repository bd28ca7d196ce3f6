#include "effects/nebula/clouds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/hash.h"

namespace starwheel {
namespace {

constexpr size_t cloud_side = Clouds::side;
using Plane = std::vector<float>;

float smoothed(float share) {
    return share * share * (3 - 2 * share);
}

// Gradient noise with `cells` cells each way. Along a line of the lattice it is a value and a slope
// for each column, so a row costs only two blends.
void add_octave(uint64_t seed, size_t cells, float gain, Plane& plane) {
    using Line = std::array<std::array<float, cloud_side>, 2>;
    const float per_texel = static_cast<float>(cells) / cloud_side;
    const size_t shift = hash(seed, -1) % cloud_side;
    std::array<size_t, cloud_side> columns;
    Line blends;  // How far across its cell each texel is, and that smoothed.
    for (size_t x = 0; x < cloud_side; ++x) {
        const float at = static_cast<float>((x + shift) % cloud_side) * per_texel;
        columns[x] = static_cast<size_t>(at);
        blends[0][x] = at - std::floor(at);
        blends[1][x] = smoothed(blends[0][x]);
    }
    const auto line_of = [&](size_t row) {
        std::vector<std::array<float, 2>> slopes(cells + 1);
        for (size_t i = 0; i <= cells; ++i) {
            const uint64_t bits = hash(seed, static_cast<int64_t>(row % cells * cells + i % cells));
            slopes[i] = {static_cast<float>(bits & 0xffff) / 32768 - 1,
                         static_cast<float>(bits >> 16 & 0xffff) / 32768 - 1};
        }
        Line line;
        for (size_t x = 0; x < cloud_side; ++x) {
            const auto* const slope = &slopes[columns[x]];
            const float share = blends[0][x];
            const auto blend = [&](float from, float to) {
                return from + blends[1][x] * (to - from);
            };
            line[0][x] = blend(slope[0][0] * share, slope[1][0] * (share - 1));
            line[1][x] = blend(slope[0][1], slope[1][1]);
        }
        return line;
    };
    Line lower = line_of(0);
    Line upper = lower;
    for (size_t y = 0, next_row = 0; y < cloud_side; ++y) {
        const float at = static_cast<float>(y) * per_texel;
        if (static_cast<size_t>(at) == next_row) upper = std::exchange(lower, line_of(++next_row));
        const float share = at - std::floor(at);
        const float weight = smoothed(share);
        float* const out = &plane[(y + 3 * shift) % cloud_side * cloud_side];
        for (size_t x = 0; x < cloud_side; ++x) {
            out[x] += gain * ((1 - weight) * (upper[0][x] + upper[1][x] * share) +
                              weight * (lower[0][x] + lower[1][x] * (share - 1)));
        }
    }
}

Plane fractal(uint64_t seed, float roughness, size_t octaves) {
    // No count divides the next, so that their lattices never line up.
    constexpr size_t cells[] = {3, 7, 13, 27, 53, 109, 211};
    Plane plane(cloud_side * cloud_side);
    float gain = 1;
    for (size_t i = 0; i < octaves; ++i, gain *= roughness)
        add_octave(hash(seed, static_cast<int64_t>(i)), cells[i], gain, plane);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < plane.size(); i += 7) {
        sum += plane[i];
        squares += plane[i] * plane[i];
    }
    const double count = static_cast<double>(plane.size()) / 7;
    const auto mean = static_cast<float>(sum / count);
    const auto per_deviation = static_cast<float>(1 / std::sqrt(squares / count - mean * mean));
    for (float& value : plane) value = (value - mean) * per_deviation;
    return plane;
}

void repeat_edges(std::vector<Clouds::Sample>& texels) {
    constexpr size_t stride = Clouds::stride;
    for (size_t y = 0; y < cloud_side; ++y) texels[y * stride + cloud_side] = texels[y * stride];
    std::copy_n(texels.begin(), stride, texels.end() - stride);
}

}  // namespace

// Looking the patterns up at places that other patterns push aside draws them out into wisps.
Clouds::Clouds(uint64_t seed, float roughness, float wisps) : texels_(size_t{stride} * stride) {
    const Plane gas = fractal(hash(seed, 0), roughness, 7);
    const Plane dust = fractal(hash(seed, 1), roughness, 7);
    const Plane push = fractal(hash(seed, 2), 0.5F, 5);
    std::vector<Sample> plain(texels_.size());
    for (size_t i = 0; i < gas.size(); ++i) plain[i + i / cloud_side] = {gas[i], dust[i]};
    repeat_edges(plain);
    const float reach = 22 * wisps;
    for (size_t y = 0; y < cloud_side; ++y) {
        float xs[cloud_side];
        float ys[cloud_side];
        for (size_t x = 0; x < cloud_side; ++x) {
            const float other = push[(y + cloud_side / 2) % cloud_side * cloud_side +
                                     (x + cloud_side / 3) % cloud_side];
            xs[x] = static_cast<float>(x + cloud_side) + reach * push[y * cloud_side + x];
            ys[x] = static_cast<float>(y + cloud_side) + reach * other;
        }
        add_row(plain.data(), xs, ys, &texels_[y * stride]);
    }
    repeat_edges(texels_);
}

}  // namespace starwheel
