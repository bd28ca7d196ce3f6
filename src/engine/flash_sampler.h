#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/image.h"

namespace starwheel {

// What a transparent picture is judged over.
enum class Matte { black, white };

bool is_opaque(const Image& image);

// Linear light, where white is 1.
struct FlashColor {
    float red = 0;
    float green = 0;
    float blue = 0;

    bool operator==(const FlashColor&) const = default;
    [[nodiscard]] float luminance() const {
        return static_cast<float>(luminance_shares[0]) * red +
               static_cast<float>(luminance_shares[1]) * green +
               static_cast<float>(luminance_shares[2]) * blue;
    }
};

// Evenly spread places in a picture, row after row.
struct FlashGrid {
    Size places;
    Size field;  // How many of them a field of view holds.
};

// What the flash check keeps of one frame.
struct FlashSamples {
    std::vector<FlashColor> over_black;  // The mean of each patch.
    std::vector<FlashColor> over_white;  // Empty if they are all opaque.
    std::vector<Rgba> pixels;
};

// Reads two grids from frames of one size: a coarse one of small patches, in which grain averages
// out, and a fine one of single pixels, which gives areas to within a percent.
class FlashSampler {
public:
    explicit FlashSampler(Size size);

    [[nodiscard]] const FlashGrid& patch_grid() const { return patch_grid_; }
    [[nodiscard]] const FlashGrid& pixel_grid() const { return pixel_grid_; }

    // Any thread may sample.
    void sample(const Image& image, FlashSamples& samples) const;
    void sample(std::span<const uint8_t> indices, const ShownPalette& palette,
                FlashSamples& samples) const;

    // The light of `FlashSamples::pixels`.
    void light_of(std::span<const Rgba> pixels, Matte matte, std::vector<FlashColor>& light) const;

private:
    template <class Read>
    void sample_with(const Read& read, FlashSamples& samples) const;
    template <int side, class Read>
    bool sample_patches(const Read& read, Matte matte, std::vector<FlashColor>& means) const;

    Size size_;
    FlashGrid patch_grid_;
    FlashGrid pixel_grid_;
    int patch_side_;  // In samples.
    int patch_step_;
    std::vector<uint32_t> patches_;  // The top left pixel of each.
    std::vector<uint32_t> pixels_;
    std::array<float, 256> linear_;
    std::array<std::array<uint64_t, 256>, 3> packed_linear_;
};

}  // namespace starwheel
