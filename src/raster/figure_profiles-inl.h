// The light of the dots that are each unlike the others: bokeh, snow and bubbles of air.
#if defined(STARWHEEL_RASTER_FIGURE_PROFILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_FIGURE_PROFILES_INL_H
#undef STARWHEEL_RASTER_FIGURE_PROFILES_INL_H
#else
#define STARWHEEL_RASTER_FIGURE_PROFILES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/hash.h"
#include "raster/round_run-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// A dot's own random numbers, which are the same in every frame.
class FigureChances {
public:
    explicit FigureChances(const Dot& dot) : seed_(seed_of(dot)) {}

    float between(float least, float most) {
        return least + (most - least) * static_cast<float>(hash(seed_, drawn_++) >> 48) * 0x1p-16F;
    }
    // In radians, of one of the cycles, either way round.
    float angle(const std::array<float, 4>& phases) {
        const auto choice = static_cast<size_t>(between(0, 8));
        const float turns = phases[choice / 2] * (choice % 2 == 0 ? 1.0F : -1.0F);
        return 2 * std::numbers::pi_v<float> * (turns + between(0, 1));
    }

private:
    uint64_t seed_;
    int64_t drawn_ = 0;
};

// A linear function of a pixel's offset.
struct Slope {
    [[nodiscard]] HWY_INLINE Floats at(Floats dx, Floats dy) const {
        return hn::MulAdd(dx, splat(x), hn::MulAdd(dy, splat(y), splat(offset)));
    }

    float x = 0;
    float y = 0;
    float offset = 0;
};

// From -0.5 to 0.5.
HWY_INLINE Floats off_whole(Floats value) {
    return hn::Sub(value, hn::Round(value));
}

// Like a sine, from -1 to 1, but made of parabolas.
HWY_INLINE Floats ripple_of(Floats turns) {
    const Floats part = off_whole(turns);
    return hn::Mul(part, hn::NegMulAdd(hn::Abs(part), splat(16), splat(8)));
}

HWY_INLINE Floats squared(Floats value) {
    return hn::Mul(value, value);
}

HWY_INLINE Floats eased(Floats share) {
    return hn::Mul(squared(share), hn::NegMulAdd(share, splat(2), splat(3)));
}

// A smooth hump, which widens and sinks as it is blurred. Its dimensions are 1 for a line and 2 for
// a spot.
struct Hump {
    Hump() = default;
    Hump(float width, float blur, float peak, int dimensions)
        : per_width(1 / (width * width + blur * blur)),
          height(peak *
                 (dimensions == 2 ? width * width * per_width : width * std::sqrt(per_width))) {}

    [[nodiscard]] HWY_INLINE Floats at(Floats distance_squared) const {
        const Floats inside = hn::NegMulAdd(distance_squared, splat(per_width), splat(1));
        return hn::Mul(squared(hn::Max(inside, hn::Zero(f32))), splat(height));
    }
    [[nodiscard]] HWY_INLINE Floats at(Floats x, Floats y) const {
        return at(hn::MulAdd(x, x, squared(y)));
    }

    float per_width = 0;
    float height = 0;
};

// A light that is out of focus: flat, with a soft edge and perhaps a brighter rim.
struct BokehProfile : UnevenProfile {
    HWY_INLINE BokehProfile(const Spot& spot, const Aperture& shape)
        : BokehProfile(spot, shape, std::max(spot.reach / shape.reach - spot.radius, 0.1F)) {}
    HWY_INLINE BokehProfile(const Spot& spot, const Aperture& shape, float softness)
        : aperture(shape),
          per_edge(splat(0.5F / softness)),
          at_centre(splat(0.5F + 0.5F * spot.radius / softness)),
          per_radius(splat(1 / spot.radius)) {
        // The rim adds its height times the eighth power of the distance, whose mean is a fifth.
        const float height = 1.5F * shape.rim * std::max(1 - 2 * softness / spot.radius, 0.0F);
        middle = splat(spot.level / (1 + height / 5));
        rim = hn::Mul(middle, splat(height));
    }

