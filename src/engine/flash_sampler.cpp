#include "engine/flash_sampler.h"

#include <algorithm>
#include <cmath>

#include "engine/flash_rules.h"

namespace starwheel {
namespace {

constexpr int patches_across_field = 14;
constexpr int pixels_across_field = 40;

// A patch is 1/180 of the shorter side. A larger one would average away a fine, fast spiral.
constexpr int patch_fraction = 180;
constexpr int most_patch_side = 6;

// The three channels are summed in one integer, 21 bits each.
constexpr int channel_bits = 21;
constexpr int channel_unit = (1 << channel_bits) / (most_patch_side * most_patch_side) - 1;

FlashGrid grid_for(Size size, int across_field) {
    const double field_px = flash_rules::field_side * size.shorter_side();
    const double pitch_px = std::max(field_px / across_field, 1.0);
    const auto places = [&](int side) {
        // The limit bounds the work on a ribbon of a picture.
        return std::clamp(static_cast<int>(std::lround(side / pitch_px)), 1, 24 * across_field);
    };
    const auto in_field = [&](int side) {
        return std::max(static_cast<int>(std::lround(field_px * places(side) / side)), 1);
    };
    return {{places(size.width), places(size.height)},
            {in_field(size.width), in_field(size.height)}};
}

// The top left pixel of a square of that side in each cell. Within its cell, a square moves across
// from row to row, and down from column to column, by golden steps. Straight edges then cut through
// the samples evenly, and no pattern hides between them.
std::vector<uint32_t> place_squares(Size size, Size cells, int side) {
    const auto place = [&](int cell, int count, int length, int other_cell) {
        constexpr double golden_ratio = 0.6180339887498949;
        const double steps = 0.5 + golden_ratio * other_cell;
        const double centre = (cell + steps - std::floor(steps)) * length / count;
        return std::clamp(static_cast<int>(centre) - side / 2, 0, length - side);
    };
    std::vector<uint32_t> corners;
    corners.reserve(cells.area());
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) {
            const int x = place(column, cells.width, size.width, row);
            const int y = place(row, cells.height, size.height, column);
            corners.push_back(static_cast<uint32_t>(y * size.width + x));
        }
    }
    return corners;
}

// In sRGB levels, as editors and browsers composite.
Rgba over(Matte matte, Rgba pixel) {
    const int under = (matte == Matte::white ? 255 * (255 - pixel.alpha) : 0) + 127;
    const auto mixed = [&](int level) {
        return static_cast<uint8_t>((level * pixel.alpha + under) / 255);
    };
    return {mixed(pixel.red), mixed(pixel.green), mixed(pixel.blue), 255};
}

}  // namespace

bool is_opaque(const Image& image) {
    return std::all_of(image.pixels.begin(), image.pixels.end(),
                       [](Rgba pixel) { return pixel.alpha == 255; });
}

FlashSampler::FlashSampler(Size size)
    : size_(size),
      patch_grid_(grid_for(size, patches_across_field)),
      pixel_grid_(grid_for(size, pixels_across_field)) {
    const int patch_px = std::max(1, size.shorter_side() / patch_fraction);
    patch_step_ = (patch_px + most_patch_side - 1) / most_patch_side;
    patch_side_ = patch_px / patch_step_;
    patches_ = place_squares(size, patch_grid_.places, patch_px);
    pixels_ = place_squares(size, pixel_grid_.places, 1);
    for (size_t level = 0; level < 256; ++level) {
        const double light = linear_from_level(static_cast<uint8_t>(level));
        linear_[level] = static_cast<float>(light);
        const auto units = static_cast<uint64_t>(std::llround(channel_unit * light));
        for (size_t c = 0; c < 3; ++c) packed_linear_[c][level] = units << channel_bits * c;
    }
}

// Returns whether every pixel was opaque.
template <int side, class Read>
bool FlashSampler::sample_patches(const Read& read, Matte matte,
                                  std::vector<FlashColor>& means) const {
    const auto step = static_cast<size_t>(patch_step_);
    const size_t row_step = step * static_cast<size_t>(size_.width);
    constexpr float per_sum = 1 / static_cast<float>(channel_unit * side * side);
    bool is_opaque = true;
    means.resize(patches_.size());
    FlashColor* mean = means.data();
    for (size_t patch = 0; patch < patches_.size(); ++patch) {
        // Most of a large frame has left the cache, and patches are too far apart to be foreseen.
        constexpr size_t fetched_ahead = 6;
        const size_t coming = patches_[std::min(patch + fetched_ahead, patches_.size() - 1)];
        for (size_t y = 0; y < side; ++y) {
            __builtin_prefetch(&read(coming + y * row_step));
            __builtin_prefetch(&read(coming + y * row_step + (side - 1) * step));
        }
        const size_t corner = patches_[patch];
        uint64_t sum = 0;
        for (size_t y = 0; y < side; ++y) {
            for (size_t x = 0; x < side; ++x) {
                const auto light = [&](const Rgba& solid) {
                    return packed_linear_[0][solid.red] + packed_linear_[1][solid.green] +
                           packed_linear_[2][solid.blue];
                };
                const Rgba& pixel = read(corner + y * row_step + x * step);
                if (pixel.alpha == 255) [[likely]] {
                    sum += light(pixel);
                } else {
                    is_opaque = false;
                    sum += light(over(matte, pixel));
                }
            }
        }
        const auto channel = [&](int c) {
            return per_sum * static_cast<float>(static_cast<int32_t>(sum >> channel_bits * c &
                                                                     ((1 << channel_bits) - 1)));
        };
        *mean++ = {channel(0), channel(1), channel(2)};
    }
    return is_opaque;
}

template <class Read>
void FlashSampler::sample_with(const Read& read, FlashSamples& samples) const {
    // Loops of a known length unroll, which halves the time.
    using Patches = decltype(&FlashSampler::sample_patches<1, Read>);
    static constexpr Patches by_side[most_patch_side] = {
        &FlashSampler::sample_patches<1, Read>, &FlashSampler::sample_patches<2, Read>,
        &FlashSampler::sample_patches<3, Read>, &FlashSampler::sample_patches<4, Read>,
        &FlashSampler::sample_patches<5, Read>, &FlashSampler::sample_patches<6, Read>};
    const Patches patches = by_side[patch_side_ - 1];
    samples.over_white.clear();
    if (!(this->*patches)(read, Matte::black, samples.over_black))
        (this->*patches)(read, Matte::white, samples.over_white);
    samples.pixels.resize(pixels_.size());
    std::transform(pixels_.begin(), pixels_.end(), samples.pixels.begin(), read);
}

void FlashSampler::sample(const Image& image, FlashSamples& samples) const {
    sample_with([pixels = image.pixels.data()](size_t at) -> const Rgba& { return pixels[at]; },
                samples);
}

void FlashSampler::sample(std::span<const uint8_t> indices, const ShownPalette& palette,
                          FlashSamples& samples) const {
    sample_with([indices, &palette](size_t at) -> const Rgba& { return palette[indices[at]]; },
                samples);
}

void FlashSampler::light_of(std::span<const Rgba> pixels, Matte matte,
                            std::vector<FlashColor>& light) const {
    light.resize(pixels.size());
    std::transform(pixels.begin(), pixels.end(), light.begin(), [&](Rgba pixel) {
        if (pixel.alpha != 255) pixel = over(matte, pixel);
        return FlashColor{linear_[pixel.red], linear_[pixel.green], linear_[pixel.blue]};
    });
}

}  // namespace starwheel
