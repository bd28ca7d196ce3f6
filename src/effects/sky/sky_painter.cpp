#include "effects/sky/sky_painter.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/hash.h"

namespace starwheel {
namespace {

// Stars of like brightness, with at most one in each cell of a grid. Lengths are in the scene's
// pixels.
struct StarClass {
    float cell;
    float radius;
    float least_light;  // In pixels of a whole colour.
    float most_light;
    float scattered;  // The share that lie before the dust, all over the sky.
};

constexpr StarClass star_classes[] = {
    {2.3F, 0.7F, 0.06F, 0.45F, 0.015F}, {7, 0.8F, 0.22F, 1.5F, 0.08F}, {26, 1.1F, 0.7F, 5, 0.2F}};

// A star's light is spread over a disc with at least this radius, or it would shimmer as it moves.
constexpr float least_star_reach = 1.1F;

// More pixels make stars finer, as well as smoother.
float reach_in_pixels(const StarClass& stars, double scale) {
    return std::max(1.3F * stars.radius * static_cast<float>(std::sqrt(scale)), least_star_reach);
}

// Rows of the Milky Way, in the frame's pixels.
class SkyStrip {
public:
    using Run = MilkyWay::Run;

    SkyStrip(const MilkyWay& way, int first_column, int first_row, Size extent)
        : left(first_column),
          top(first_row),
          size(extent),
          runs_in_row_((size.width + Run::length - 1) / Run::length),
          runs_(static_cast<size_t>(runs_in_row_) * static_cast<size_t>(size.height)) {
        for (int y = top; y < top + size.height; ++y) {
            for (int x = left; x < left + size.width; x += Run::length)
                way.fill(x, y, run_at(x, y));
        }
    }

    [[nodiscard]] bool has(int x, int y) const {
        return x >= left && x < left + size.width && y >= top && y < top + size.height;
    }
    Run& run_at(int x, int y) {
        return runs_[static_cast<size_t>((y - top) * runs_in_row_) +
                     static_cast<size_t>(x - left) / Run::length];
    }
    [[nodiscard]] size_t index_of(int x) const {
        return static_cast<size_t>(x - left) % Run::length;
    }
    std::vector<Run>& runs() { return runs_; }

    int left;
    int top;
    Size size;

private:
    int runs_in_row_;
    std::vector<Run> runs_;
};

// One axis of a class's grid, which starts at the bulge. In a tile it wraps with the frame.
struct StarGridAxis {
    StarGridAxis(float cell_px, float start, int side, bool wraps)
        : count(wraps ? std::max(std::lround(static_cast<float>(side) / cell_px), 1L) : 0),
          cell(wraps ? static_cast<double>(side) / static_cast<double>(count) : cell_px),
          origin(start) {}

    [[nodiscard]] int64_t cell_at(int pixel) const {
        return static_cast<int64_t>(std::floor((pixel - origin) / cell));
    }
    [[nodiscard]] int64_t key(int64_t index) const {
        return count > 0 ? (index % count + count) % count : index;
    }
    [[nodiscard]] double place(int64_t index, float share) const {
        return origin + (static_cast<double>(index) + share) * cell;
    }

