// Reads a billboard's art through a box filter. This is shading, so it may fuse and round.
#if defined(STARWHEEL_EFFECTS_BILLBOARD_SAMPLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_BILLBOARD_SAMPLING_INL_H
#undef STARWHEEL_EFFECTS_BILLBOARD_SAMPLING_INL_H
#else
#define STARWHEEL_EFFECTS_BILLBOARD_SAMPLING_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cmath>

#include "base/blocks-inl.h"
#include "effects/billboard/painter.h"
#include "effects/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// The pixels of a row are filtered in runs that share a footprint.
inline constexpr size_t filter_run = 32;

// Where a run's pixels are on the largest level, and how many of its texels each covers.
struct FilterRun {
    Column<float> u;
    Column<float> v;
    float width;
    float height;
    float lift;  // How far `v` may stray from the line between its ends.
};

// The four bytes at each offset. Neighbouring pixels mostly read the same 16 bytes, and a shuffle
// of those is much quicker than a gather.
HWY_INLINE Bits words_at(const void* start, Ints offsets) {
    const auto* const bytes = static_cast<const uint8_t*>(start);
    const Ints first = hn::Min(hn::Broadcast<0>(offsets), hn::Broadcast<3>(offsets));
    const Ints within = hn::Sub(offsets, first);
    if (!hn::AllFalse(i32, hn::Or(hn::Gt(within, hn::Set(i32, 12)), hn::Lt(within, hn::Zero(i32)))))
        return hn::GatherOffset(u32, static_cast<const uint32_t*>(start), offsets);
    alignas(64) int32_t firsts[lanes];
    hn::Store(first, i32, firsts);
    const Bytes near = from_blocks(u8, [&](size_t block) HWY_ATTR {
        return hn::LoadU(hn::Full128<uint8_t>(), bytes + firsts[4 * block]);
    });
    alignas(16) static constexpr uint8_t lowest[16] = {0, 0, 0, 0, 4,  4,  4,  4,
                                                       8, 8, 8, 8, 12, 12, 12, 12};
    const Bytes order =
        hn::Add(hn::TableLookupBytes(hn::BitCast(u8, within), hn::LoadDup128(u8, lowest)),
                hn::BitCast(u8, hn::Set(u32, 0x03020100)));
    return hn::BitCast(u32, hn::TableLookupBytes(near, order));
}

HWY_INLINE Floats floats_at(const float* values, Ints indices) {
    return hn::BitCast(f32, words_at(values, hn::ShiftLeft<2>(indices)));
}

HWY_INLINE uint32_t flat_value_under(const MipChain::Level& level, const FilterRun& run,
                                     float per_texel, float width, float height) {
    const auto ends = [&](const Column<float>& places, float reach) {
        const auto texel = [&](float place, float offset) {
            return static_cast<int>(
                std::floor(std::clamp(place * per_texel + offset, -1e6F, 1e6F)));
        };
        const auto [least, most] = std::minmax(places.values[0], places.values[filter_run - 1]);
        return std::pair(texel(least, -reach), texel(most, reach));
    };
    const auto [left, right] = ends(run.u, width / 2);
    const auto [top, bottom] = ends(run.v, height / 2 + run.lift * per_texel);
    return level.flat_value(left, top, right, bottom);
}