    [[nodiscard]] HWY_INLINE Shade shade(Floats dx, Floats dy) const {
        const Floats from_middle = hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, splat(1e-6F)));
        Floats side = hn::Zero(f32);
        for (size_t i = 0; i < static_cast<size_t>(aperture.blades); ++i)
            side = hn::Max(side, hn::MulAdd(dx, splat(aperture.normal_x[i]),
                                            hn::Mul(dy, splat(aperture.normal_y[i]))));
        const Floats distance = hn::MulAdd(hn::Sqrt(from_middle), splat(aperture.radial), side);
        const Floats inside = clamp_unit(hn::NegMulAdd(distance, per_edge, at_centre));
        Floats power = hn::Min(hn::Mul(distance, per_radius), splat(1));
        for (int i = 0; i < 3; ++i) power = hn::Mul(power, power);
        return {eased(inside), hn::MulAdd(power, rim, middle)};
    }

    const Aperture& aperture;
    Floats per_edge;
    Floats at_centre;
    Floats per_radius;
    Floats middle;
    Floats rim;
};

// Bokeh as a real lens gives it: mottled by its glass, ringed by its polishing, brighter on one
// side, and cut by its barrel toward the edges of the frame.
struct FlawedBokehProfile : UnevenProfile {
    HWY_INLINE FlawedBokehProfile(const Dot& dot, const Brush& brush)
        : plain(dot.spot, brush.aperture) {
        const Spot& spot = dot.spot;
        const FigureStyle& style = brush.figure;
        FigureChances chances(dot);
        const float softness = spot.reach / brush.aperture.reach - spot.radius;
        // Detail fades out before it is finer than the pixels, or than the edge.
        depth = style.texture *
                std::clamp(spot.radius / std::max(softness, 1.5F) / 8 - 0.4F, 0.0F, 1.0F);
        float angle = chances.between(0, 7);
        float cycles = chances.between(1.5F, 2.3F) / spot.radius;
        for (Slope& wave : waves) {
            wave = {cycles * std::cos(angle), cycles * std::sin(angle), chances.between(0, 1)};
            angle += 2;
            cycles *= 1.7F;
        }
        rings = chances.between(4, 8);
        const float outward_x = (spot.x - style.centre_x) * style.per_corner;
        const float outward_y = (spot.y - style.centre_y) * style.per_corner;
        const float lean = 0.4F * style.texture / spot.reach;
        side = {lean * std::cos(angle), lean * std::sin(angle), 1};
        barrel_x = -1.1F * style.cat_eye * spot.radius * std::clamp(outward_x, -1.0F, 1.0F);
        barrel_y = -1.1F * style.cat_eye * spot.radius * std::clamp(outward_y, -1.0F, 1.0F);
        const float barrel_edge = 4 * spot.reach * std::max(softness, 0.5F);
        barrel_reach = spot.reach * spot.reach + barrel_edge;
        per_barrel_edge = 1 / barrel_edge;
    }

    [[nodiscard]] HWY_INLINE Shade shade(Floats dx, Floats dy) const {
        const Shade disc = plain.shade(dx, dy);
        const Floats from_barrel =
            hn::Add(squared(hn::Sub(dx, splat(barrel_x))), squared(hn::Sub(dy, splat(barrel_y))));
        const Floats open =
            clamp_unit(hn::Mul(hn::Sub(splat(barrel_reach), from_barrel), splat(per_barrel_edge)));
        Floats gain = side.at(dx, dy);
        if (depth > 0) {
            const Floats first = ripple_of(waves[0].at(dx, dy));
            const Floats second = ripple_of(hn::MulAdd(first, splat(0.3F), waves[1].at(dx, dy)));
            const Floats third = ripple_of(hn::MulAdd(second, splat(0.3F), waves[2].at(dx, dy)));
            const Floats fourth = ripple_of(hn::MulAdd(third, splat(0.4F), waves[3].at(dx, dy)));
            const Floats out = hn::Mul(hn::MulAdd(dx, dx, squared(dy)), squared(plain.per_radius));
            const Floats ring =
                ripple_of(hn::MulAdd(out, splat(rings), hn::Mul(first, splat(0.05F))));
            const Floats mottle = hn::MulAdd(fourth, second, hn::Mul(third, first));
            gain = hn::MulAdd(hn::MulAdd(ring, out, mottle), splat(0.15F * depth), gain);
        }
        return {hn::Mul(disc.coverage, open), hn::Mul(disc.level, hn::Max(gain, hn::Zero(f32)))};
    }

    BokehProfile plain;
    Slope waves[4];
    Slope side;
    float depth;
    float rings;
    float barrel_x;
    float barrel_y;
    float barrel_reach;  // Squared, like its edge.
    float per_barrel_edge;
};

