#pragma once

#include <array>

#include "base/lens_settings.h"
#include "base/parallel.h"
#include "raster/lens/pyramid.h"

namespace starwheel {

// The light that a lens scatters: bloom and flare. It is worked out on a grid of samples, a few
// pixels apart.
class Scatter {
public:
    explicit Scatter(Size size);

    // In pixels: 4, or 2 in a small picture, where the narrowest glow would be finer than that.
    [[nodiscard]] int step() const { return step_; }

    // How much each column and each row of the picture scatters. This fades toward the edges, so
    // that a star's bloom is gone before the star leaves the frame.
    [[nodiscard]] const float* column_weights() const { return column_weights_.row(0); }
    [[nodiscard]] float row_weight(int y) const { return row_weights_.row(0)[y]; }

    // Takes the picture's weighted light, and after `spread` holds what is scattered.
    [[nodiscard]] FloatPlane& plane(size_t channel) { return channels_[channel].base(); }
    [[nodiscard]] const FloatPlane& plane(size_t channel) const {
        return channels_[channel].base();
    }

    // Returns the share of the picture's light that stays sharp.
    float spread(const LensSettings& settings, const Workers& workers);

private:
    void update_normaliser();
    void make_flare(const LensSettings& settings);

    Size size_;
    int step_;
    FloatPlane column_weights_;
    FloatPlane row_weights_;
    std::array<BlurPyramid, 3> channels_;
    BlurPyramid brightness_;
    BlurPyramid flare_;
    BlurPyramid normaliser_;  // One over the blurred weights, which keeps an even picture even.
    std::vector<float> level_weights_;
    std::vector<float> normalised_weights_;
    std::vector<float> flare_weights_;
};

}  // namespace starwheel