// Adds `gain` times the mean of a box of one level. Four texels span a box up to three wide.
// It returns false if all is clear.
template <int channels>
HWY_INLINE bool add_box_means(const MipChain::Level& level, const FilterRun& run, float per_texel,
                              float least_side, float gain, Column<float>* sums) {
    constexpr int border = MipChain::border;
    const float width = std::clamp(run.width * per_texel, least_side, 3.0F);
    const float height = std::clamp(run.height * per_texel, least_side, 12.0F);
    const uint32_t flat = flat_value_under(level, run, per_texel, width, height);
    if (flat == 0) return false;
    // Past the last level the box is too small, and would keep too much light.
    gain /= 255 * std::max(width, run.width * per_texel) * std::max(height, run.height * per_texel);
    if (flat != MipChain::varied) {
        for (int c = 0; c < channels; ++c) {
            const Floats mean =
                splat(static_cast<float>(flat >> (8 * c) & 255) * gain * width * height);
            for (size_t i = 0; i < filter_run; i += lanes)
                sums[c].set(i, hn::Add(sums[c].get(i), mean));
        }
        return true;
    }
    const int rows = static_cast<int>(std::ceil(height)) + 1;
    const int columns = static_cast<int>(std::ceil(width)) + 1;
    const auto* const origin = reinterpret_cast<const uint32_t*>(level.row(0));
    const Ints stride = hn::Set(i32, static_cast<int32_t>(level.stride()));
    const Ints last_row = hn::Set(i32, static_cast<int32_t>(level.stride() * level.size.height));
    for (size_t i = 0; i < filter_run; i += lanes) {
        const Floats left = hn::Clamp(scaled(run.u.get(i), per_texel, -width / 2), splat(-border),
                                      splat(static_cast<float>(level.size.width)));
        const Floats top = hn::Clamp(scaled(run.v.get(i), per_texel, -height / 2), splat(-16),
                                     splat(static_cast<float>(level.size.height)));
        const Floats first_column = hn::Floor(left);
        const Floats first_row = hn::Floor(top);
        // How much of the box lies in each texel along an axis.
        const auto weight = [](Floats into, int texel, float side) HWY_ATTR {
            const Floats start = hn::Sub(splat(static_cast<float>(texel)), into);
            return hn::Max(hn::Sub(hn::Min(hn::Add(start, splat(1)), splat(side)),
                                   hn::Max(start, hn::Zero(f32))),
                           hn::Zero(f32));
        };
        const Floats into_column = hn::Sub(left, first_column);
        const Floats into_row = hn::Sub(top, first_row);
        const Ints column = hn::ShiftLeft<channels / 2>(hn::ConvertTo(i32, first_column));
        Ints row = hn::Mul(hn::ConvertTo(i32, first_row), stride);
        // A word holds four texels of a mask, or the four channels of one texel.
        Floats bytes[4] = {hn::Zero(f32), hn::Zero(f32), hn::Zero(f32), hn::Zero(f32)};
        const auto add = [&](Bits word, Floats share) HWY_ATTR {
            bytes[0] = hn::MulAdd(to_floats(bit_field<0, 8>(word)), share, bytes[0]);
            bytes[1] = hn::MulAdd(to_floats(bit_field<8, 8>(word)), share, bytes[1]);
            bytes[2] = hn::MulAdd(to_floats(bit_field<16, 8>(word)), share, bytes[2]);
            bytes[3] = hn::MulAdd(to_floats(bit_field<24, 8>(word)), share, bytes[3]);
        };
        for (int y = 0; y < rows; ++y, row = hn::Add(row, stride)) {
            const Ints offset = hn::Add(hn::Clamp(row, hn::Neg(stride), last_row), column);
            const Floats down = weight(into_row, y, height);
            if constexpr (channels == 1) {
                add(words_at(origin, offset), down);
            } else {
                for (int x = 0; x < columns; ++x)
                    add(words_at(origin + x, offset), hn::Mul(down, weight(into_column, x, width)));
            }
        }
        for (int b = 0; b < 4; ++b) {
            Column<float>& sum = sums[channels == 1 ? 0 : b];
            const Floats share =
                channels == 1 ? hn::Mul(weight(into_column, b, width), splat(gain)) : splat(gain);
            sum.set(i, hn::MulAdd(bytes[b], share, sum.get(i)));
        }
    }
    return true;
}

// The mean under each pixel, from 0 to 1. It is read from a level with 1.2 to 3 texels to a pixel,
// which gives way to the next by degrees. A box of `least_side` 1 blends enlarged texels.
template <int channels>
HWY_INLINE bool read_means(const MipChain& chain, const FilterRun& run, float least_side,
                           Column<float>* means) {
    for (int c = 0; c < channels; ++c) std::fill_n(means[c].values, filter_run, 0.0F);
    const float side = std::max(run.width, run.height / 4);
    const size_t last = chain.levels.size() - 1;
    size_t index = 0;
    float per_texel = 1;
    for (; index < last && side * per_texel > 3; ++index) per_texel /= 2;
    const float next_share = index < last ? std::max((side * per_texel - 2.4F) / 0.6F, 0.0F) : 0;
    const bool has_ink = add_box_means<channels>(chain.levels[index], run, per_texel, least_side,
                                                 1 - next_share, means);
    const bool next_has_ink =
        next_share > 0 && add_box_means<channels>(chain.levels[index + 1], run, per_texel / 2,
                                                  least_side, next_share, means);
    return has_ink || next_has_ink;
}

// From 0 to 1.
HWY_INLINE Floats read_blurred(const BlurredMask& mask, Floats u, Floats v) {
    const auto among_cells = [&](Floats texels, int count) HWY_ATTR {
        return hn::Clamp(scaled(texels, 1 / static_cast<float>(mask.step),
                                static_cast<float>(mask.margin) - 0.5F),
                         hn::Zero(f32), splat(static_cast<float>(count - 2)));
    };
    const Floats x = among_cells(u, mask.size.width);
    const Floats y = among_cells(v, mask.size.height);
    const Ints column = hn::ConvertTo(i32, x);
    const Ints row = hn::ConvertTo(i32, y);
    const Ints offset =
        hn::ShiftLeft<1>(hn::Add(hn::Mul(row, hn::Set(i32, mask.size.width)), column));
    const auto along = [&](const uint16_t* line) HWY_ATTR {
        const Bits pair = words_at(line, offset);
        return mixed(to_floats(bit_field<0, 16>(pair)), to_floats(bit_field<16, 16>(pair)),
                     hn::Sub(x, hn::ConvertTo(f32, column)));
    };
    return hn::Mul(mixed(along(mask.levels.data()), along(mask.levels.data() + mask.size.width),
                         hn::Sub(y, hn::ConvertTo(f32, row))),
                   splat(1.0F / (255 << 8)));
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
