#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace starwheel {

// Two patterns of cloud that wrap on both axes, each with a mean of 0 and a deviation of 1.
class Clouds {
public:
    static constexpr int side = 512;

    struct Sample {
        float gas;
        float dust;
    };

    Clouds(uint64_t seed, float roughness, float wisps);

    // In texels, which must not be negative.
    [[nodiscard]] Sample at(float x, float y) const { return between(texels_, x, y); }

private:
    static Sample between(const std::vector<Sample>& texels, float x, float y) {
        const auto column = static_cast<uint32_t>(static_cast<int32_t>(x));
        const auto row = static_cast<uint32_t>(static_cast<int32_t>(y));
        const auto mix = [](Sample from, Sample to, float share) {
            return Sample{from.gas + share * (to.gas - from.gas),
                          from.dust + share * (to.dust - from.dust)};
        };
        const auto along = [&](uint32_t line) {
            const Sample* const texel = &texels[size_t{line % side} * side];
            return mix(texel[column % side], texel[(column + 1) % side],
                       x - static_cast<float>(static_cast<int32_t>(column)));
        };
        return mix(along(row), along(row + 1), y - static_cast<float>(static_cast<int32_t>(row)));
    }

    std::vector<Sample> texels_;
};

}  // namespace starwheel
