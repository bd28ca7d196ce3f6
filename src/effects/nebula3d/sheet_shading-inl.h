// How gas and dust look: at the nodes of the grid, and then at each sample.
#if defined(STARWHEEL_EFFECTS_NEBULA3D_SHEET_SHADING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_NEBULA3D_SHEET_SHADING_INL_H
#undef STARWHEEL_EFFECTS_NEBULA3D_SHEET_SHADING_INL_H
#else
#define STARWHEEL_EFFECTS_NEBULA3D_SHEET_SHADING_INL_H
#endif

#include <hwy/highway.h>

#include "effects/nebula3d/cloud_frame.h"
#include "effects/nebula3d/tile_sampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

struct PlaneVectors {
    Floats x;
    Floats y;
};

// For places, which must be the same on every CPU, and so are never fused.
HWY_INLINE Floats affine(Floats value, float factor, Floats offset) {
    return hn::Add(hn::Mul(value, splat(factor)), offset);
}

HWY_INLINE Floats affine(Floats value, float factor, float offset) {
    return affine(value, factor, splat(offset));
}

HWY_INLINE Floats fused(Floats value, float factor, Floats offset) {
    return hn::MulAdd(value, splat(factor), offset);
}

HWY_INLINE Floats fused(Floats value, float factor, float offset) {
    return fused(value, factor, splat(offset));
}

HWY_INLINE Floats above_zero(Floats value) {
    return hn::Max(value, hn::Zero(f32));
}

HWY_INLINE Floats square_of(Floats value) {
    return hn::Mul(value, value);
}

HWY_INLINE Floats dot_of(PlaneVectors a, PlaneVectors b) {
    return hn::MulAdd(a.x, b.x, hn::Mul(a.y, b.y));
}

// A bell from a squared distance: 1 at 0, a half at 1.
HWY_INLINE Floats falloff_of(Floats squared) {
    return hn::Div(splat(1), hn::Add(squared, splat(1)));
}

HWY_INLINE PlaneVectors transformed(const Similarity& by, PlaneVectors place) {
    return {affine(place.x, by.cosine, affine(place.y, -by.sine, by.x)),
            affine(place.x, by.sine, affine(place.y, by.cosine, by.y))};
}

// The light of the core and the band at places in the picture, which is the same for all sheets.
struct Illumination {
    PlaneVectors place;
    PlaneVectors to_core;  // A unit vector, which shrinks at the core itself.
    Floats core;           // From 1 at its middle to 0.
    Floats band;
};

HWY_INLINE Illumination illumination_at(const CloudFrame& frame, PlaneVectors place) {
    const PlaneVectors offset{hn::Sub(splat(frame.core_x), place.x),
                              hn::Sub(splat(frame.core_y), place.y)};
    const Floats squared =
        hn::Mul(dot_of(offset, offset), splat(frame.per_core_size * frame.per_core_size));
    const Floats shrink =
        hn::Div(splat(frame.per_core_size), hn::Sqrt(hn::Add(squared, splat(0.05F))));
    const Floats off_band =
        dot_of(offset, {splat(frame.band_normal_x), splat(frame.band_normal_y)});
    const Floats band = square_of(falloff_of(hn::Mul(square_of(off_band), splat(0.5F))));
    return {place,
            {hn::Mul(offset.x, shrink), hn::Mul(offset.y, shrink)},
            falloff_of(squared),
            fused(band, frame.band, 0.7F * (1 - frame.band))};
}

// A vector of nodes for each of a sheet's placements. The second has only its place and its light's
// direction.
using NodeVectors = Floats[2][GridNode::count];

// A sheet's large shapes, in standard deviations.
struct SheetOutline {
    Floats density;
    Floats variety;  // Unrelated to the density.
    Floats facing;   // How steeply the density falls toward the core.
    Floats lane;     // 1 on the camera's path, and 0 far from it.
};

