#include "effects/wipe/shader.h"

#include <algorithm>
#include <cmath>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/wipe/shader.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Shades a span that an edge may cross, in short passes.
template <size_t step>
class WipeSpan {
public:
    HWY_INLINE WipeSpan(const WipeShader& shader, size_t count)
        : shader_(shader), count_(count), fibers_(*shader.fibers) {}

    HWY_INLINE void shade(float x, float y, ShadedSpan& span) {
        smooth_.for_knots(count_, [&](size_t knot, Floats offset) HWY_ATTR {
            fill_knots(knot, hn::Add(offset, splat(x)), splat(y));
        });
        read_noise();
        find_edges(span);
        add_glow(span);
    }

private:
    enum Quantity : size_t {
        plain_level,  // With the arms, but without the noise.
        along,        // Along the spiral, in levels.
        round,        // Across it, in turns.
        sharpness,    // The inverse of the levels over which an edge fades.
        pixels_per_fiber_cycle,
        quantities
    };

    HWY_INLINE void fill_knots(size_t knot, Floats x, Floats y) {
        const WipeShader& s = shader_;
        const Floats radius = hn::Sqrt(at_least(hn::MulAdd(x, x, square(y)), 0.25F));
        const Floats level = log2_of(radius);
        const Floats from_side = hn::Sub(level, splat(s.side_level));
        const Floats turns =
            hn::Add(turns_of(x, y), mul_add(from_side, s.turns_per_level, -s.turn));
        // A sine that is bent a little, so that an arm leans forward.
        const Floats place = hn::Mul(turns, splat(s.arms));
        const Floats arm = sine_of_turns(hn::MulAdd(sine_of_turns(place), splat(-0.05F), place));
        smooth_.set(plain_level, knot, hn::MulAdd(arm, splat(s.arm_length), level));
        smooth_.set(along, knot, hn::Sub(from_side, splat(s.flow)));
        smooth_.set(round, knot, turns);
        smooth_.set(sharpness, knot, hn::Div(radius, mul_add(radius, s.softness, 2)));
        smooth_.set(pixels_per_fiber_cycle, knot, hn::Mul(radius, splat(s.fiber_cycle_per_radius)));
    }

