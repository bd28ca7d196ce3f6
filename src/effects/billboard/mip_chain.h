#pragma once

#include <cstdint>
#include <vector>

#include "base/typeface.h"

namespace starwheel {

// A mask or a picture at its own size, and at each half of that down to one texel.
struct MipChain {
    // Clear texels on every side, so that a filter needs no test at the edges.
    static constexpr int border = 4;

    // A vector load may read this many bytes past the last that it needs.
    static constexpr size_t slack_bytes = 16;

    // No texel has these bytes, since its colour is never more than its alpha.
    static constexpr uint32_t varied = 0x00ffffff;

    struct Level {
        Level(Size texels, int texel_bytes);

        // In bytes.
        [[nodiscard]] ptrdiff_t stride() const {
            return ptrdiff_t{channels} * (size.width + 2 * border);
        }
        [[nodiscard]] ptrdiff_t offset_of_row(int y) const {
            return (y + border) * stride() + ptrdiff_t{channels} * border;
        }
        [[nodiscard]] uint8_t* row(int y) { return bytes.data() + offset_of_row(y); }
        [[nodiscard]] const uint8_t* row(int y) const { return bytes.data() + offset_of_row(y); }

        void find_flat_tiles();
        // The bytes that all these texels share, from the lowest, or else `varied`. They may lie
        // outside the level, and both ends are included.
        [[nodiscard]] uint32_t flat_value(int left, int top, int right, int bottom) const;

        Size size;
        int channels;  // 1 for coverage, or 4 for premultiplied sRGB.
        std::vector<uint8_t> bytes;
        std::vector<uint32_t> tiles;  // The flat value of each.
    };

    MipChain() = default;
    explicit MipChain(Level largest);
    // A mask without levels gives an empty chain.
    explicit MipChain(const CoverageMask& mask);
    // From straight alpha.
    explicit MipChain(const Image& image);

    [[nodiscard]] bool empty() const { return levels.empty(); }

    std::vector<Level> levels;
};

}  // namespace starwheel