// Also sets the nodes' places in the detail, and the light's direction there.
HWY_INLINE SheetOutline outline_at(const CloudFrame& frame, const CloudSheet& sheet,
                                   const Illumination& light, float swirl, NodeVectors& nodes) {
    SheetOutline sum{hn::Zero(f32), hn::Zero(f32), hn::Zero(f32), hn::Zero(f32)};
    for (size_t i = 0; i < sheet.placement_count; ++i) {
        const SheetPlacement& placement = sheet.placements[i];
        const float unit = per_sample_unit * 0.707F * placement.contrast;
        PlaneVectors slope{hn::Zero(f32), hn::Zero(f32)};  // In the picture.
        for (const Similarity& outline : placement.outlines) {
            const PlaneVectors at = transformed(outline, light.place);
            const TileSample sample = sample_tile(frame.outline->levels[0], at.x, at.y);
            sum.density = fused(sample.billows, unit * placement.weight, sum.density);
            sum.variety = fused(sample.wisps, unit * placement.weight, sum.variety);
            const float back =
                unit / std::sqrt(outline.cosine * outline.cosine + outline.sine * outline.sine);
            const PlaneVectors own =
                transformed({outline.cosine * back, -outline.sine * back, 0, 0},
                            {sample.slope_x, sample.slope_y});
            slope = {hn::Add(slope.x, own.x), hn::Add(slope.y, own.y)};
        }
        sum.facing = fused(dot_of(slope, light.to_core), -placement.weight, sum.facing);
        const PlaneVectors off_lane = transformed(placement.lane, light.place);
        sum.lane = fused(square_of(falloff_of(hn::Min(
                             hn::Mul(dot_of(off_lane, off_lane), splat(0.5F)), splat(1e6F)))),
                         placement.weight * frame.lane, sum.lane);
        // Pushing the detail along the outline's contours draws it out into strands.
        const PlaneVectors push =
            transformed({-placement.turn_y * swirl, placement.turn_x * swirl, 0, 0}, slope);
        const PlaneVectors at = transformed(placement.detail, light.place);
        nodes[i][GridNode::u] = hn::Add(at.x, push.x);
        nodes[i][GridNode::v] = hn::Add(at.y, push.y);
        const PlaneVectors away =
            transformed({-placement.turn_x, -placement.turn_y, 0, 0}, light.to_core);
        nodes[i][GridNode::light_u] = away.x;
        nodes[i][GridNode::light_v] = away.y;
    }
    return sum;
}

// The detail at a sample, in standard deviations.
struct SheetDetail {
    Floats billows;
    Floats wisps;
    Floats facing;
};

// A gas node's tone is its place among the colours.
HWY_INLINE void gas_nodes(const CloudFrame& frame, const CloudSheet& sheet,
                          const Illumination& light, NodeVectors& nodes) {
    const SheetOutline outline = outline_at(frame, sheet, light, 18 * frame.swirl, nodes);
    const Floats core = hn::Mul(light.core, splat(std::min(frame.core, 1.0F)));
    const Floats core2 = square_of(light.core);
    // The outline matters less near the core, which so neither goes out nor burns out.
    const Floats steady = fused(core2, -0.7F, 0.9F);
    nodes[0][GridNode::density] = hn::MulAdd(
        outline.density, steady, fused(light.band, 1.0F, fused(core, 0.5F, sheet.level - 0.4F)));
    // The last colours are left for bright gas to reach, since dim pale gas looks muddy.
    nodes[0][GridNode::tone] = hn::Min(
        hn::MulAdd(outline.variety, hn::Mul(steady, splat(0.2F)), fused(core, 0.42F, 0.15F)),
        splat(0.56F));
    const Floats heart = square_of(square_of(square_of(core2)));
    const Floats from_core = fused(heart, 7, fused(core2, 1.7F, hn::Mul(light.core, splat(0.5F))));
    // Some clouds glow on their own, so that the core is not the only light.
    const Floats own_glow =
        fused(square_of(clamp_unit(fused(outline.variety, 0.6F, 0))), 0.9F, 0.35F);
    nodes[0][GridNode::light] = hn::Mul(
        hn::Mul(fused(from_core, frame.core, hn::Mul(own_glow, hn::Add(light.band, splat(0.12F)))),
                splat(sheet.strength * 0.055F)),
        hn::Max(fused(outline.facing, 0.2F, 1), splat(0.2F)));
    nodes[0][GridNode::cover] = hn::Zero(f32);
}

