#include "raster/packed_field.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/packed_field.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

constexpr int tile_width = PackedField::tile_width;
constexpr int tile_height = PackedField::tile_height;
constexpr size_t tile_area = PackedField::tile_area;
constexpr size_t window_size = 16;

// A tile's offsets are its left half, then its right, each 4 rows of 4. Unpacking their colours
// then gives whole rows.
HWY_INLINE uint16_t pack_tile(const uint16_t* top_left, ptrdiff_t stride, int shift,
                              uint8_t* offsets, std::vector<uint16_t>& indices) {
    const hn::Full128<uint16_t> row;
    const hn::Full128<uint8_t> bytes;
    const hn::Full128<uint64_t> halves;
    const auto load = [&](ptrdiff_t y) HWY_ATTR { return hn::LoadU(row, top_left + y * stride); };
    const auto least =
        hn::MinOfLanes(row, hn::Min(hn::Min(load(0), load(1)), hn::Min(load(2), load(3))));
    const auto most = hn::Max(hn::Max(load(0), load(1)), hn::Max(load(2), load(3)));
    if (!hn::AllTrue(row, hn::Lt(hn::Sub(most, least), hn::Set(row, window_size)))) {
        for (ptrdiff_t y = 0; y < tile_height; ++y)
            indices.insert(indices.end(), top_left + y * stride,
                           top_left + y * stride + tile_width);
        return PackedField::no_window;
    }
    const auto offset = [&](ptrdiff_t y) HWY_ATTR {
        return hn::BitCast(halves, hn::ShiftLeftSame(hn::Sub(load(y), least), shift));
    };
    const auto merge = [&](auto upper, auto lower, uint8_t* place) HWY_ATTR {
        const auto packed =
            hn::ConcatEven(bytes, hn::BitCast(bytes, lower), hn::BitCast(bytes, upper));
        hn::StoreU(hn::Or(hn::LoadU(bytes, place), packed), bytes, place);
    };
    merge(hn::InterleaveLower(halves, offset(0), offset(1)),
          hn::InterleaveLower(halves, offset(2), offset(3)), offsets);
    merge(hn::InterleaveUpper(halves, offset(0), offset(1)),
          hn::InterleaveUpper(halves, offset(2), offset(3)), offsets + tile_area / 2);
    return hn::GetLane(least);
}

template <bool streaming>
HWY_INLINE void put(Bits pixels, Rgba* place) {
    if constexpr (streaming) return hn::Stream(pixels, u32, reinterpret_cast<uint32_t*>(place));
    hn::StoreU(pixels, u32, reinterpret_cast<uint32_t*>(place));
}

constexpr size_t vectors_per_row = tile_width / lanes;
using TilePixels = Bits[tile_height][vectors_per_row];

HWY_INLINE void look_up_window(const uint8_t* const (&planes)[4], size_t window,
                               const uint8_t* offsets, int shift, TilePixels& pixels) {
    for (size_t part = 0; part < vectors_per_row; ++part) {
        const Words both = hn::BitCast(u16, hn::LoadU(u8, offsets + part * tile_area / 2));
        const Bytes offset =
            hn::And(hn::BitCast(u8, hn::ShiftRightSame(both, shift)), hn::Set(u8, window_size - 1));
        const auto plane = [&](size_t c) HWY_ATTR {
            return hn::TableLookupBytes(hn::LoadDup128(u8, planes[c] + window), offset);
        };
        const Words upper_rg = hn::BitCast(u16, hn::InterleaveLower(u8, plane(0), plane(1)));
        const Words lower_rg = hn::BitCast(u16, hn::InterleaveUpper(u8, plane(0), plane(1)));
        const Words upper_ba = hn::BitCast(u16, hn::InterleaveLower(u8, plane(2), plane(3)));
        const Words lower_ba = hn::BitCast(u16, hn::InterleaveUpper(u8, plane(2), plane(3)));
        pixels[0][part] = hn::BitCast(u32, hn::InterleaveLower(u16, upper_rg, upper_ba));
        pixels[1][part] = hn::BitCast(u32, hn::InterleaveUpper(u16, upper_rg, upper_ba));
        pixels[2][part] = hn::BitCast(u32, hn::InterleaveLower(u16, lower_rg, lower_ba));
        pixels[3][part] = hn::BitCast(u32, hn::InterleaveUpper(u16, lower_rg, lower_ba));
    }
}

HWY_INLINE void look_up_each(const Rgba* colors, const uint16_t* indices, TilePixels& pixels) {
    const hn::Rebind<uint16_t, hn::ScalableTag<int32_t>> narrow;
    for (auto& row : pixels) {
        for (Bits& part : row) {
            part = hn::GatherIndex(u32, reinterpret_cast<const uint32_t*>(colors),
                                   hn::PromoteTo(i32, hn::LoadU(narrow, indices)));
            indices += lanes;
        }
    }
}

