#include "effects/starfield/sheet.h"

#include <bit>
#include <cstring>
#include <utility>

#include "effects/starfield/flight.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/starfield/sheet.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// No fused multiply-add and no estimates in this file: stars must be in the same place on any CPU.

HWY_INLINE Floats scaled(Floats value, float factor, float offset) {
    return hn::Add(hn::Mul(value, splat(factor)), splat(offset));
}

HWY_INLINE Bits times(Bits bits, uint32_t factor) {
    return hn::Mul(bits, hn::Set(u32, factor));
}

// The finaliser of MurmurHash3.
HWY_INLINE Bits mix(Bits bits) {
    bits = times(hn::Xor(bits, hn::ShiftRight<16>(bits)), 0x85ebca6b);
    bits = times(hn::Xor(bits, hn::ShiftRight<13>(bits)), 0xc2b2ae35);
    return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

template <int first, int count>
HWY_INLINE Bits bit_field(Bits bits) {
    const Bits low = hn::ShiftRight<first>(bits);
    return first + count == 32 ? low : hn::And(low, hn::Set(u32, (1U << count) - 1));
}

// A number in [0, 1).
template <int first, int count>
HWY_INLINE Floats unit_field(Bits bits) {
    return hn::Mul(to_floats(bit_field<first, count>(bits)), splat(1.0F / (1 << count)));
}

HWY_INLINE Bits truncated(Floats value) {
    return hn::BitCast(u32, hn::ConvertTo(i32, value));
}

HWY_INLINE Floats sine_of_turns(Floats turns) {
    // Folded to a quarter turn either side of 0, where four terms are good to 1e-6.
    const Floats centred = hn::Sub(turns, hn::Round(turns));
    const Floats size = hn::Abs(centred);
    const Floats x = hn::CopySign(hn::Min(size, hn::Sub(splat(0.5F), size)), centred);
    const Floats x2 = hn::Mul(x, x);
    Floats sum = scaled(x2, -70.993433F, 81.340769F);
    sum = hn::Add(hn::Mul(sum, x2), splat(-41.337142F));
    return hn::Mul(hn::Add(hn::Mul(sum, x2), splat(6.283164F)), x);
}

// Where stars are within their sheet, and what makes each one itself.
struct Stars {
    Floats column;
    Floats row;
    Floats share;
    Floats size;       // At the far plane.
    Floats amplitude;  // The square root of its share of the full level.
    Bits tint;
};

HWY_INLINE void apply_magnitudes(const Look& look, Floats chance, Stars& stars) {
    // The number of stars brighter than a given one falls as a power of its light.
    const Floats natural = hn::Sqrt(hn::Sqrt(hn::Div(splat(0.35F), hn::Add(chance, splat(0.002F)))));
    const Floats factor = scaled(natural, look.magnitudes, 1 - look.magnitudes);
    stars.size = hn::Mul(stars.size, factor);
    stars.amplitude = hn::Mul(stars.amplitude, hn::Mul(factor, factor));
}

HWY_INLINE Floats twinkle(const Look& look, Bits bits) {
    const auto pick = [&](uint32_t bit, Floats yes, Floats no) HWY_ATTR {
        return hn::IfThenElse(hn::RebindMask(f32, hn::TestBit(bits, hn::Set(u32, bit))), yes, no);
    };
    const auto& phases = look.twinkle_phases;
    const Floats phase = pick(1, pick(2, splat(phases[0]), splat(phases[1])),
                              pick(2, splat(phases[2]), splat(phases[3])));
    const Floats wave = sine_of_turns(hn::Add(phase, unit_field<2, 12>(bits)));
    return scaled(wave, look.twinkle / 2, 1 - look.twinkle / 2);
}

HWY_INLINE Floats life(const Look& look, const Sheet& sheet, Bits bits) {
    const Floats age = hn::Sub(splat(sheet.loops_old), unit_field<14, 18>(bits));
    const Floats from_end = hn::Min(age, hn::Sub(splat(1), age));
    return clamp_unit(hn::Mul(from_end, splat(1 / look.life_fade)));
}

HWY_INLINE void wrap_round_tube(const Tube& tube, Stars& stars) {
    const Floats turns = hn::Mul(stars.column, splat(tube.turns_per_column));
    const Floats radius = scaled(stars.row, tube.radius_per_row, tube.inner_radius);
    stars.column = hn::Mul(radius, sine_of_turns(hn::Add(turns, splat(0.25F))));
    stars.row = hn::Mul(radius, sine_of_turns(turns));
    // The last column may be only part of a cell.
    stars.amplitude = hn::IfThenElseZero(hn::Lt(turns, splat(1)), stars.amplitude);
}

// The stars of the cells that lie `index` cells after the start of the run's first row.
HWY_INLINE Stars stars_in(const Look& look, const Sheet& sheet, const CellRun& run, Floats index) {
    const auto columns = static_cast<float>(sheet.columns);
    const Floats rows_on = hn::Floor(scaled(index, 1 / columns, 0.5F / columns));
    const Floats column = hn::Sub(index, hn::Mul(rows_on, splat(columns)));
    const Floats row = hn::Add(rows_on, splat(static_cast<float>(run.row)));

    constexpr uint32_t column_key = 0x9e3779b1;
    constexpr uint32_t row_key = 0x7feb352d;
    const uint32_t corner = sheet.seed + sheet.first_column * column_key + sheet.first_row * row_key;
    const Bits place = mix(hn::Add(hn::Add(times(rounded_low_bits(column), column_key),
                                           times(rounded_low_bits(row), row_key)),
                                   hn::Set(u32, corner)));
    const Bits nature = mix(hn::Add(place, hn::Set(u32, column_key)));

    Stars stars{hn::Add(column, unit_field<0, 16>(place)),
                hn::Add(row, unit_field<16, 16>(place)),
                unit_field<20, 12>(nature),
                splat(look.star_size),
                splat(1),
                bit_field<0, 8>(nature)};
    if (look.magnitudes > 0) apply_magnitudes(look, unit_field<8, 12>(nature), stars);
    if (look.twinkle > 0 || sheet.fades) {
        const Bits timing = mix(hn::Add(place, hn::Set(u32, row_key)));
        if (look.twinkle > 0) stars.amplitude = hn::Mul(stars.amplitude, twinkle(look, timing));
        if (sheet.fades) stars.amplitude = hn::Mul(stars.amplitude, life(look, sheet, timing));
    }
    if (look.tube.turns_per_column > 0) wrap_round_tube(look.tube, stars);
    return stars;
}

// Stars on screen at one moment.
struct Sight {
    Floats x;
    Floats y;
    Floats radius;
    Floats level;
    Floats nearness;  // 0 at the far plane, 1 at the near.
};

HWY_INLINE Sight see(const Look& look, const Sheet& sheet, const View& view, const Stars& stars,
                     float trail_amplitude) {
    const Floats one = splat(1);
    // A trail that reaches out of the field stops at its face, where it is dark.
    const Floats depth = hn::Clamp(scaled(stars.share, sheet.thickness, view.depth),
                                   splat(look.near_plane), one);
    const Floats zoom = hn::Div(one, depth);
    const Floats x = hn::Add(scaled(stars.column, view.per_column.x, view.origin.x),
                             hn::Mul(stars.row, splat(view.per_row.x)));
    const Floats y = hn::Add(scaled(stars.column, view.per_column.y, view.origin.y),
                             hn::Mul(stars.row, splat(view.per_row.y)));

    const Floats nearness = hn::Mul(hn::Sub(one, depth), splat(1 / (1 - look.near_plane)));
    Floats amplitude = hn::Mul(stars.amplitude, scaled(nearness, 1 - look.far_brightness, look.far_brightness));
    if (look.fades_in_depth) {
        constexpr float near_fade = 0.06F;
        Floats fade = hn::Min(hn::Mul(nearness, splat(1 / look.depth_fade)),
                              scaled(nearness, -1 / near_fade, 1 / near_fade));
        if (look.clear_zone > 0) {
            const Floats off_axis = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
            fade = hn::Min(fade, scaled(off_axis, 2 / (look.clear_zone * look.clear_zone), -2));
        }
        amplitude = hn::Mul(amplitude, clamp_unit(fade));
    }
    const Floats level = hn::Min(hn::Mul(hn::Mul(amplitude, amplitude), splat(look.level)), splat(max_level));
    return {hn::Add(hn::Mul(x, zoom), scaled(stars.share, view.per_share.x, view.centre.x)),
            hn::Add(hn::Mul(y, zoom), scaled(stars.share, view.per_share.y, view.centre.y)),
            hn::Min(hn::Mul(stars.size, zoom), splat(look.max_size)),
            hn::Mul(level, splat(look.opacity * trail_amplitude * trail_amplitude)), nearness};
}

HWY_INLINE Bits tint_of(const Look& look, const Stars& stars, const Sight& now) {
    if (!look.color_by_depth) return stars.tint;
    // Most stars are far, so the root spreads the colours more evenly among them.
    return truncated(hn::Mul(hn::Sqrt(now.nearness), splat(255.5F)));
}

// The box round each star's path, and its brightest level.
struct Bounds {
    explicit HWY_INLINE Bounds(const Sight& sight)
        : left(sight.x), right(sight.x), top(sight.y), bottom(sight.y), level(sight.level) {}

    HWY_INLINE void include(const Sight& sight) {
        left = hn::Min(left, sight.x);
        right = hn::Max(right, sight.x);
        top = hn::Min(top, sight.y);
        bottom = hn::Max(bottom, sight.y);
        level = hn::Max(level, sight.level);
    }

    [[nodiscard]] HWY_INLINE Mask shows(const Look& look, float margin) const {
        const Mask across = hn::And(hn::Ge(right, splat(-margin)), hn::Lt(left, splat(look.width + margin)));
        const Mask down = hn::And(hn::Ge(bottom, splat(-margin)), hn::Lt(top, splat(look.height + margin)));
        return hn::And(hn::And(across, down), hn::Ge(level, splat(1)));
    }

    Floats left;
    Floats right;
    Floats top;
    Floats bottom;
    Floats level;
};

HWY_INLINE unsigned lane_bits(Mask mask) {
    uint8_t bits[8] = {};
    hn::StoreMaskBits(f32, mask, bits);
    return bits[0];
}

// A vector of knots, one in each lane.
struct alignas(32) Knots {
    float x[lanes];
    float y[lanes];
    float radius[lanes];
    float level[lanes];

    HWY_INLINE void store(const Sight& sight) {
        hn::Store(sight.x, f32, x);
        hn::Store(sight.y, f32, y);
        hn::Store(sight.radius, f32, radius);
        hn::Store(sight.level, f32, level);
    }
    [[nodiscard]] Knot at(int lane) const { return {x[lane], y[lane], radius[lane], level[lane]}; }
};

// Calls `visit` with each vector of the run's stars, and the lanes that are within the run.
template <class Visit>
HWY_INLINE void for_stars(const Look& look, const Sheet& sheet, const CellRun& run, const Visit& visit) {
    const Floats end = splat(static_cast<float>(run.column + run.count));
    Floats index = hn::Iota(f32, static_cast<float>(run.column));
    for (uint32_t done = 0; done < run.count; done += lanes) {
        visit(stars_in(look, sheet, run, index), hn::Lt(index, end));
        index = hn::Add(index, splat(lanes));
    }
}

void emit_points(const Look look, const Sheet sheet, const View view, const CellRun run,
                 PrimitiveSink& sink) {
    constexpr size_t batch = 512;
    Point points[batch + lanes];
    size_t count = 0;
    const float per_block = 1 / static_cast<float>(look.block);
    for_stars(look, sheet, run, [&](const Stars& stars, Mask in_run) HWY_ATTR {
        const Sight now = see(look, sheet, view, stars, 1);
        const unsigned shown = lane_bits(hn::And(in_run, Bounds(now).shows(look, 0)));
        const Bits place = hn::Or(truncated(hn::Mul(now.x, splat(per_block))),
                                  hn::ShiftLeft<16>(truncated(hn::Mul(now.y, splat(per_block)))));
        const Bits ink = hn::Or(truncated(now.level), hn::ShiftLeft<16>(tint_of(look, stars, now)));
        uint32_t pairs[2 * lanes];
        hn::StoreInterleaved2(place, ink, u32, pairs);
        for (size_t lane = 0; lane < lanes; ++lane) {
            std::memcpy(&points[count], &pairs[2 * lane], sizeof(Point));
            count += shown >> lane & 1;
        }
        if (count >= batch) sink.add(look.nib.brush, std::span(points, std::exchange(count, 0)));
    });
    sink.add(look.nib.brush, std::span(points, count));
}

void emit_shapes(const Look look, const Sheet sheet, std::span<const View> views, const CellRun run,
                 PrimitiveSink& sink) {
    Pen pen(look.nib, sink);
    const float margin = sheet.margin;
    const float fade_per_piece = look.trail_fade / static_cast<float>(std::max(look.trail_pieces, 1));
    Knots knots[max_trail_pieces + 1];
    Knot path[max_trail_pieces + 1];
    for_stars(look, sheet, run, [&](const Stars& stars, Mask in_run) HWY_ATTR {
        const Sight now = see(look, sheet, views[0], stars, 1);
        knots[0].store(now);
        Bounds bounds(now);
        for (size_t i = 1; i < views.size(); ++i) {
            const Sight then = see(look, sheet, views[i], stars, 1 - fade_per_piece * static_cast<float>(i));
            knots[i].store(then);
            bounds.include(then);
        }
        alignas(32) uint32_t tints[lanes];
        hn::Store(tint_of(look, stars, now), u32, tints);
        for (unsigned shown = lane_bits(hn::And(in_run, bounds.shows(look, margin))); shown != 0; shown &= shown - 1) {
            const int lane = std::countr_zero(shown);
            if (views.size() == 1) {
                pen.dot(knots[0].at(lane), tints[lane]);
                continue;
            }
            for (size_t i = 0; i < views.size(); ++i) path[i] = knots[i].at(lane);
            pen.trail({path, views.size()}, tints[lane]);
        }
    });
}

}  // namespace

void emit_stars(const Look& look, const Sheet& sheet, std::span<const View> views,
                const CellRun& run, PrimitiveSink& sink) {
    if (look.nib.shape == Shape::pixel && views.size() == 1) {
        emit_points(look, sheet, views[0], run, sink);
    } else {
        emit_shapes(look, sheet, views, run, sink);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(emit_stars);
void emit_stars(const Look& look, const Sheet& sheet, std::span<const View> views,
                const CellRun& run, PrimitiveSink& sink) {
    HWY_DYNAMIC_DISPATCH(emit_stars)(look, sheet, views, run, sink);
}
}  // namespace starwheel
#endif