    // Clouds and fibres, both drawn out along the spiral.
    HWY_INLINE void read_noise() {
        constexpr float cloud_copies_per_turn = 2;
        constexpr float cloud_copies_per_level = 0.28F;
        const WipeShader& s = shader_;
        CloudReader<> clouds;
        for (size_t i = 0; i < count_; i += lanes)
            clouds.locate(
                *s.clouds, i,
                hn::Mul(smooth_.at(round, i), splat(cloud_copies_per_turn * CloudTable::side)),
                hn::Mul(smooth_.at(along, i), splat(cloud_copies_per_level * CloudTable::side)));
        for (size_t i = 0; i < count_; i += lanes)
            fibers_.choose_level(i, smooth_.at(pixels_per_fiber_cycle, i));
        for (size_t i = 0; i < count_; i += lanes) {
            const CloudSample cloud = clouds.read(i);
            cloud_.set(i, cloud.first);
            waver_.set(i, cloud.second);
            fibers_.locate(i, hn::MulAdd(cloud.second, splat(0.012F),
                                         hn::Mul(smooth_.at(round, i),
                                                 splat(WipeShader::fiber_cycles_per_turn))));
        }
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats phase =
                hn::MulAdd(cloud_.get(i), splat(0.1F), hn::Mul(smooth_.at(along, i), splat(0.45F)));
            fiber_.set(i, fibers_.read(i, sine_of_turns(hn::Add(phase, splat(0.25F))),
                                       sine_of_turns(phase)));
        }
    }

    HWY_INLINE void find_edges(ShadedSpan& span) {
        const WipeShader& s = shader_;
        const Floats most = splat(WipeShader::most_noise);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats noise = hn::Clamp(
                hn::MulAdd(fiber_.get(i), splat(0.7F), hn::Mul(cloud_.get(i), splat(0.55F))),
                hn::Neg(most), most);
            const Floats level = hn::MulAdd(noise, splat(s.roughness), smooth_.at(plain_level, i));
            const Floats inside =
                hn::Min(hn::Sub(splat(s.outer_level), level), hn::Sub(level, splat(s.inner_level)));
            const Floats share = clamp_unit(hn::Mul(inside, smooth_.at(sharpness, i)));
            const Floats kept = hn::Mul(square(share), mul_add(share, -2, 3));
            inside_.set(i, at_least(inside, 0));
            kept_.set(i, kept);
            hn::Store(mul_add(kept, -s.opacity * opaque, s.opacity * opaque), f32,
                      span.coverage + i);
        }
    }

    // Flames, which are hottest at the edge and where the fibres are thick.
    HWY_INLINE void add_glow(ShadedSpan& span) {
        const WipeShader& s = shader_;
        SpanValues<int32_t> index;
        SpanValues<float> light;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats behind = clamp_unit(hn::Mul(inside_.get(i), splat(1 / s.glow_size)));
            const Floats left = square(hn::Sub(splat(1), behind));
            const Floats stops =
                hn::MulAdd(fiber_.get(i), splat(2), hn::Mul(waver_.get(i), splat(0.8F)));
            const Floats flame = exp2_of(hn::Clamp(stops, splat(-8), splat(3)));
            const Floats line = lorentzian(hn::Mul(behind, splat(5)));
            light.set(i, hn::Mul(hn::Mul(hn::Mul(left, kept_.get(i)), flame),
                                 hn::Mul(mul_add(line, 2, 0.6F), splat(s.glow * s.opacity))));
            const Floats share =
                clamp_unit(hn::NegMulAdd(stops, splat(0.12F), hn::Mul(behind, splat(2))));
            index.set(i, hn::ConvertTo(i32, hn::Mul(share, splat(WipeShader::ramp_length - 1))));
        }
        float* const planes[] = {span.red, span.green, span.blue};
        for (size_t i = 0; i < count_; i += lanes) {
            const Entries color = look_up(s.ramp.data(), index.values + i);
            for (size_t c = 0; c < 3; ++c)
                hn::Store(hn::Mul(hn::ConvertTo(f32, color.word[c]), light.get(i)), f32,
                          planes[c] + i);
        }
    }

    const WipeShader& shader_;
    size_t count_;
    FiberReader fibers_;
    SmoothSpan<quantities, step> smooth_;
    SpanValues<float> cloud_;
    SpanValues<float> waver_;
    SpanValues<float> fiber_;
    SpanValues<float> inside_;  // Levels from the nearer edge.
    SpanValues<float> kept_;
};

}  // namespace

void shade_wipe(const WipeShader& shader, float x, float y, int count, ShadedSpan& span) {
    with_knot_step(x, y, count, [&](auto step) HWY_ATTR {
        WipeSpan<step()>(shader, in_whole_vectors(count)).shade(x, y, span);
    });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {

HWY_EXPORT(shade_wipe);
bool WipeShader::shade(int left, int y, int count, ShadedSpan& span) const {
    const float dx = static_cast<float>(left) + 0.5F - center.real();
    const float dy = static_cast<float>(y) + 0.5F - center.imag();
    // The last knot may lie this far past the span.
    constexpr int longest_step = 16;
    const float end = dx + static_cast<float>(count + longest_step);
    const float nearest = std::max(std::hypot(std::max({dx, -end, 0.0F}), dy), 0.5F);
    const float farthest = std::max(std::hypot(std::max(-dx, end), dy), 0.5F);
    const float lowest = std::log2(nearest) - most_bulge();
    const float highest = std::log2(farthest) + most_bulge();
    const float edge = std::max(glow_size, softness + 2 / nearest);
    if (lowest >= inner_level + edge && highest <= outer_level - edge) return false;
    if (lowest < outer_level && highest > inner_level) {
        HWY_DYNAMIC_DISPATCH(shade_wipe)(*this, dx, dy, count, span);
        return true;
    }
    for (float* const plane : {span.red, span.green, span.blue}) std::fill_n(plane, count, 0.0F);
    std::fill_n(span.coverage, count, opacity * opaque);
    return true;
}

}  // namespace starwheel
#endif
