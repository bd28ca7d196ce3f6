#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace starwheel {

// Two fields of cloud, gas and dust, that wrap on both axes. Each has a mean of 0 and a deviation
// of 1. They are made of square patches that are all unlike and join without a seam. The patch
// round the origin is much the same however many others there are.
class Clouds {
public:
    // Places among the clouds are in units, of which a patch has this many a side.
    static constexpr int patch_side = 512;
    // The width in texels is a multiple of this.
    static constexpr int width_step = 64;

    struct Axis {
        int patches = 1;
        int texels = patch_side;

        [[nodiscard]] double period() const { return static_cast<double>(patches) * patch_side; }
        [[nodiscard]] float texels_per_unit() const {
            return static_cast<float>(texels / period());
        }
    };

    struct Sample {
        float gas;
        float dust;
    };

    Clouds(uint64_t seed, float roughness, float wisps, Axis across, Axis down);

    [[nodiscard]] Axis across() const { return across_; }
    [[nodiscard]] Axis down() const { return down_; }
    // The first row and column stand again after the last.
    [[nodiscard]] size_t stride() const { return static_cast<size_t>(across_.texels) + 1; }
    [[nodiscard]] const Sample* texels() const { return texels_.data(); }

private:
    // Adds to a row what lies at these places, in units that are not negative.
    void add_row(const float* xs, const float* ys, Sample* out) const;
    void repeat_edges();

    Axis across_;
    Axis down_;
    std::vector<Sample> texels_;
};

}  // namespace starwheel
