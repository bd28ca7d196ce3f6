#include "raster/low_res_band.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/low_res_band.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

constexpr int step = WideGlow::step;
static_assert(step == cell_width && step == 2 * cell_height);

// The pixels from a sample toward the next, by halving twice.
HWY_INLINE Words pixels_after(const LinearRgba16* sample, int first_pixel) {
    const Words from = every_pixel(sample[0]);
    const Words to = every_pixel(sample[1]);
    const auto past = [&](uint16_t bit) HWY_ATTR {
        const Words pixel = hn::ShiftRight<2>(hn::Iota(u16, 4 * first_pixel));
        return hn::TestBit(pixel, hn::Set(u16, bit));
    };
    const Words middle = hn::AverageRound(from, to);
    const Words before = hn::IfThenElse(past(2), middle, from);
    const Words after = hn::IfThenElse(past(2), to, middle);
    return hn::AverageRound(before, hn::IfThenElse(past(1), after, before));
}

HWY_INLINE void spread_square(const LinearRgba16* upper, const LinearRgba16* lower,
                              LinearRgba16* out, ptrdiff_t stride) {
    for (int x = 0; x < step; x += stamp_width) {
        const Words top = pixels_after(upper, x);
        const Words bottom = pixels_after(lower, x);
        const Words middle = hn::AverageRound(top, bottom);
        LinearRgba16* place = out + x;
        for (const Words light :
             {top, hn::AverageRound(top, middle), middle, hn::AverageRound(middle, bottom)}) {
            add_light(light, place);
            place += stride;
        }
    }
}

}  // namespace

void spread_16(Band& samples, Band& band) {
    const hn::Full128<uint16_t> pair;
    const int width = band.width();
    const ptrdiff_t stride = band.stride();
    for (int y = 0; y < band.rows(); y += step) {
        LinearRgba16* const upper = samples.at(0, y / step);
        LinearRgba16* const lower = upper + samples.stride();
        LinearRgba16* const out = band.at(0, y);
        const auto is_dark = [&](int x) HWY_ATTR {
            return hn::AllTrue(pair, hn::Eq(hn::Or(hn::LoadU(pair, channels(upper + x / step)),
                                                   hn::LoadU(pair, channels(lower + x / step))),
                                            hn::Zero(pair)));
        };
        for (int x = 0; x < width; x += step) {
            const int first = x;
            for (; x < width && !is_dark(x); x += step)
                spread_square(upper + x / step, lower + x / step, out + x, stride);
            if (x > first) band.mark_box(first, x, y, y + step);
        }
    }
    for (int y = 0; y < samples.rows(); ++y)
        std::fill_n(samples.at(0, y), samples.width(), LinearRgba16{});
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(spread_16);

void spread_samples(Band& samples, Band& band) {
    HWY_DYNAMIC_DISPATCH(spread_16)(samples, band);
}
}  // namespace starwheel
#endif
