// The lens's second pass: each pixel's fringe, scattered light, exposure, grain and response.
#include <algorithm>
#include <cmath>

#include "raster/lens/lens_pass.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/lens/apply.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/encoder-inl.h"
#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A row is made in pieces that stay in the first-level cache.
constexpr int piece = ShadedSpan::length;

HWY_INLINE Floats stored_light(const uint16_t* values) {
    const hn::Rebind<uint16_t, hn::ScalableTag<int32_t>> narrow;
    const Ints bits =
        hn::ShiftLeft<StoredLight::dropped_bits>(hn::PromoteTo(i32, hn::LoadU(narrow, values)));
    return hn::BitCast(f32, hn::Add(bits, hn::Set(i32, StoredLight::exponent_bias)));
}

template <class Vector>
HWY_INLINE Vector mix(Vector from, Vector to, Vector share) {
    return hn::MulAdd(hn::Sub(to, from), share, from);
}

// A piece of one channel, read from `stretch` times farther from the middle of the picture.
HWY_INLINE void read_stretched(const StoredLight& light, int plane, float stretch, int left,
                               int count, int y, float* out) {
    const Size size = light.size();
    const auto shift_at = [stretch](int pixel, int side) {
        return stretch * (static_cast<float>(pixel) + 0.5F * static_cast<float>(1 - side));
    };
    const float row = std::clamp(static_cast<float>(y) + shift_at(y, size.height), 0.0F,
                                 static_cast<float>(size.height - 1));
    const auto upper_y = static_cast<int>(row);
    const uint16_t* const upper = light.row(plane, upper_y) + left;
    const uint16_t* const lower = light.row(plane, std::min(upper_y + 1, size.height - 1)) + left;
    const Floats down = splat(row - static_cast<float>(upper_y));
    // The shift changes by under three pixels along a piece, so the rows are mixed just once.
    constexpr int spare = 4;
    const int first = static_cast<int>(std::floor(shift_at(left, size.width))) - spare;
    alignas(64) float mixed[piece + 4 * spare];
    const auto padded = static_cast<int>(in_whole_vectors(count));
    for (int i = 0; i < (padded + 7) / 8 * 8 + 2 * spare; i += row_step)
        hn::Store(mix(stored_light(upper + first + i), stored_light(lower + first + i), down), f32,
                  mixed + i);
    // Eight pixels share one shift, in 65536ths.
    auto place =
        static_cast<int>((shift_at(left + 4, size.width) - static_cast<float>(first)) * 0x1p16F);
    const auto advance = static_cast<int>((1 + stretch) * 8 * 0x1p16F);
    const hn::CappedTag<float, 8> eight;
    for (int i = 0; i < padded; i += 8, place += advance) {
        const auto share = hn::Set(eight, static_cast<float>(place & 0xffff) * 0x1p-16F);
        for (int part = 0; part < 8; part += row_step) {
            const float* const before = mixed + (place >> 16) + part;
            hn::Store(mix(hn::LoadU(eight, before), hn::LoadU(eight, before + 1), share), eight,
                      out + i + part);
        }
    }
}

// The scattered light of a piece between two rows of samples: the upper, and the change to the
// lower.
struct ScatteredPiece {
    HWY_INLINE void read(const Scatter& scatter, int left, int count, int top) {
        const int step = scatter.step();
        const Upsampler between_samples(step);
        const int per_vector = row_step / step;
        for (size_t c = 0; c < 3; ++c) {
            const float* const upper = scatter.plane(c).row(top / step) + left / step;
            const float* const lower = scatter.plane(c).row(top / step + 1) + left / step;
            for (int i = 0, sample = 0; i < count; i += row_step, sample += per_vector) {
                const Floats above = hn::LoadU(f32, upper + sample);
                const Floats below = hn::LoadU(f32, lower + sample);
                hn::Store(between_samples(above), f32, first[c] + i);
                hn::Store(between_samples(hn::Sub(below, above)), f32, change[c] + i);
            }
        }
    }

    alignas(64) float first[3][piece] = {};
    alignas(64) float change[3][piece] = {};
};

