#pragma once

#include <vector>

#include "base/image.h"
#include "base/parallel.h"
#include "base/primitives.h"
#include "raster/resolve.h"

namespace starwheel {

// A field that is a picture's only layer goes from palette to pixels without becoming light.
// Neighbouring pixels mostly use neighbouring entries, so a tile of 8x4 is kept as a window of 16
// entries and a 4-bit offset for each pixel, which a byte shuffle looks up.
class PackedField {
public:
    static constexpr int tile_width = 8;
    static constexpr int tile_height = 4;
    static constexpr size_t tile_area = size_t{tile_width} * tile_height;
    static constexpr uint16_t no_window = 0xffff;

    // A row of tiles. It has an even number, and each pair shares its bytes of offsets.
    struct Strip {
        std::vector<uint16_t> windows;
        std::vector<uint8_t> offsets;
        std::vector<uint16_t> indices;  // Of the tiles with no window, one after another.
    };

    struct Colors {
        std::vector<Rgba> whole;
        std::vector<uint8_t> planes[4];
    };

    void pack(const IndexField& field, Size size, const Workers& workers);
    void draw(std::span<const LinearRgba16> palette, const ResolveParams& params,
              const Workers& workers, const Surface& surface);

    [[nodiscard]] std::span<const Rgba> colors() const { return colors_.whole; }

private:
    std::vector<Strip> strips_;
    Colors colors_;
    std::vector<std::vector<Rgba>>
        spare_rows_;  // For each worker, where tiles overhang the picture.
};

}  // namespace starwheel
