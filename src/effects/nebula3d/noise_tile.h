#pragma once

#include <cstdint>
#include <vector>

namespace starwheel {

// A square of noise that wraps, with its mipmaps.
class NoiseTile {
public:
    // Each channel has a mean of 0, and this standard deviation.
    static constexpr float deviation = 4096;
    // The difference of two values must fit 16 bits.
    static constexpr float largest = 16383;

    struct Texel {
        int16_t billows;  // Heaped like cumulus.
        int16_t wisps;    // Drawn out like smoke.
        int16_t slope_x;  // Of the billows.
        int16_t slope_y;
    };

    // A level is kept as upright strips, so that texels near each other in any direction are near
    // in memory. A strip has one more column and row, which repeat their neighbours.
    static constexpr int strip_bits = 4;
    static constexpr int strip_width = 1 << strip_bits;
    static constexpr int row_stride = strip_width + 1;

    struct Level {
        int side;
        std::vector<Texel> texels;

        [[nodiscard]] int strip_stride() const { return row_stride * (side + 1); }
        [[nodiscard]] const Texel* at(int x, int y) const {
            return texels.data() +
                   (x / strip_width * strip_stride() + y * row_stride + x % strip_width);
        }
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