// A flat thing that spins and rocks as it falls. `across` and `along` give a place on it, in radii.
struct Tumble {
    Tumble(const Spot& spot, const FigureStyle& style, FigureChances& chances) {
        const float spin = chances.angle(style.spin_phases);
        const float axis = chances.between(0, 7);
        const float rock = std::sin(chances.angle(style.wobble_phases));
        const float lean = chances.between(0.1F, 0.6F) + 0.5F * rock;
        facing = std::cos(lean);
        const float x = std::cos(axis) / spot.radius;
        const float y = std::sin(axis) / spot.radius;
        const float cosine = std::cos(spin);
        const float sine = std::sin(spin);
        across = {cosine * x + sine * y / facing, cosine * y - sine * x / facing};
        along = {sine * x - cosine * y / facing, sine * y + cosine * x / facing};
        blur = (spot.reach - spot.radius) / spot.radius;
    }

    Slope across;
    Slope along;
    float facing;  // 1 is face on.
    float blur;    // In radii.
};

// A clump of snow: a crooked chain of lumps.
struct FlakeProfile : UnevenProfile {
    HWY_INLINE FlakeProfile(const Dot& dot, const Brush& brush)
        : FlakeProfile(dot, brush, FigureChances(dot)) {}
    HWY_INLINE FlakeProfile(const Dot& dot, const Brush& brush, FigureChances chances)
        : tumble(dot.spot, brush.figure, chances), level(dot.spot.level) {
        for (size_t i = 0; i < std::size(lumps); ++i) {
            const float width = i == 0 ? 0.45F : chances.between(0.2F, 0.42F);
            const float room = 0.89F * (1 - width);
            lumps[i] = {chances.between(-room, room), chances.between(-room, room) / 2,
                        Hump(width, tumble.blur, 2.4F, 2)};
            if (i % 3 == 2) std::swap(lumps[i].x, lumps[i].y);
        }
    }

    [[nodiscard]] HWY_INLINE Shade shade(Floats dx, Floats dy) const {
        const Floats x = tumble.across.at(dx, dy);
        const Floats y = tumble.along.at(dx, dy);
        Floats sum = hn::Zero(f32);
        for (const Lump& lump : lumps)
            sum = hn::Add(sum, lump.hump.at(hn::Sub(x, splat(lump.x)), hn::Sub(y, splat(lump.y))));
        return {sum, splat(level)};
    }

    struct Lump {
        float x;
        float y;
        Hump hump;
    };
    Tumble tumble;
    float level;
    Lump lumps[6];
};

// A snow crystal: six arms with feathered branches, round a ribbed plate.
struct CrystalProfile : UnevenProfile {
    HWY_INLINE CrystalProfile(const Dot& dot, const Brush& brush)
        : CrystalProfile(dot, brush, FigureChances(dot)) {}
    HWY_INLINE CrystalProfile(const Dot& dot, const Brush& brush, FigureChances chances)
        : tumble(dot.spot, brush.figure, chances),
          branches(chances.between(5, 11)),
          branch_width(chances.between(0.09F, 0.2F) / branches),
          branch_length(chances.between(0.6F, 1)),
          pattern(chances.between(0.2F, 0.8F)),
          plate(chances.between(0.1F, 0.34F)),
          barbs(chances.between(12, 26)),
          detail(std::clamp(1.2F - 22 * tumble.blur, 0.0F, 1.0F)) {
        const float side = chances.between(0, 7);
        // It glints as it comes face on.
        const float level = dot.spot.level * (0.5F + 1.3F * std::pow(tumble.facing, 12.0F));
        const float lean = 0.7F * level / dot.spot.reach;
        sheen = {lean * std::cos(side), lean * std::sin(side), level};
        facets = {chances.between(0.8F, 1.6F), chances.between(0.8F, 1.6F), 3 * tumble.facing};
    }

