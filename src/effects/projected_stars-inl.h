// The last step of every star effect: a batch of stars on screen becomes primitives.
#if defined(STARWHEEL_EFFECTS_PROJECTED_STARS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_PROJECTED_STARS_INL_H
#undef STARWHEEL_EFFECTS_PROJECTED_STARS_INL_H
#else
#define STARWHEEL_EFFECTS_PROJECTED_STARS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#include "effects/cycle_phases.h"
#include "effects/exact_math-inl.h"
#include "effects/star_emitter.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// A batch of stars on screen at one moment.
struct ProjectedStars {
    Column<float> x;
    Column<float> y;
    Column<float> radius;
    Column<float> level;
    Column<float> blur;      // Set only if some stars are out of focus.
    Column<float> presence;  // The square root of its fading in and out.

    [[nodiscard]] TrailVertex vertex(size_t i, bool has_blur) const {
        return {x.values[i], y.values[i], radius.values[i], level.values[i],
                has_blur ? blur.values[i] : 0};
    }
};

// What a batch has at all moments.
struct StarAttributes {
    size_t count;
    Column<uint32_t> tint;
    Column<float> depth;    // Sprites are drawn in its order.
    Column<float> rank;     // Set only if it is used. See `StarLook`.
    Column<uint32_t> seed;  // Likewise.
};

// One of the four cycles, chosen by the lowest two bits.
HWY_INLINE Floats pick_phase(Bits bits, const CyclePhases& phases) {
    const auto pick = [&](uint32_t bit, Floats yes, Floats no) HWY_ATTR {
        return hn::IfThenElse(hn::RebindMask(f32, hn::TestBit(bits, hn::Set(u32, bit))), yes, no);
    };
    return pick(1, pick(2, splat(phases[0]), splat(phases[1])),
                pick(2, splat(phases[2]), splat(phases[3])));
}

// How far stars have wandered along one axis, from -1 to 1: a slow swing and a quicker, smaller
// one.
HWY_INLINE Floats wander_of(Bits random, uint32_t axis, const CyclePhases& phases) {
    const Bits bits = mix(hn::Add(random, hn::Set(u32, 0x68e31da4 * (axis + 1))));
    const Floats slow = hn::Add(pick_phase(bits, phases), unit_field<4, 9>(bits));
    const Floats quick = hn::Add(hn::Mul(pick_phase(hn::ShiftRight<2>(bits), phases), splat(2)),
                                 unit_field<13, 9>(bits));
    return hn::Add(hn::Mul(sine_of_turns(slow), scaled(unit_field<22, 9>(bits), 0.45F, 0.35F)),
                   hn::Mul(sine_of_turns(quick), splat(0.2F)));
}

HWY_INLINE uint64_t first_bits(size_t count) {
    return count >= batch_size ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// A bit for each star of the batch that is lit, and whose path comes near enough to the picture.
HWY_INLINE uint64_t stars_that_show(StarBounds bounds, std::span<const ProjectedStars> path,
                                    size_t count) {
    uint64_t shown = 0;
    for (size_t i = 0; i < count; i += lanes) {
        Floats left = path[0].x.get(i);
        Floats top = path[0].y.get(i);
        Floats level = path[0].level.get(i);
        Floats right = left;
        Floats bottom = top;
        for (const ProjectedStars& then : path.subspan(1)) {
            left = hn::Min(left, then.x.get(i));
            right = hn::Max(right, then.x.get(i));
            top = hn::Min(top, then.y.get(i));
            bottom = hn::Max(bottom, then.y.get(i));
            level = hn::Max(level, then.level.get(i));
        }
        const Mask across = hn::And(hn::Ge(right, splat(-bounds.margin)),
                                    hn::Lt(left, splat(bounds.width + bounds.margin)));
        const Mask down = hn::And(hn::Ge(bottom, splat(-bounds.margin)),
                                  hn::Lt(top, splat(bounds.height + bounds.margin)));
        uint8_t bits[8] = {};
        hn::StoreMaskBits(f32, hn::And(hn::And(across, down), hn::Ge(level, splat(1))), bits);
        shown |= (uint64_t{bits[0]} | uint64_t{bits[1]} << 8) << i;
    }
    return shown & first_bits(count);
}

// Draws batches. `flush` hands over the last of them.
class BatchEmitter {
public:
    HWY_INLINE BatchEmitter(const EmitterParams& shape_params, StarBounds bounds, float opacity,
                            PrimitiveSink& sink)
        : params_(shape_params),
          bounds_(bounds),
          opacity_(opacity),
          sink_(sink),
          emitter_(shape_params, sink, bounds) {}

    // `path` has the present first, then one more for each piece of the trail.
    HWY_INLINE void draw(std::span<const ProjectedStars> path, const StarAttributes& attributes) {
        if (params_.shape == Shape::pixel && path.size() == 1)
            return draw_points(path[0], attributes);
        const bool uses_rank = params_.uses_rank();
        const bool has_blur = params_.widest_blur > 0;
        for (uint64_t shown = stars_that_show(bounds_, path, attributes.count); shown != 0;
             shown &= shown - 1) {
            const auto i = static_cast<size_t>(std::countr_zero(shown));
            const StarLook look{attributes.tint.values[i],
                                uses_rank ? attributes.rank.values[i] : 0,
                                params_.has_seeds ? attributes.seed.values[i] : 0};
            if (is_textured(params_.shape)) {
                const float presence = path[0].presence.values[i];
                emitter_.sprite(path[0].vertex(i, has_blur), opacity_ * presence * presence,
                                attributes.depth.values[i], look);
            } else if (is_particle(params_.shape)) {
                emitter_.particle(path[0].vertex(i, has_blur), look);
            } else if (path.size() == 1) {
                emitter_.dot(path[0].vertex(i, has_blur), look);
            } else {
                for (size_t j = 0; j < path.size(); ++j) vertices_[j] = path[j].vertex(i, has_blur);
                emitter_.trail({vertices_, path.size()}, look);
            }
        }
    }

    HWY_INLINE void flush() { emitter_.flush(); }

private:
    HWY_INLINE void draw_points(const ProjectedStars& now, const StarAttributes& attributes) {
        const Floats per_block = splat(1 / static_cast<float>(params_.block));
        size_t count = attributes.count;
        const uint64_t shown =
            stars_that_show({bounds_.width, bounds_.height, 0}, {&now, 1}, count);
        Point points[batch_size];
        for (size_t i = 0; i < count; i += lanes) {
            const Bits place =
                hn::Or(truncated(hn::Mul(now.x.get(i), per_block)),
                       hn::ShiftLeft<16>(truncated(hn::Mul(now.y.get(i), per_block))));
            const Bits ink =
                hn::Or(truncated(now.level.get(i)), hn::ShiftLeft<16>(attributes.tint.get(i)));
            hn::StoreInterleaved2(place, ink, u32, reinterpret_cast<uint32_t*>(points + i));
        }
        // Few are hidden and order is free, so each gap takes the last point.
        for (uint64_t hidden = ~shown & first_bits(count); hidden != 0;
             hidden ^= std::bit_floor(hidden)) {
            points[std::countr_zero(std::bit_floor(hidden))] = points[--count];
        }
        sink_.add(params_.sharp_brush, std::span(points, count));
    }

    EmitterParams params_;
    StarBounds bounds_;
    float opacity_;
    PrimitiveSink& sink_;
    StarEmitter emitter_;
    TrailVertex vertices_[max_trail_pieces + 1];
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