// Highway's estimate is good to a small part of a level only where x86 has an instruction for it.
HWY_INLINE Floats inverse_root(Floats value) {
    if constexpr (HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128)
        return hn::ApproximateReciprocalSqrt(value);
    return hn::Div(splat(1), hn::Sqrt(value));
}

// Each channel bends toward white, and bright light leaks into the other channels, so that even a
// pure colour burns out. Dark colours are left as they are.
HWY_INLINE Planar filmic(Planar light) {
    const Floats brightest = hn::Max(hn::Max(light.red, light.green), light.blue);
    const Floats leak = hn::Max(
        hn::MulSub(brightest, splat(0.075F), splat(0.075F * 0.7F * white_light)), hn::Zero(f32));
    const auto bend = [&](Floats channel) HWY_ATTR {
        constexpr float per_white_squared = 1.0F / white_light / white_light;
        const Floats value = hn::Add(channel, leak);
        return hn::Mul(value, inverse_root(hn::MulAdd(hn::Mul(value, value),
                                                      splat(per_white_squared), splat(1))));
    };
    return {bend(light.red), bend(light.green), bend(light.blue), light.coverage};
}

template <bool fringed>
void apply_to_piece(const LensFrame& frame, const ScatteredPiece& scattered, int left, int count,
                    int y, ShadedSpan& out) {
    const LensSettings& settings = frame.settings;
    const uint16_t* const sharp[] = {frame.light.row(0, y) + left, frame.light.row(1, y) + left,
                                     frame.light.row(2, y) + left};
    float* const channels[] = {out.red, out.green, out.blue};
    if constexpr (fringed) {
        read_stretched(frame.light, 0, -settings.aberration, left, count, y, out.red);
        read_stretched(frame.light, 2, settings.aberration, left, count, y, out.blue);
    }
    const float* const column_gains = frame.column_gains.row(0) + left;
    const float* const noise = frame.noise_for_row(y) + left;
    const float row_gain = frame.row_gains.row(0)[y] * settings.gain;
    const Floats grain = splat(row_gain * settings.grain);
    const Floats sharp_share = splat(frame.sharp_share);
    const ptrdiff_t ahead = left + count < frame.light.size().width
                                ? piece
                                : frame.light.distance_below(y, frame.step()) - left;
    const Floats down =
        splat(static_cast<float>(y % frame.step()) / static_cast<float>(frame.step()));
    for (int i = 0; i < count; i += row_step) {
        const Floats gain = hn::Mul(hn::Load(f32, column_gains + i),
                                    hn::MulAdd(hn::LoadU(f32, noise + i), grain, splat(row_gain)));
        const auto apply = [&](size_t c) HWY_ATTR {
            // The pieces of a row are read too far apart for the CPU to foresee the next.
            hwy::Prefetch(sharp[c] + i + ahead);
            const Floats own =
                fringed && c != 1 ? hn::Load(f32, channels[c] + i) : stored_light(sharp[c] + i);
            const Floats glow = hn::MulAdd(hn::Load(f32, scattered.change[c] + i), down,
                                           hn::Load(f32, scattered.first[c] + i));
            hn::Store(hn::Mul(hn::MulAdd(own, sharp_share, glow), gain), f32, channels[c] + i);
        };
        apply(0);
        apply(1);
        apply(2);
    }
    for (int i = 0; frame.has_alpha && i < count; i += row_step)
        hn::Store(stored_light(frame.light.row(3, y) + left + i), f32, out.coverage + i);
}

// Calls `put` with each piece, its first column, its row within these and its length. Each step is
// a short pass over the piece, which keeps the CPU busier than one long pass.
template <class Put>
HWY_INLINE void apply_to_rows(const LensFrame& frame, int top, int rows, const Put& put) {
    const int width = frame.light.size().width;
    const int step = frame.step();
    ScatteredPiece scattered;
    ShadedSpan light = {};
    for (int first = 0; first < rows; first += step) {
        for (int left = 0; left < width; left += piece) {
            const int count = std::min(piece, width - left);
            if (frame.scatters()) scattered.read(*frame.scatter, left, count, top + first);
            for (int y = first; y < std::min(first + step, rows); ++y) {
                (frame.settings.aberration > 0
                     ? apply_to_piece<true>
                     : apply_to_piece<false>)(frame, scattered, left, count, top + y, light);
                put(light, left, y, count);
            }
        }
    }
}

