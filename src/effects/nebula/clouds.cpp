#include "effects/nebula/clouds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/hash.h"

namespace starwheel {
namespace {

constexpr int patch_side = Clouds::patch_side;
using Plane = std::vector<float>;

// Where the texels of one axis lie on an octave's lattice, which has `cells` cells in a patch and
// is shifted by `shift` units.
struct LatticeAxis {
    LatticeAxis(Clouds::Axis axis, int cells, int shift)
        : points(axis.patches * cells), patch_of(static_cast<size_t>(points)) {
        for (int texel = 0; texel < axis.texels; ++texel) {
            const double at = (texel * axis.period() / axis.texels + shift) * cells / patch_side;
            const auto share = static_cast<float>(at - std::floor(at));
            cell.push_back(static_cast<size_t>(static_cast<int>(at) % points));
            shares.push_back(share);
            weights.push_back(share * share * (3 - 2 * share));
        }
        // Patch 0 has the points that are nearest to the origin.
        const auto first = static_cast<int>(std::ceil((1.0 * shift / patch_side - 0.5) * cells));
        for (int point = 0; point < points; ++point)
            patch_of[static_cast<size_t>(point)] = (point - first + points) % points / cells;
    }

    int points;
    std::vector<int> patch_of;  // For each point.
    // For each texel: its cell, how far across that it is, and the same smoothed.
    std::vector<size_t> cell;
    std::vector<float> shares;
    std::vector<float> weights;
};

// Which noise, and where it starts, in units.
struct Noise {
    uint64_t seed;
    float roughness;
    size_t octaves;
    int left = 0;
    int top = 0;
};

// Gradient noise. Along a line of the lattice it is a value and a slope for each column, so a row
// costs only two blends.
void add_octave(uint64_t seed, int cells, const LatticeAxis& across, const LatticeAxis& down,
                float gain, Plane& plane) {
    const size_t width = across.cell.size();
    using Line = std::array<Plane, 2>;
    std::vector<std::array<float, 2>> slopes(static_cast<size_t>(across.points) + 1);
    const auto fill_line = [&](size_t row, Line& line) {
        for (int i = 0; i < across.points; ++i) {
            const int64_t patch =
                int64_t{down.patch_of[row]} * 65536 + across.patch_of[static_cast<size_t>(i)];
            const uint64_t bits =
                hash(seed, (patch * cells + static_cast<int>(row) % cells) * cells + i % cells);
            slopes[static_cast<size_t>(i)] = {static_cast<float>(bits & 0xffff) / 32768 - 1,
                                              static_cast<float>(bits >> 16 & 0xffff) / 32768 - 1};
        }
        slopes.back() = slopes.front();
        for (size_t x = 0; x < width; ++x) {
            const auto* const slope = &slopes[across.cell[x]];
            const float share = across.shares[x];
            const auto blend = [&](float from, float to) {
                return from + across.weights[x] * (to - from);
            };
            line[0][x] = blend(slope[0][0] * share, slope[1][0] * (share - 1));
            line[1][x] = blend(slope[0][1], slope[1][1]);
        }
    };
    Line upper{Plane(width), Plane(width)};
    Line lower = upper;
    size_t lower_row = down.cell[0];
    fill_line(lower_row, lower);
    for (size_t y = 0; y < down.cell.size(); ++y) {
        if (down.cell[y] == lower_row) {
            upper.swap(lower);
            lower_row = (lower_row + 1) % static_cast<size_t>(down.points);
            fill_line(lower_row, lower);
        }
        const float share = down.shares[y];
        const float weight = down.weights[y];
        float* const out = &plane[y * width];
        for (size_t x = 0; x < width; ++x) {
            out[x] += gain * ((1 - weight) * (upper[0][x] + upper[1][x] * share) +
                              weight * (lower[0][x] + lower[1][x] * (share - 1)));
        }
    }
}

Plane fractal(const Noise& noise, Clouds::Axis across, Clouds::Axis down) {
    // No count divides the next, so that their lattices never line up.
    constexpr int cells[] = {3, 7, 13, 27, 53, 109, 211};
    // An octave needs two texels for each cell, or it would be only a glitter.
    const int most_cells = std::min(across.texels / across.patches, down.texels / down.patches) / 2;
    Plane plane(static_cast<size_t>(across.texels) * static_cast<size_t>(down.texels));
    float gain = 1;
    for (size_t i = 0; i < noise.octaves && cells[i] <= most_cells; ++i, gain *= noise.roughness) {
        const uint64_t seed = hash(noise.seed, static_cast<int64_t>(i));
        const auto shift = static_cast<int>(hash(seed, -1) % patch_side);
        add_octave(seed, cells[i], LatticeAxis(across, cells[i], (shift + noise.left) % patch_side),
                   LatticeAxis(down, cells[i], (3 * (patch_side - shift) + noise.top) % patch_side),
                   gain, plane);
    }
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

}  // namespace

// Looking the fields up at places that other noise pushes aside draws them out into wisps.
Clouds::Clouds(uint64_t seed, float roughness, float wisps, Axis across, Axis down)
    : across_(across), down_(down), texels_(stride() * (static_cast<size_t>(down.texels) + 1)) {
    const auto width = static_cast<size_t>(across.texels);
    const auto height = static_cast<size_t>(down.texels);
    {
        const Plane gas = fractal({hash(seed, 0), roughness, 7}, across, down);
        const Plane dust = fractal({hash(seed, 1), roughness, 7}, across, down);
        for (size_t y = 0; y < height; ++y) {
            for (size_t x = 0; x < width; ++x)
                texels_[y * stride() + x] = {gas[y * width + x], dust[y * width + x]};
        }
    }
    repeat_edges();

    const Plane push_across = fractal({hash(seed, 2), 0.5F, 5}, across, down);
    const Plane push_down =
        fractal({hash(seed, 2), 0.5F, 5, patch_side / 3, patch_side / 2}, across, down);
    const float reach = 22 * wisps;
    const auto place = [](size_t texel, Axis axis) {
        return static_cast<float>((static_cast<double>(texel) / axis.texels + 1) * axis.period());
    };
    Plane columns(width);
    for (size_t x = 0; x < width; ++x) columns[x] = place(x, across);
    Plane xs(width);
    Plane ys(width);
    std::vector<Sample> pushed(texels_.size());
    for (size_t y = 0; y < height; ++y) {
        const float row = place(y, down);
        for (size_t x = 0; x < width; ++x) {
            xs[x] = columns[x] + reach * push_across[y * width + x];
            ys[x] = row + reach * push_down[y * width + x];
        }
        add_row(xs.data(), ys.data(), &pushed[y * stride()]);
    }
    texels_ = std::move(pushed);
    repeat_edges();
}

void Clouds::repeat_edges() {
    for (size_t row = 0; row < texels_.size(); row += stride())
        texels_[row + stride() - 1] = texels_[row];
    std::copy_n(texels_.data(), stride(), &texels_[texels_.size() - stride()]);
}

}  // namespace starwheel
