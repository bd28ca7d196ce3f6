#pragma once

#include <optional>
#include <vector>

#include "base/image.h"
#include "export/bytes.h"

namespace starwheel {

// The eye minds an error in green most.
inline constexpr int channel_weights[] = {3, 4, 2};

constexpr int squared_distance(int red, int green, int blue) {
    red *= channel_weights[0];
    green *= channel_weights[1];
    blue *= channel_weights[2];
    return red * red + green * green + blue * blue;
}

// Emscripten has no std::bit_cast.
constexpr uint32_t bits_of(Rgba pixel) {
    return __builtin_bit_cast(uint32_t, pixel);
}

// Compilers put this in vectors, and not the same with the pixels' own fields.
constexpr int squared_distance(Rgba a, Rgba b) {
    const auto difference = [&](int shift) {
        return static_cast<int>(bits_of(a) >> shift & 255) -
               static_cast<int>(bits_of(b) >> shift & 255);
    };
    return squared_distance(difference(0), difference(8), difference(16));
}

// How GIF, whose pixels are there or not, shows a pixel that is partly there.
struct AlphaThreshold {
    // Hard pixels keep the colour that they have over black. Soft light keeps its own, which
    // leaves no dark ring, and loses its faint part.
    bool hard = false;

    [[nodiscard]] std::optional<Color> operator()(Rgba pixel) const;
};

// The colours of some frames, from which one palette is chosen for all.
class Histogram {
public:
    explicit Histogram(AlphaThreshold threshold) : threshold_(threshold) {}

    void add(std::span<const Rgba> pixels);
    [[nodiscard]] size_t colors() {
        merge();
        return counts_.size();
    }
    // The commonest colour comes first, and is exact. So are all, if there are no more than `most`.
    [[nodiscard]] Colors palette(size_t most);

private:
    struct Count {
        uint32_t rgb;
        uint32_t pixels;
    };

    void merge();

    AlphaThreshold threshold_;
    std::vector<Count> counts_;
    size_t merged_ = 0;
};

// Pixels to their nearest colours. What is not there gets the index after the last colour.
class ColorMapper {
public:
    ColorMapper(Colors palette, AlphaThreshold threshold);

    void map(std::span<const Rgba> pixels, Bytes& indices);

private:
    uint8_t nearest(Rgba pixel);
    uint8_t index_at(uint32_t place);
    uint32_t add_cube(uint32_t cube);

    AlphaThreshold threshold_;
    Colors palette_;
    // Colours are grouped in small cubes. Once one is met, the index for each of its colours is
    // appended to `indices_`, and this says where. 0 is a cube not yet met.
    std::vector<uint32_t> cube_starts_;
    Bytes indices_;
};

}  // namespace starwheel