HWY_INLINE Planar span_light(const ShadedSpan& span, int i) {
    return {hn::Load(f32, span.red + i), hn::Load(f32, span.green + i),
            hn::Load(f32, span.blue + i), hn::Load(f32, span.coverage + i)};
}

HWY_INLINE Planar shown_at(const ShadedSpan& span, int i, bool is_filmic) {
    return is_filmic ? filmic(span_light(span, i)) : span_light(span, i);
}

// Four words to a pixel, in the order that `pack_blocks` undoes.
HWY_INLINE WordPair interleaved(Bits low, Bits high) {
    return {hn::BitCast(u16, hn::InterleaveLower(u32, low, high)),
            hn::BitCast(u16, hn::InterleaveUpper(u32, low, high))};
}

}  // namespace

void apply_and_encode(const LensFrame& frame, int top, int rows, const ResolveParams& params,
                      const Surface& surface) {
    const Encoder<false> encoder(params);
    const auto thresholds_at = [&](int x, int y) HWY_ATTR {
        const Bits each =
            hn::ConcatEven(u32, hn::BitCast(u32, encoder.thresholds_at(x + pixels_per_vector, y)),
                           hn::BitCast(u32, encoder.thresholds_at(x, y)));
        return interleaved(each, each);
    };
    const bool is_filmic = frame.settings.filmic;
    apply_to_rows(
        frame, top, rows, [=](const ShadedSpan& light, int left, int y, int count) HWY_ATTR {
            auto* const out = reinterpret_cast<uint32_t*>(surface.row(top + y)) + left;
            alignas(64) uint32_t pairs[2][piece];
            for (int i = 0; i < count; i += row_step) {
                hwy::Prefetch(out + i);
                const Planar shown = shown_at(light, i, is_filmic);
                hn::Store(paired(shown.red, shown.green), u32, pairs[0] + i);
                hn::Store(paired(shown.blue, shown.coverage), u32, pairs[1] + i);
            }
            const WordPair even = thresholds_at(0, y);
            const WordPair odd = thresholds_at(row_step, y);
            for (int i = 0; i < count; i += row_step) {
                store_some(
                    encoder.pixels<pack_blocks>(
                        interleaved(hn::Load(u32, pairs[0] + i), hn::Load(u32, pairs[1] + i)),
                        row_step < dither_side && i % dither_side != 0 ? odd : even),
                    count - i, out + i);
            }
        });
}

void apply_for_display(const LensFrame& frame, Band& band) {
    const bool is_filmic = frame.settings.filmic;
    apply_to_rows(frame, band.top(), band.rows(),
                  [&](const ShadedSpan& light, int left, int y, int count) HWY_ATTR {
                      LinearRgba16* const out = band.at(left, y);
                      for (int i = 0; i < count; i += row_step)
                          store_planar(shown_at(light, i, is_filmic), out + i);
                  });
}

void apply_as_light(const LensFrame& frame, HdrBand& band) {
    apply_to_rows(frame, band.top(), band.rows(),
                  [&](const ShadedSpan& light, int left, int y, int count) HWY_ATTR {
                      int32_t* out = band.at(left, y);
                      for (const float* const channel :
                           {light.red, light.green, light.blue, light.coverage}) {
                          for (int i = 0; i < count; i += row_step)
                              hn::Store(to_hdr(hn::Load(f32, channel + i)), i32, out + i);
                          out += band.plane_stride();
                      }
                  });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(apply_for_display);
HWY_EXPORT(apply_as_light);
HWY_EXPORT(apply_and_encode);

void apply_lens(const LensFrame& frame, int top, int rows, const ResolveParams& params,
                const Surface& surface) {
    HWY_DYNAMIC_DISPATCH(apply_and_encode)(frame, top, rows, params, surface);
}

void apply_lens(const LensFrame& frame, Band& band) {
    HWY_DYNAMIC_DISPATCH(apply_for_display)(frame, band);
}

void apply_lens(const LensFrame& frame, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(apply_as_light)(frame, band);
}
}  // namespace starwheel
#endif
