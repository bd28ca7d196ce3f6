#pragma once

#include <optional>
#include <vector>

#include "export/writer.h"

namespace starwheel {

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
    struct Known {
        uint32_t pixel;
        uint32_t index;
    };

    uint8_t nearest(Rgba pixel);
    void list_candidates(Color corner);

    AlphaThreshold threshold_;
    Colors palette_;
    std::vector<Known> known_;
    // For each small cube of colours, once it is met: the entries that can be nearest to any.
    std::vector<uint32_t> list_of_cube_;
    std::vector<Rgba> lists_;  // Each begins with its length, and holds indices in place of alpha.
};

}  // namespace starwheel
