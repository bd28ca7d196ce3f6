// Stamping the pixels within reach of a spot.
#if defined(STARWHEEL_RASTER_ROUND_RUN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_ROUND_RUN_INL_H
#undef STARWHEEL_RASTER_ROUND_RUN_INL_H
#else
#define STARWHEEL_RASTER_ROUND_RUN_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cmath>

#include "raster/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// A profile that is the same all round takes the squared distance from the spot. Any other derives
// from this, and takes the offset.
struct UnevenProfile {};

template <class Profile, class Tint, class AnyBand>
HWY_INLINE void draw_round(const Spot& spot, float reach, const Profile& profile, const Tint& tint,
                           AnyBand& band) {
    const float centre_y = spot.y - static_cast<float>(band.top());
    const int top = std::max(first_pixel_after(centre_y - reach), 0);
    const int bottom = std::min(first_pixel_after(centre_y + reach), band.rows());
    // A big shape is narrower in most bands than across its middle.
    const float gap = std::max({-centre_y, centre_y - static_cast<float>(band.rows()), 0.0F});
    const float half = std::sqrt(std::max(reach * reach - gap * gap, 0.0F));
    int left = std::max(first_pixel_after(spot.x - half), 0);
    const int right = std::min(first_pixel_after(spot.x + half), band.width());
    if (left >= right || top >= bottom) return;
    // A long run is quicker if no stamp of it lies across two cache lines.
    if (right - left > 4 * group_width) left -= left % group_width;

    const int groups = (right - left + group_width - 1) / group_width;
    Mark* marks = begin_marks(band, groups, bottom - top);
    const Floats centre_x = splat(spot.x);
    for (RowPairOf<AnyBand> rows(band, top); rows.y < bottom; rows.move_down()) {
        const Floats dy = hn::Add(stamp_ys(), splat(static_cast<float>(rows.y) - centre_y));
        const Floats dy_squared = hn::Mul(dy, dy);
        stamp_run(rows, left, groups, tint, marks, [&](Floats xs) HWY_ATTR {
            const Floats dx = hn::Sub(xs, centre_x);
            if constexpr (std::is_base_of_v<UnevenProfile, Profile>) {
                return profile.shade(dx, dy);
            } else {
                return profile.shade(hn::MulAdd(dx, dx, dy_squared));
            }
        });
    }
    band.end_marks(marks);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