struct GasSample {
    Floats light;
    Floats tone;
};

template <class Node>
HWY_INLINE GasSample gas_sample(const Node& node, const SheetDetail& detail) {
    const Floats density =
        fused(detail.wisps, 0.55F, fused(detail.billows, 0.15F, node(GridNode::density)));
    // A ramp with a rounded foot, so that gas has no outer edge.
    const Floats thick = above_zero(fused(density, 0.5F, 0.55F));
    return {hn::Mul(square_of(square_of(thick)), node(GridNode::light)),
            fused(detail.billows, 0.05F, node(GridNode::tone))};
}

HWY_INLINE Floats dust_density(Floats outline, const SheetDetail& detail) {
    return fused(detail.billows, 0.33F, fused(detail.wisps, 0.18F, outline));
}

HWY_INLINE Floats dust_opacity(Floats density, Floats hardness) {
    return hn::Sub(splat(1), square_of(square_of(clamp_unit(hn::NegMulAdd(
                                 density, hn::Mul(hardness, splat(0.25F)), splat(1))))));
}

// A dust node's tone is how far its outline faces the core. Its cover is left to the caller.
HWY_INLINE void dust_nodes(const CloudFrame& frame, const CloudSheet& sheet,
                           const Illumination& light, NodeVectors& nodes) {
    const SheetOutline outline = outline_at(frame, sheet, light, 5 * frame.swirl, nodes);
    nodes[0][GridNode::density] =
        fused(outline.lane, -2.0F,
              fused(square_of(light.core), -0.7F,
                    fused(light.band, 0.4F, hn::Add(outline.density, splat(sheet.level)))));
    nodes[0][GridNode::tone] = outline.facing;
    const Floats from_core = hn::Mul(light.core, fused(light.core, 1.2F, 1.3F));
    nodes[0][GridNode::light] =
        hn::Mul(hn::Mul(fused(from_core, frame.core, fused(light.band, 0.3F, 0.02F)),
                        hn::Max(fused(outline.variety, 0.3F, 1), splat(0.2F))),
                splat(sheet.lit));
}

struct DustSample {
    Floats opacity;
    Floats body;
    Floats rim;  // Already times its opacity.
};

template <class Node>
HWY_INLINE DustSample dust_sample(float sheet_hardness, const Node& node,
                                  const SheetDetail& detail) {
    const Floats signed_density = dust_density(node(GridNode::density), detail);
    const Floats density = above_zero(signed_density);
    const Floats side = node(GridNode::tone);
    // The core's light wears the side that faces it to a hard edge. The far side trails off.
    const Floats hardness =
        hn::Mul(hn::Max(fused(side, 0.8F, 1), splat(0.35F)), splat(sheet_hardness));
    const Floats facing = fused(detail.facing, 0.24F, fused(side, 0.33F, 0.5F));
    const Floats lit = square_of(above_zero(facing));
    const Floats reached = falloff_of(hn::Mul(density, splat(3)));
    const Floats light = hn::Mul(node(GridNode::light), square_of(reached));
    const Floats opacity = dust_opacity(density, hardness);
    // Gas boils off a lit edge, and glows just outside it.
    const Floats vapour = square_of(square_of(clamp_unit(fused(signed_density, 3, 1))));
    // In dim light a rim would be a mere outline, so there it gives way to the body.
    const Floats rim = hn::Min(fused(node(GridNode::light), 3.5F, 0.6F), splat(3.2F));
    const Floats edge =
        hn::MulAdd(opacity, square_of(square_of(reached)),
                   hn::Mul(hn::Mul(vapour, splat(0.06F)), hn::Sub(splat(1), opacity)));
    return {hn::Mul(opacity, node(GridNode::cover)),
            hn::Mul(fused(lit, 0.5F, 0.06F), fused(node(GridNode::light), 0.05F, light)),
            hn::Mul(hn::Mul(lit, rim), hn::Mul(light, hn::Mul(edge, node(GridNode::cover))))};
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
