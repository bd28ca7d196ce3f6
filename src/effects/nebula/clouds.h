#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace starwheel {

// Two patterns of cloud that wrap on both axes, each with a mean of 0 and a deviation of 1.
class Clouds {
public:
    static constexpr int side = 512;
    // The first row and column stand again after the last.
    static constexpr int stride = side + 1;

    struct Sample {
        float gas;
        float dust;
    };

    Clouds(uint64_t seed, float roughness, float wisps);

    [[nodiscard]] const Sample* texels() const { return texels_.data(); }

private:
    // Adds to a row what lies between the texels at these places.
    static void add_row(const Sample* texels, const float* xs, const float* ys, Sample* out);

    std::vector<Sample> texels_;
};

}  // namespace starwheel