    int64_t count;
    double cell;
    double origin;
};

using PlaneShares = std::array<float, 3>;  // Stars have no gas.

// Adds a soft disc that holds just these lights, whatever its place between the pixels.
void add_sky_star(SkyStrip& strip, double x, double y, float reach, const PlaneShares& lights) {
    const auto for_each_pixel = [&](const auto& body) {
        for (auto row = static_cast<int>(std::ceil(y - 0.5 - reach)); row < y - 0.5 + reach;
             ++row) {
            for (auto column = static_cast<int>(std::ceil(x - 0.5 - reach));
                 column < x - 0.5 + reach; ++column) {
                const auto dx = static_cast<float>(column + 0.5 - x);
                const auto dy = static_cast<float>(row + 0.5 - y);
                const float inside = std::max(reach * reach - dx * dx - dy * dy, 0.0F);
                body(column, row, inside * inside);
            }
        }
    };
    float sum = 0;
    for_each_pixel([&](int, int, float weight) { sum += weight; });
    const float per_sum = 1 / sum;
    for_each_pixel([&](int column, int row, float weight) {
        if (!strip.has(column, row)) return;
        auto& glow = strip.run_at(column, row).glow;
        for (size_t plane = 0; plane < lights.size(); ++plane)
            glow[plane][strip.index_of(column)] += lights[plane] * weight * per_sum;
    });
}

// Stars that are closer together than the pixels only add their mean light.
void add_mean_starlight(SkyStrip& strip, const StarClass& stars, float gain) {
    const float light =
        gain * std::sqrt(stars.least_light * stars.most_light) * 0.6F / (stars.cell * stars.cell);
    for (SkyStrip::Run& run : strip.runs()) {
        for (size_t i = 0; i < run.crowding.size(); ++i) {
            const float share =
                std::min(run.crowding[i] * run.clearness[i] + stars.scattered, 1.0F);
            run.glow[SkyMap::band][i] += 0.6F * light * share;
            run.glow[SkyMap::bulge][i] += 0.4F * light * share;
        }
    }
}

void add_sky_stars(SkyStrip& strip, const StarClass& stars, uint64_t seed,
                   const StarGridAxis& across, const StarGridAxis& down, float reach, float gain) {
    const float faintness = stars.least_light / stars.most_light;
    const int64_t last_column = across.cell_at(strip.left + strip.size.width);
    for (int64_t row = down.cell_at(strip.top); row <= down.cell_at(strip.top + strip.size.height);
         ++row) {
        const uint64_t row_seed = hash(seed, down.key(row));
        for (int64_t column = across.cell_at(strip.left); column <= last_column; ++column) {
            const uint64_t bits = hash(row_seed, across.key(column));
            const auto chance = [&](int field) {
                return (static_cast<float>(bits >> (12 * field) & 4095) + 0.5F) / 4096;
            };
            const double x = across.place(column, chance(0));
            const double y = down.place(row, chance(1));
            const auto pixel_x = static_cast<int>(std::floor(x));
            const auto pixel_y = static_cast<int>(std::floor(y));
            if (!strip.has(pixel_x, pixel_y)) continue;
            const SkyStrip::Run& run = strip.run_at(pixel_x, pixel_y);
            const size_t i = strip.index_of(pixel_x);
            const float rank = chance(2) - stars.scattered;
            const float clear = rank < 0 ? 1 : run.clearness[i];
            // A star fades in as the crowd thickens, so that rounding cannot switch it on.
            const float presence = std::min(8 * (run.crowding[i] * clear - rank), 1.0F);
            if (rank >= 0 && presence <= 0) continue;
            const float light = gain *
                                (rank < 0 ? 1 : presence * clear * (0.5F + run.crowding[i])) *
                                stars.least_light / (faintness + (1 - faintness) * chance(3));
            const float warmth = 1.7F * chance(4) * chance(4) + (1 - clear);
            const float cool = std::max(1 - warmth, 0.0F);
            const float red = std::clamp(warmth - 1, 0.0F, 1.0F);
            add_sky_star(strip, x, y, reach, {light * cool, light * (1 - cool - red), light * red});
        }
    }
}

}  // namespace

void SkyPainter::paint_strip(int top, SkyMap& map) const {
    const double scale = context_.scale();
    const int rows = std::min(strip_rows, map.size().height - top);
    // Stars just outside the strip shine into it.
    const auto border =
        static_cast<int>(std::ceil(reach_in_pixels(std::end(star_classes)[-1], scale) + 0.5F)) - 1;
    const int left = -map.margin().width;
    const int first_row = top - map.margin().height;
    SkyStrip strip(milky_way_, left - border, first_row - border,
                   {map.size().width + 2 * border, rows + 2 * border});
    const auto glow = static_cast<float>(context_.no_haze ? 0 : sky_.glow);
    for (SkyStrip::Run& run : strip.runs()) {
        for (auto& plane : run.glow) {
            for (float& value : plane) value *= glow;
        }
    }
    const auto gain = static_cast<float>(sky_.stars);
    for (const StarClass& stars : star_classes) {
        const float cell = stars.cell * static_cast<float>(scale);
        if (cell >= 0.75F) {
            add_sky_stars(strip, stars, hash(context_.seed, 100 + (&stars - star_classes)),
                          {cell, milky_way_.bulge_x, context_.size.width, sky_.tile},
                          {cell, milky_way_.bulge_y, context_.size.height, sky_.tile},
                          reach_in_pixels(stars, scale), gain * static_cast<float>(scale * scale));
        } else if (!context_.no_haze) {
            add_mean_starlight(strip, stars, gain);
        }
    }
    for (int y = 0; y < rows; ++y) {
        for (size_t plane = 0; plane < SkyMap::plane_count; ++plane) {
            int16_t* const out = map.row(plane, top + y);
            for (int x = 0; x < map.size().width;) {
                const auto& values = strip.run_at(left + x, first_row + y).glow[plane];
                const size_t first = strip.index_of(left + x);
                const int count =
                    std::min(static_cast<int>(values.size() - first), map.size().width - x);
                std::transform(&values[first], &values[first] + count, out + x, [](float value) {
                    return static_cast<int16_t>(std::min(value * SkyMap::full + 0.5F, 32767.0F));
                });
                x += count;
            }
        }
    }
}

}  // namespace starwheel
