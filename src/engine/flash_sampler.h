#pragma once

#include <array>
#include <vector>

#include "base/image.h"

namespace starwheel {

// The mean linear red, green and blue of each patch of one frame.
using FlashSamples = std::array<std::vector<float>, 3>;

// Reads a grid of small patches from frames of one size.
class FlashSampler {
public:
    explicit FlashSampler(Size size);

    [[nodiscard]] Size grid() const { return grid_; }
    // Any thread may do this. A transparent frame is taken over black.
    void sample(const Image& image, FlashSamples& samples) const;

private:
    template <int side>
    void sample_patches(const Image& image, FlashSamples& samples) const;

    Size size_;
    Size grid_;
    int patch_side_;  // In samples.
    int patch_step_;
    std::vector<size_t> patches_;  // The top left pixel of each.
    std::array<std::array<uint64_t, 256>, 3> linear_;
};

}  // namespace starwheel
