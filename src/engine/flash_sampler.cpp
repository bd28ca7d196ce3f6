#include "engine/flash_sampler.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"

namespace starwheel {
namespace {

// Patches are 1/180 of the shorter side. Larger ones would average away a fine, fast spiral.
constexpr int patches_on_shorter_side = 45;
constexpr int patch_fraction = 180;
constexpr int most_patch_side = 8;

// The three channels are summed in one integer, 21 bits each.
constexpr int channel_bits = 21;
constexpr double channel_unit = double{1 << channel_bits} / (most_patch_side * most_patch_side) - 1;

}  // namespace

FlashSampler::FlashSampler(Size size) : size_(size) {
    const auto patches_on = [&](int side) {
        return std::min(side * patches_on_shorter_side / size.shorter_side(),
                        8 * patches_on_shorter_side);
    };
    grid_ = {patches_on(size.width), patches_on(size.height)};
    const int pixels = std::max(1, size.shorter_side() / patch_fraction);
    patch_step_ = (pixels + most_patch_side - 1) / most_patch_side;
    patch_side_ = pixels / patch_step_;

    // Each row and column of patches is shifted by a hash, so that no pattern hides between them.
    const auto place = [&](int index, int count, int side, int64_t key) {
        const double room = static_cast<double>(side) / count;
        return std::min(
            static_cast<int>(room * index + std::max(room - pixels, 0.0) * unit_from(hash(0, key))),
            side - pixels);
    };
    for (int row = 0; row < grid_.height; ++row) {
        for (int column = 0; column < grid_.width; ++column) {
            const int x = place(column, grid_.width, size.width, row * 1000 + column);
            patches_.push_back(
                Size{size.width, place(row, grid_.height, size.height, -row - 1)}.area() +
                static_cast<size_t>(x));
        }
    }
    for (size_t level = 0; level < 256; ++level) {
        const auto light = static_cast<uint64_t>(
            std::llround(channel_unit * linear_from_level(static_cast<uint8_t>(level))));
        for (size_t c = 0; c < 3; ++c) linear_[c][level] = light << channel_bits * c;
    }
}

template <int side>
void FlashSampler::sample_patches(const Image& image, FlashSamples& samples) const {
    const ptrdiff_t step = patch_step_;
    const ptrdiff_t row_step = step * size_.width;
    constexpr float per_sum = 1 / static_cast<float>(channel_unit * side * side);
    float* const out[] = {samples[0].data(), samples[1].data(), samples[2].data()};
    for (size_t i = 0; i < patches_.size(); ++i) {
        const Rgba* const corner = &image.pixels[patches_[i]];
        uint64_t sum = 0;
        for (ptrdiff_t y = 0; y < side; ++y) {
            for (ptrdiff_t x = 0; x < side; ++x) {
                const Rgba& pixel = corner[y * row_step + x * step];
                if (pixel.alpha == 255) [[likely]] {
                    sum += linear_[0][pixel.red] + linear_[1][pixel.green] + linear_[2][pixel.blue];
                } else {
                    const auto over_black = [&](uint8_t level) {
                        return (level * size_t{pixel.alpha} + 127) / 255;
                    };
                    sum += linear_[0][over_black(pixel.red)] + linear_[1][over_black(pixel.green)] +
                           linear_[2][over_black(pixel.blue)];
                }
            }
        }
        for (size_t c = 0; c < 3; ++c) {
            out[c][i] = per_sum * static_cast<float>(static_cast<int32_t>(
                                      sum >> channel_bits * c & ((1 << channel_bits) - 1)));
        }
    }
}

void FlashSampler::sample(const Image& image, FlashSamples& samples) const {
    for (std::vector<float>& channel : samples) channel.resize(patches_.size());
    // Loops of a known length unroll, which halves the time.
    static constexpr decltype(&FlashSampler::sample) by_side[most_patch_side] = {
        &FlashSampler::sample_patches<1>, &FlashSampler::sample_patches<2>,
        &FlashSampler::sample_patches<3>, &FlashSampler::sample_patches<4>,
        &FlashSampler::sample_patches<5>, &FlashSampler::sample_patches<6>,
        &FlashSampler::sample_patches<7>, &FlashSampler::sample_patches<8>};
    (this->*by_side[patch_side_ - 1])(image, samples);
}

}  // namespace starwheel