    // Mirrors what lies past the line from the middle with that direction.
    static HWY_INLINE void fold(float cosine, float sine, Floats& x, Floats& y) {
        const Floats past =
            hn::Max(hn::MulSub(y, splat(cosine), hn::Mul(x, splat(sine))), hn::Zero(f32));
        x = hn::MulAdd(past, splat(2 * sine), x);
        y = hn::NegMulAdd(past, splat(2 * cosine), y);
    }
    [[nodiscard]] HWY_INLINE Floats within(Floats limit, Floats place) const {
        return clamp_unit(
            hn::MulAdd(hn::Sub(limit, place), splat(0.5F / tumble.blur), splat(0.5F)));
    }
    // A rod of ice is brightest at its edges.
    [[nodiscard]] HWY_INLINE Floats rod(Floats half_width, Floats off) const {
        const auto solid = [&](Floats half) HWY_ATTR {
            return hn::Sub(within(half, off), within(hn::Neg(half), off));
        };
        return hn::NegMulAdd(solid(hn::Mul(half_width, splat(0.6F))), splat(0.8F),
                             solid(half_width));
    }

    [[nodiscard]] HWY_INLINE Shade shade(Floats dx, Floats dy) const {
        constexpr float sin60 = std::numbers::sqrt3_v<float> / 2;
        const Floats across = tumble.across.at(dx, dy);
        const Floats along = tumble.along.at(dx, dy);
        Floats x = hn::Abs(across);
        Floats y = hn::Abs(along);
        fold(0.5F, sin60, x, y);
        fold(sin60, 0.5F, x, y);
        const Floats arm = hn::Mul(rod(hn::NegMulAdd(x, splat(0.016F), splat(0.028F)), y),
                                   within(splat(1), hn::Add(x, y)));

        // Branches leave the arm at 60 degrees. `foot` counts them, and `out` runs along one.
        const Floats foot = hn::Mul(hn::NegMulAdd(y, splat(0.5F / sin60), x), splat(branches));
        const Floats out = hn::Mul(y, splat(1 / sin60));
        const Floats number = hn::Round(foot);
        const Floats start = hn::Mul(number, splat(1 / branches));
        const Floats chance = off_whole(hn::Mul(squared(number), splat(pattern)));
        const Floats length =
            hn::Mul(hn::Min(start, hn::Sub(splat(1), start)),
                    hn::MulAdd(chance, splat(0.6F), splat(0.75F * branch_length)));
        const Floats off = hn::Mul(hn::Abs(hn::Sub(foot, number)), splat(sin60 / branches));
        const Floats barb =
            hn::Abs(off_whole(hn::Mul(hn::NegMulAdd(off, splat(0.6F), out), splat(barbs))));
        const Floats width = hn::MulAdd(barb, splat(2.4F * detail * branch_width),
                                        splat((1 - 0.6F * detail) * branch_width));
        const Floats branch =
            hn::Mul(rod(width, off), within(length, hn::MulAdd(off, splat(1.5F), out)));

        const Floats hexagon = hn::MulAdd(x, splat(sin60), hn::Mul(y, splat(0.5F)));
        const Floats ribs = ripple_of(hn::Mul(hexagon, splat(2.3F / plate)));
        const Floats middle = hn::Mul(within(splat(plate), hexagon),
                                      hn::MulAdd(ribs, splat(0.3F * detail), splat(0.4F)));
        // Light runs from facet to facet as it rocks.
        const Floats flash =
            hn::Mul(ripple_of(hn::MulAdd(foot, splat(0.19F * detail), facets.at(across, along))),
                    ripple_of(facets.at(along, hn::Neg(x))));
        const Floats shine = hn::MulAdd(
            squared(squared(hn::MulAdd(flash, splat(0.5F), splat(0.5F)))), splat(4), splat(0.4F));
        return {hn::Max(hn::Max(arm, branch), middle),
                hn::Mul(shine, hn::Max(sheen.at(dx, dy), hn::Zero(f32)))};
    }

    Tumble tumble;
    float branches;
    float branch_width;
    float branch_length;
    float pattern;
    float plate;
    float barbs;
    float detail;  // How much of the finest pattern survives the blur.
    Slope sheen;
    Slope facets;
};

