// Encodes a band that has light all over.
#include "base/avx512.h"
#include "raster/resolve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/resolve_whole.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/encoder-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

template <class Encoder>
void write_whole(const Encoder encoder, Band& band, const Surface& surface) {
    constexpr int step = 2 * pixels_per_vector;
    const int width = band.width();
    for (int y = 0; y < band.rows(); ++y) {
        LinearRgba16* const light = band.at(0, y);
        auto* const out = reinterpret_cast<uint32_t*>(surface.row(band.top() + y));
        const auto take = [&](int x) HWY_ATTR {
            const Bits pixels = encoder.pixels(
                light + x, light + x + pixels_per_vector,
                {encoder.thresholds_at(x, y), encoder.thresholds_at(x + pixels_per_vector, y)});
            hn::Store(hn::Zero(u16), u16, channels(light + x));
            hn::Store(hn::Zero(u16), u16, channels(light + x + pixels_per_vector));
            return pixels;
        };
        for (int x = 0; x < width; x += step) store_some(take(x), width - x, out + x);
    }
}

}  // namespace

void resolve_whole(Band& band, const ResolveParams& params, const Surface& surface) {
    if (is_plain(params)) return write_whole(Encoder<true>(params), band, surface);
    write_whole(Encoder<false>(params), band, surface);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(resolve_whole);

void resolve_whole(Band& band, const ResolveParams& params, const Surface& surface) {
    HWY_DYNAMIC_DISPATCH(resolve_whole)(band, params, surface);
}
}  // namespace starwheel
#endif
