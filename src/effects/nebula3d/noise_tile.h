#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace starwheel {

// A square of noise that wraps, with its mipmaps.
class NoiseTile {
public:
    // Each channel has a mean of 0, and this standard deviation.
    static constexpr float deviation = 32;

    // Billows, heaped like cumulus; wisps, drawn out like smoke; and the billows' slope in x and y.
    static constexpr size_t channels = 4;

    // Each channel's value, then that of the texel below. So two neighbours, which one load
    // fetches, hold all that a bilinear sample needs.
    struct Texel {
        int8_t values[channels][2];
    };

    // A level is kept as upright strips, so that texels near each other in any direction are near
    // in memory. A strip has one more column, which repeats its neighbour's first.
    static constexpr int strip_bits = 4;
    static constexpr int strip_width = 1 << strip_bits;
    static constexpr int row_stride = strip_width + 1;
    // Spare before and after a level, so that prefetching stays within it.
    static constexpr int margin_rows = 16;
    static constexpr int margin = margin_rows * row_stride;

    struct Level {
        int side;
        std::vector<Texel> texels;

        [[nodiscard]] const Texel* first() const { return texels.data() + margin; }
    };

    // Smooth noise, for the large shapes.
    static NoiseTile outline(uint64_t seed);
    // Noise with detail down to four texels. A smaller side gives the same shapes with less detail.
    // `roughness` and `wisps` are the effect's keys.
    static NoiseTile detail(uint64_t seed, int side, float roughness, float wisps);

    static constexpr int outline_side = 256;
    static constexpr int largest_detail_side = 1024;

    std::vector<Level> levels;  // Largest first.
};

}  // namespace starwheel