template <bool streaming>
void draw_tiles(const PackedField::Strip& strip, const PackedField::Colors& colors, Rgba* out,
                ptrdiff_t stride) {
    const uint8_t* const planes[4] = {colors.planes[0].data(), colors.planes[1].data(),
                                      colors.planes[2].data(), colors.planes[3].data()};
    const Rgba* const whole = colors.whole.data();
    const uint16_t* indices = strip.indices.data();
    const uint8_t* offsets = strip.offsets.data();
    const uint16_t* const end = strip.windows.data() + strip.windows.size();
    for (const uint16_t* windows = strip.windows.data(); windows != end; windows += 2) {
        TilePixels pair[2];
        for (int half = 0; half < 2; ++half) {
            if (HWY_LIKELY(windows[half] != PackedField::no_window)) {
                look_up_window(planes, windows[half], offsets, 4 * half, pair[half]);
            } else {
                look_up_each(whole, indices, pair[half]);
                indices += tile_area;
            }
        }
        // A pair's row is a cache line, and is written in one go.
        for (ptrdiff_t y = 0; y < tile_height; ++y) {
            for (size_t i = 0; i < 2 * vectors_per_row; ++i)
                put<streaming>(pair[i / vectors_per_row][y][i % vectors_per_row],
                               out + y * stride + i * lanes);
        }
        offsets += tile_area;
        out += ptrdiff_t{2} * tile_width;
    }
}

}  // namespace

// `rows` has room for `tile_height` rows, `stride` apart.
void pack_strip(const uint16_t* rows, ptrdiff_t stride, size_t tiles, PackedField::Strip& strip) {
    strip.windows.resize(tiles);
    strip.offsets.resize(tiles / 2 * tile_area);
    for (size_t tile = 0; tile < tiles; ++tile) {
        strip.windows[tile] = pack_tile(rows + tile * tile_width, stride, tile % 2 == 0 ? 0 : 4,
                                        &strip.offsets[tile / 2 * tile_area], strip.indices);
    }
}

void draw_strip(const PackedField::Strip& strip, const PackedField::Colors& colors, int top,
                const Surface& surface, std::vector<Rgba>& spare) {
    const int width = surface.size.width;
    const int rows = std::min(tile_height, surface.size.height - top);
    const auto padded = static_cast<int>(strip.windows.size()) * tile_width;
    if (padded != width || rows < tile_height) {
        spare.resize(Size{padded, tile_height}.area());
        draw_tiles<false>(strip, colors, spare.data(), padded);
        for (int y = 0; y < rows; ++y)
            std::copy_n(&spare[Size{padded, y}.area()], width, surface.row(top + y));
        return;
    }
    // A picture too big for the caches is quicker written past them.
    constexpr size_t fits_in_cache = 4'000'000;
    const bool is_aligned = (reinterpret_cast<uintptr_t>(surface.row(0)) |
                             reinterpret_cast<uintptr_t>(surface.row(1))) %
                                64 ==
                            0;
    if (surface.size.area() <= fits_in_cache || !is_aligned)
        return draw_tiles<false>(strip, colors, surface.row(top), surface.stride);
    draw_tiles<true>(strip, colors, surface.row(top), surface.stride);
    hwy::FlushStream();
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(pack_strip);
HWY_EXPORT(draw_strip);

void PackedField::pack(const IndexField& field, Size size, const Workers& workers) {
    const auto tiles =
        static_cast<size_t>((size.width + 2 * tile_width - 1) / (2 * tile_width)) * 2;
    const ptrdiff_t stride = size.width + field_padding;
    strips_.resize(static_cast<size_t>((size.height + tile_height - 1) / tile_height));
    std::vector<std::vector<uint16_t>> rows(
        workers.count, std::vector<uint16_t>(static_cast<size_t>(stride * tile_height)));
    workers.for_each(0, strips_.size(), [&](size_t index, size_t worker) {
        for (int y = 0; y < tile_height; ++y) {
            uint16_t* const row = rows[worker].data() + y * stride;
            field.fill_row(std::min(static_cast<int>(index) * tile_height + y, size.height - 1),
                           row);
            std::fill(row + size.width, row + stride, row[size.width - 1]);
        }
        HWY_DYNAMIC_DISPATCH(pack_strip)(rows[worker].data(), stride, tiles, strips_[index]);
    });
}

void PackedField::draw(std::span<const LinearRgba16> palette, const ResolveParams& params,
                       const Workers& workers, const Surface& surface) {
    if (workers.abandoned()) return;
    colors_.whole.resize(palette.size());
    resolve_palette(palette, params, colors_.whole.data());
    for (size_t c = 0; c < 4; ++c) {
        // A window may reach past the last entry.
        colors_.planes[c].resize(palette.size() + 16);
        const auto* const from = reinterpret_cast<const uint8_t*>(colors_.whole.data()) + c;
        uint8_t* const to = colors_.planes[c].data();
        for (size_t i = 0; i < palette.size(); ++i) to[i] = from[4 * i];
    }
    spare_rows_.resize(workers.count);
    constexpr size_t strips_per_task = 8;
    workers.for_each(0, (strips_.size() + strips_per_task - 1) / strips_per_task,
                     [&](size_t task, size_t worker) {
                         for (size_t i = task * strips_per_task;
                              i < std::min((task + 1) * strips_per_task, strips_.size()); ++i) {
                             HWY_DYNAMIC_DISPATCH(draw_strip)
                             (strips_[i], colors_, static_cast<int>(i) * tile_height, surface,
                              spare_rows_[worker]);
                         }
                     });
}

}  // namespace starwheel
#endif
