#include "effects/billboard/mip_chain.h"

#include <algorithm>

namespace starwheel {
namespace {

constexpr Size mip_tile{16, 8};

int tiles_across(Size size) {
    return (size.width + mip_tile.width - 1) / mip_tile.width;
}

// An odd side takes in the clear border, so texels keep their places exactly.
template <int channels>
MipChain::Level halved_level(const MipChain::Level& from) {
    MipChain::Level to({(from.size.width + 1) / 2, (from.size.height + 1) / 2}, channels);
    const int width = to.size.width;
    for (int y = 0; y < to.size.height; ++y) {
        const uint8_t* const upper = from.row(2 * y);
        const uint8_t* const lower = from.row(2 * y + 1);
        uint8_t* __restrict const out = to.row(y);
        // Always rounding halves up would brighten each level.
        const int half = 1 + y % 2;
        for (int x = 0; x < width; ++x) {
            for (int c = 0; c < channels; ++c) {
                const int i = 2 * x * channels + c;
                out[x * channels + c] = static_cast<uint8_t>(
                    (upper[i] + upper[i + channels] + lower[i] + lower[i + channels] + half) / 4);
            }
        }
    }
    return to;
}

MipChain::Level premultiplied_level(const Image& image) {
    MipChain::Level level(image.size, 4);
    for (int y = 0; y < image.size.height; ++y) {
        uint8_t* out = level.row(y);
        for (const Rgba pixel : std::span(image.row(y), static_cast<size_t>(image.size.width))) {
            for (const int channel : {pixel.red, pixel.green, pixel.blue, uint8_t{255}})
                *out++ = static_cast<uint8_t>((channel * pixel.alpha + 127) / 255);
        }
    }
    return level;
}

}  // namespace

MipChain::Level::Level(Size texels, int texel_bytes)
    : size(texels),
      channels(texel_bytes),
      bytes(static_cast<size_t>(stride() * (size.height + 2 * border)) + slack_bytes) {}

void MipChain::Level::find_flat_tiles() {
    const auto texel_bytes = static_cast<size_t>(channels);
    for (int top = 0; top < size.height; top += mip_tile.height) {
        const int bottom = std::min(top + mip_tile.height, size.height);
        for (int left = 0; left < size.width; left += mip_tile.width) {
            const size_t start = static_cast<size_t>(left) * texel_bytes;
            const size_t length =
                static_cast<size_t>(std::min(mip_tile.width, size.width - left)) * texel_bytes;
            const uint8_t* const first = row(top) + start;
            bool is_flat = std::equal(first + texel_bytes, first + length, first);
            for (int y = top + 1; is_flat && y < bottom; ++y)
                is_flat = std::equal(first, first + length, row(y) + start);
            uint32_t value = 0;
            for (size_t c = 0; c < texel_bytes; ++c) value |= uint32_t{first[c]} << (8 * c);
            tiles.push_back(is_flat ? value : varied);
        }
    }
}

uint32_t MipChain::Level::flat_value(int left, int top, int right, int bottom) const {
    if (right < 0 || bottom < 0 || left >= size.width || top >= size.height) return 0;
    const auto tile_row = [&](int y) { return &tiles[Size{tiles_across(size), y}.area()]; };
    const int first = std::max(left, 0) / mip_tile.width;
    const int last = std::min(right, size.width - 1) / mip_tile.width;
    const int first_row = std::max(top, 0) / mip_tile.height;
    const bool is_inside = left >= 0 && top >= 0 && right < size.width && bottom < size.height;
    const uint32_t value = is_inside ? tile_row(first_row)[first] : 0;
    for (int y = first_row;
         value != varied && y <= std::min(bottom, size.height - 1) / mip_tile.height; ++y) {
        for (int x = first; x <= last; ++x) {
            if (tile_row(y)[x] != value) return varied;
        }
    }
    return value;
}

MipChain::MipChain(Level largest) {
    levels.push_back(std::move(largest));
    while (std::max(levels.back().size.width, levels.back().size.height) > 1) {
        const Level& last = levels.back();
        levels.push_back(last.channels == 1 ? halved_level<1>(last) : halved_level<4>(last));
    }
    for (Level& level : levels) level.find_flat_tiles();
}

MipChain::MipChain(const CoverageMask& mask) {
    if (mask.levels.empty()) return;
    Level level(mask.size, 1);
    for (int y = 0; y < mask.size.height; ++y)
        std::copy_n(mask.row(y), mask.size.width, level.row(y));
    *this = MipChain(std::move(level));
}

MipChain::MipChain(const Image& image) : MipChain(premultiplied_level(image)) {}

}  // namespace starwheel