// Air in water. It wobbles, its rim mirrors the rippling light, and its far side holds a small,
// upturned picture of that light.
struct AirProfile : UnevenProfile {
    HWY_INLINE AirProfile(const Dot& dot, const Brush& brush) : level(dot.spot.level) {
        const Spot& spot = dot.spot;
        const FigureStyle& style = brush.figure;
        FigureChances chances(dot);
        const float blur = (spot.reach - spot.radius) / spot.radius;
        // The light lies toward the centre, and always somewhat above.
        const float light = std::atan2((style.centre_y - spot.y) * style.per_corner - 0.5F,
                                       (style.centre_x - spot.x) * style.per_corner);
        // Small bubbles are stiff, and stay round.
        const float give = std::min(spot.radius * style.per_corner * 22, 1.0F);
        const float squash =
            1.12F + give * (0.13F + 0.1F * std::sin(chances.angle(style.wobble_phases)));
        const float x = std::cos(light) / spot.radius;
        const float y = std::sin(light) / spot.radius;
        const float shear = 0.1F * give * std::sin(chances.angle(style.wobble_phases));
        toward = {1.12F * x + shear * y, squash * y};
        aside = {-1.12F * y + shear * x, squash * x};
        const float dent = chances.angle(style.wobble_phases);
        dent_x = 0.05F * give * std::cos(dent);
        dent_y = 0.05F * give * std::sin(dent);
        ripple_phase = chances.angle(style.wobble_phases) / (2 * std::numbers::pi_v<float>);
        ripple_cycles = chances.between(1.2F, 2.4F);
        ripple_depth = std::clamp(1 - 7 * blur, 0.0F, 0.75F);
        ripple_edge = std::clamp(0.025F / blur, 0.5F, 1.2F);
        per_edge = 0.5F / blur;
        rim = Hump(0.018F, blur, 1.8F, 1);
        mirror = Hump(0.085F, blur, 2.2F, 1);
        inner = Hump(0.13F, blur, 1.1F, 1);
        glint = Hump(chances.between(0.08F, 0.13F), blur, 26, 2);
        glint_side = chances.between(-0.35F, 0.35F);
    }

    [[nodiscard]] HWY_INLINE Shade shade(Floats dx, Floats dy) const {
        const Floats round_x = toward.at(dx, dy);
        const Floats round_y = aside.at(dx, dy);
        const Floats even = hn::Sub(squared(round_x), squared(round_y));
        const Floats odd = hn::Mul(hn::Add(round_x, round_x), round_y);
        const Floats x = hn::MulAdd(even, splat(dent_x), hn::MulAdd(odd, splat(dent_y), round_x));
        const Floats y =
            hn::MulAdd(even, splat(dent_y), hn::NegMulAdd(odd, splat(dent_x), round_y));
        const Floats out_squared = hn::MulAdd(x, x, squared(y));
        const Floats out = hn::Sqrt(out_squared);
        const Floats inside =
            clamp_unit(hn::MulAdd(hn::Sub(splat(1), out), splat(per_edge), splat(0.5F)));
        const Floats lit = hn::Max(x, hn::Zero(f32));
        const Floats unlit = squared(hn::Min(x, hn::Zero(f32)));
        const Floats swell = ripple_of(hn::MulAdd(y, splat(ripple_cycles), splat(ripple_phase)));
        const Floats wave =
            ripple_of(hn::MulAdd(swell, splat(0.3F), hn::MulAdd(out_squared, splat(4), y)));
        const Floats ripples =
            hn::MulAdd(clamp_unit(hn::MulAdd(wave, splat(ripple_edge), splat(0.5F))),
                       splat(2 * ripple_depth), splat(1 - ripple_depth));
        const auto off = [&](float radius)
                             HWY_ATTR { return squared(hn::Sub(out, splat(radius))); };
        Floats mirrored =
            hn::Mul(mirror.at(off(0.85F)),
                    hn::MulAdd(lit, lit, hn::MulAdd(unlit, splat(0.15F), splat(0.03F))));
        mirrored = hn::MulAdd(inner.at(off(0.64F)), hn::Mul(squared(unlit), splat(5)), mirrored);
        mirrored = hn::MulAdd(hn::Mul(inside, squared(out_squared)), splat(0.13F), mirrored);
        Floats sum = hn::MulAdd(mirrored, ripples, hn::Mul(inside, splat(0.012F)));
        sum = hn::MulAdd(rim.at(off(0.98F)), hn::MulAdd(x, x, splat(0.2F)), sum);
        sum = hn::Add(sum, glint.at(hn::Mul(hn::Sub(x, splat(0.6F)), splat(1.4F)),
                                    hn::Sub(y, splat(glint_side))));
        return {sum, splat(level)};
    }

    float level;
    Slope toward;  // The light, in radii.
    Slope aside;
    float dent_x;
    float dent_y;
    float ripple_phase;
    float ripple_cycles;
    float ripple_depth;
    float ripple_edge;
    float per_edge;
    float glint_side;
    Hump rim;
    Hump mirror;
    Hump inner;
    Hump glint;
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
