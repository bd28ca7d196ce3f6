#include "effects/spiral/field.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/spiral/field.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/shading-inl.h"
#include "effects/spiral/phase-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

using Geometry = SpiralField::Geometry;
using Ring = SpiralField::Ring;

constexpr int chunk = 256;

HWY_INLINE Ints entry_of(Floats phase, Floats dither, const Ring& ring) {
    const Floats share = hn::Sub(phase, hn::Floor(phase));
    // A whole cycle more keeps the dither from going below 0.
    const Ints entry = hn::ConvertTo(
        i32, hn::Add(hn::Mul(hn::Add(share, splat(1)), splat(static_cast<float>(ring.entries))),
                     dither));
    const Ints cycle = hn::Set(i32, ring.entries);
    const auto wrapped = [&](Ints value) HWY_ATTR {
        return hn::Sub(value, hn::IfThenZeroElse(hn::Lt(value, cycle), cycle));
    };
    return hn::Add(wrapped(wrapped(entry)), hn::Set(i32, ring.first));
}

}  // namespace

void fill_spiral_row(const Geometry& geometry, int y, uint16_t* indices) {
    // Dither hides the steps between entries.
    alignas(32) static constexpr float bayer[2][8] = {
        {0.125F, 0.625F, 0.125F, 0.625F, 0.125F, 0.625F, 0.125F, 0.625F},
        {0.875F, 0.375F, 0.875F, 0.375F, 0.875F, 0.375F, 0.875F, 0.375F}};
    const Floats dither =
        hn::Mul(hn::Sub(hn::Load(f32, bayer[y % 2]), splat(0.5F)), splat(geometry.dither));
    const float dy = static_cast<float>(y) + 0.5F - geometry.centre_y;
    const hn::Rebind<uint16_t, hn::ScalableTag<int32_t>> narrow;
    const Ring* ring = geometry.rings.data();
    alignas(32) float phases[chunk];
    alignas(32) float squares[chunk];
    for (int left = 0; left < geometry.width; left += chunk) {
        const auto count = static_cast<size_t>(std::min(chunk, geometry.width - left));
        const auto dx_at = [&](size_t i) HWY_ATTR {
            return hn::Add(
                hn::Iota(f32, 0.5F),
                splat(static_cast<float>(left + static_cast<int>(i)) - geometry.centre_x));
        };
        for (size_t i = 0; i < count; i += lanes)
            hn::Store(hn::Mul(turns_of(dx_at(i), splat(dy)), splat(geometry.arms)), f32,
                      phases + i);
        for (size_t i = 0; i < count; i += lanes) {
            const Floats squared = hn::Add(hn::Mul(dx_at(i), dx_at(i)), splat(dy * dy));
            const Floats radial =
                outward(geometry.law, hn::Mul(squared, splat(geometry.per_reference_squared)));
            hn::Store(squared, f32, squares + i);
            hn::Store(hn::Add(hn::Load(f32, phases + i), hn::Mul(radial, splat(geometry.twist))),
                      f32, phases + i);
        }
        for (size_t i = 0; i < count; i += lanes) {
            const Floats squared = hn::Load(f32, squares + i);
            const Floats phase = hn::Load(f32, phases + i);
            while (!hn::AllFalse(f32, hn::Lt(squared, splat(ring->inner_squared)))) --ring;
            Ints entry = entry_of(phase, dither, *ring);
            for (Mask beyond;
                 !hn::AllFalse(f32, beyond = hn::Ge(squared, splat(ring->outer_squared)));) {
                entry = hn::IfThenElse(hn::RebindMask(i32, beyond),
                                       entry_of(phase, dither, *++ring), entry);
            }
            hn::StoreU(hn::DemoteTo(narrow, entry), narrow, indices + left + i);
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
namespace {

double pixels_per_cycle(const Spiral& spiral, double twist, double reference, double radius) {
    const auto law = spiral.radius.as<RadiusLaw>();
    const double outward = law == RadiusLaw::linear    ? 1 / reference
                           : law == RadiusLaw::squared ? 2 * radius / (reference * reference)
                                                       : 1 / (4 * std::numbers::ln2 * radius);
    return 1 / std::max(std::hypot(twist * outward, static_cast<double>(spiral.arms) /
                                                        (2 * std::numbers::pi * radius)),
                        1e-9);
}

// Fine bands lose contrast quickly, so their tiers are close together. Crisp edges need several
// entries to a pixel. Smooth colours need about one, which also lets the rasteriser use windows.
// However they combine, the tiers have under 65,536 entries.
Tier tier_for(double pixels, const Spiral& spiral) {
    const double octaves = std::clamp(std::log2(pixels), 1.0, spiral.banded ? 12.0 : 11.0);
    const auto in_steps = [&](double steps) {
        return std::exp2(std::round(octaves * steps) / steps);
    };
    const size_t crisp = std::max<size_t>(128, size_t{4} << std::lround(octaves));
    if (octaves < 3.5 + std::log2(pairs_in(spiral.colors.values().front())))
        return {0, crisp, in_steps(8)};
    if (spiral.banded) return {0, crisp, in_steps(octaves < 9 ? 2 : 1)};
    return {0, std::max<size_t>(256, size_t{1} << std::lround(octaves)), in_steps(1)};
}

// Tiers that can share 256 entries.
Tier small_tier_for(double pixels, const Spiral& spiral) {
    const double pairs = pairs_in(spiral.colors.values().front());
    const double some = std::sqrt(pairs);
    if (pixels < 2.5) return {0, 1, 2};
    if (pixels < 4 * some) return {0, 7, 3.2 * some};
    if (pixels < 8 * some) return {0, 12, 6 * some};
    if (pixels < 16 * some) return {0, 20, 12 * some};
    if (spiral.banded && pixels < 40 * pairs) return {0, 56, 26 * pairs};
    return {0, 0, spiral.banded ? 80 * pairs : 2048};
}

// The widest bands get all the entries that are left.
void share_out_small_palette(std::vector<Tier>& tiers) {
    size_t left = 256;
    for (const Tier& tier : tiers) left -= tier.entries;
    std::max_element(tiers.begin(), tiers.end(), [](const Tier& a, const Tier& b) {
        return a.pixels_per_cycle < b.pixels_per_cycle;
    })->entries += left;
}

}  // namespace

SpiralField::SpiralField(const Spiral& spiral, const RenderContext& context, double time_s) {
    const double twist = spiral.twist.at(time_s);
    const double reference = context.size.shorter_side() / 2.0;
    const double x = spiral.center_x.at(time_s) * context.size.width;
    const double y = spiral.center_y.at(time_s) * context.size.height;
    geometry_ = {spiral.radius.as<RadiusLaw>(),
                 static_cast<float>(x),
                 static_cast<float>(y),
                 static_cast<float>(spiral.arms),
                 static_cast<float>(twist),
                 static_cast<float>(1 / (reference * reference)),
                 context.size.width,
                 context.dither ? 1.0F : 0.0F,
                 {}};

    const auto farthest = static_cast<int>(
        std::hypot(std::max(x, context.size.width - x), std::max(y, context.size.height - y)));
    std::vector<Ring>& rings = geometry_.rings;
    std::vector<size_t> tier_of_ring;
    for (int radius = 0; radius <= farthest; ++radius) {
        const Tier wanted = (context.small_palette ? small_tier_for : tier_for)(
            context.reduction * pixels_per_cycle(spiral, twist, reference, radius + 0.5), spiral);
        const auto known = std::find_if(tiers_.begin(), tiers_.end(), [&](const Tier& tier) {
            return tier.entries == wanted.entries &&
                   tier.pixels_per_cycle == wanted.pixels_per_cycle;
        });
        const auto tier = static_cast<size_t>(known - tiers_.begin());
        if (known == tiers_.end()) tiers_.push_back(wanted);
        if (!rings.empty() && tier_of_ring.back() == tier) continue;
        const float inner = static_cast<float>(radius) * static_cast<float>(radius);
        if (!rings.empty()) rings.back().outer_squared = inner;
        rings.push_back({inner, std::numeric_limits<float>::infinity(), 0, 0});
        tier_of_ring.push_back(tier);
    }
    if (context.small_palette) share_out_small_palette(tiers_);
    for (size_t i = 1; i < tiers_.size(); ++i)
        tiers_[i].first = tiers_[i - 1].first + tiers_[i - 1].entries;
    for (size_t i = 0; i < rings.size(); ++i) {
        rings[i].first = static_cast<int>(tiers_[tier_of_ring[i]].first);
        rings[i].entries = static_cast<int>(tiers_[tier_of_ring[i]].entries);
    }
}

HWY_EXPORT(fill_spiral_row);
void SpiralField::fill_row(int y, uint16_t* indices) const {
    HWY_DYNAMIC_DISPATCH(fill_spiral_row)(geometry_, y, indices);
}

}  // namespace starwheel
#endif
