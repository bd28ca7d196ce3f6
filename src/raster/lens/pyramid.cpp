#include "raster/lens/pyramid.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/lens/pyramid.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/lens/filter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

void halve_plane(const FloatPlane& fine, bool vertically, float* scratch, FloatPlane& coarse) {
    const ptrdiff_t stride = fine.row(1) - fine.row(0);
    const int width = fine.width();
    for (int y = 0; y < coarse.height(); ++y) {
        const float* const in = fine.row(vertically ? std::min(2 * y, fine.height()) : y);
        for (int x = 0; vertically && x < width; x += row_step)
            hn::Store(spline_filter(in + x, stride), f32, scratch + x);
        std::fill_n(scratch + width, vertically ? 24 : 0, 0.0F);
        halve_row<spline_filter>(vertically ? scratch : in, coarse.width(), coarse.row(y));
    }
}

void add_doubled_plane(const FloatPlane& coarse, bool vertically, float weight, float* scratch,
                       FloatPlane& fine) {
    const ptrdiff_t stride = coarse.row(1) - coarse.row(0);
    const int width = coarse.width();
    for (int y = 0; y < fine.height(); ++y) {
        const float* const in = coarse.row(vertically ? y / 2 : y);
        for (int x = 0; vertically && x < width; x += row_step) {
            hn::Store(
                y % 2 == 0 ? spline_at_sample(in + x, stride) : spline_after_sample(in + x, stride),
                f32, scratch + x);
        }
        std::fill_n(scratch + width, vertically ? 8 : 0, 0.0F);
        add_doubled_row(vertically ? scratch : in, weight, fine.width(), fine.row(y));
    }
}

void soften_plane(FloatPlane& plane, FloatPlane& spare) {
    const auto pass = [](const FloatPlane& from, ptrdiff_t step, FloatPlane& to) HWY_ATTR {
        const int width = from.width();
        for (int y = 0; y < from.height(); ++y) {
            const float* const in = from.row(y);
            float* const out = to.row(y);
            for (int x = 0; x < width; x += row_step)
                hn::Store(tent_filter(in + x, step), f32, out + x);
        }
    };
    pass(plane, 1, spare);
    pass(spare, spare.row(1) - spare.row(0), plane);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(halve_plane);
HWY_EXPORT(add_doubled_plane);
HWY_EXPORT(soften_plane);

void BlurPyramid::soften() {
    if (spare_.size() != base().size()) spare_ = FloatPlane(base().size());
    HWY_DYNAMIC_DISPATCH(soften_plane)(base(), spare_);
}

void BlurPyramid::blur(std::span<const float> weights) {
    const bool vertically = axes_ == Axes::both;
    // The level past the last weight stays dark, and starts the sum.
    for (size_t k = 1; k <= weights.size(); ++k) {
        const Size half = levels_[k - 1].halved();
        if (k == levels_.size())
            levels_.emplace_back(Size{half.width, vertically ? half.height : base().height()});
        FloatPlane& level = levels_[k];
        if (k < weights.size()) {
            HWY_DYNAMIC_DISPATCH(halve_plane)(levels_[k - 1], vertically, row_.row(0), level);
        } else {
            std::fill(level.row(0), level.row(level.height()), 0.0F);
        }
    }
    for (size_t k = weights.size(); k-- > 0;) {
        HWY_DYNAMIC_DISPATCH(add_doubled_plane)
        (levels_[k + 1], vertically, weights[k], row_.row(0), levels_[k]);
    }
}
}  // namespace starwheel
#endif
