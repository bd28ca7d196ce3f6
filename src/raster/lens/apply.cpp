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

// `put` takes the light and its column within the piece.
template <bool fringed, class Put>
HWY_INLINE void apply_to_piece(const LensFrame& frame, const ScatteredPiece& scattered, int left,
                               int count, int y, const Put put) {
    const LensSettings& settings = frame.settings;
    const uint16_t* const sharp[] = {frame.light.row(0, y) + left, frame.light.row(1, y) + left,
                                     frame.light.row(2, y) + left};
    const uint16_t* const coverage = frame.has_alpha ? frame.light.row(3, y) + left : nullptr;
    alignas(64) float fringes[2][piece];
    if constexpr (fringed) {
        read_stretched(frame.light, 0, -settings.aberration, left, count, y, fringes[0]);
        read_stretched(frame.light, 2, settings.aberration, left, count, y, fringes[1]);
    }
    const float* const column_gains = frame.column_gains.row(0) + left;
    const float* const noise = frame.noise_for_row(y) + left;
    const float row_gain = frame.row_gains.row(0)[y] * settings.gain;
    const Floats grain = splat(row_gain * settings.grain);
    const Floats sharp_share = splat(frame.sharp_share);
    const ptrdiff_t ahead =
        left + count < frame.light.size().width
            ? piece
            : frame.light.row(0, std::min(y + frame.step(), frame.light.size().height - 1)) -
                  sharp[0];
    const Floats down =
        splat(static_cast<float>(y % frame.step()) / static_cast<float>(frame.step()));
    for (int i = 0; i < count; i += row_step) {
        const Floats gain = hn::Mul(hn::Load(f32, column_gains + i),
                                    hn::MulAdd(hn::LoadU(f32, noise + i), grain, splat(row_gain)));
        const auto channel = [&](size_t c) HWY_ATTR {
            // The pieces of a row are read too far apart for the CPU to foresee the next.
            hwy::Prefetch(sharp[c] + i + ahead);
            const Floats own =
                fringed && c != 1 ? hn::Load(f32, fringes[c / 2] + i) : stored_light(sharp[c] + i);
            const Floats glow = hn::MulAdd(hn::Load(f32, scattered.change[c] + i), down,
                                           hn::Load(f32, scattered.first[c] + i));
            return hn::Mul(hn::MulAdd(own, sharp_share, glow), gain);
        };
        put(Planar{channel(0), channel(1), channel(2),
                   coverage != nullptr ? stored_light(coverage + i) : hn::Zero(f32)},
            i);
    }
}

// `put_at` takes a place in the band, and returns the `put` for a piece that starts there.
template <class PutAt>
HWY_INLINE void apply_to_rows(const LensFrame& frame, int top, int rows, const PutAt& put_at) {
    const int width = frame.light.size().width;
    const int step = frame.step();
    ScatteredPiece scattered;
    for (int first = 0; first < rows; first += step) {
        for (int left = 0; left < width; left += piece) {
            const int count = std::min(piece, width - left);
            if (frame.scatters()) scattered.read(*frame.scatter, left, count, top + first);
            for (int y = first; y < std::min(first + step, rows); ++y) {
                if (frame.settings.aberration > 0) {
                    apply_to_piece<true>(frame, scattered, left, count, top + y, put_at(left, y));
                } else {
                    apply_to_piece<false>(frame, scattered, left, count, top + y, put_at(left, y));
                }
            }
        }
    }
}

}  // namespace

void apply_for_display(const LensFrame& frame, Band& band) {
    apply_to_rows(frame, band.top(), band.rows(), [&](int left, int y) HWY_ATTR {
        return
            [out = band.at(left, y), is_filmic = frame.settings.filmic](const Planar& light, int i)
                HWY_ATTR { store_planar(is_filmic ? filmic(light) : light, out + i); };
    });
}

void apply_as_light(const LensFrame& frame, HdrBand& band) {
    apply_to_rows(frame, band.top(), band.rows(), [&](int left, int y) HWY_ATTR {
        return [out = band.at(left, y), stride = band.plane_stride()](const Planar& light,
                                                                      int i) HWY_ATTR {
            int32_t* place = out + i;
            for (const Floats channel : {light.red, light.green, light.blue, light.coverage}) {
                hn::Store(to_hdr(channel), i32, place);
                place += stride;
            }
        };
    });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(apply_for_display);
HWY_EXPORT(apply_as_light);

void apply_lens(const LensFrame& frame, Band& band) {
    HWY_DYNAMIC_DISPATCH(apply_for_display)(frame, band);
}

void apply_lens(const LensFrame& frame, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(apply_as_light)(frame, band);
}
}  // namespace starwheel
#endif
