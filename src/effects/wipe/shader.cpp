#include "effects/wipe/shader.h"

#include <cmath>
#include <numbers>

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
class WipeSpan {
public:
    HWY_INLINE WipeSpan(const WipeShader& shader, size_t count)
        : shader_(shader), count_(count), fibers_(*shader.fibers) {}

    HWY_INLINE void shade(float x, float y, ShadedSpan& span) {
        locate(x, y);
        read_noise();
        find_edges(span);
        add_glow(span);
    }

private:
    HWY_INLINE void locate(float x, float y) {
        const WipeShader& s = shader_;
        // Winding crowds the fibres together.
        const float slant = std::hypot(
            1.0F, 2 * std::numbers::pi_v<float> / std::numbers::ln2_v<float> * s.turns_per_level);
        const float cycles_per_radius =
            WipeShader::fiber_cycles_per_turn * slant / (2 * std::numbers::pi_v<float>);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats across = hn::Iota(f32, x + static_cast<float>(i));
            const Floats radius =
                hn::Sqrt(at_least(hn::MulAdd(across, across, splat(y * y)), 0.25F));
            const Floats level = log2_of(radius);
            const Floats from_side = hn::Sub(level, splat(s.side_level));
            level_.set(i, level);
            along_.set(i, hn::Sub(from_side, splat(s.flow)));
            round_.set(i, hn::Add(turns_of(across, splat(y)),
                                  mul_add(from_side, s.turns_per_level, -s.turn)));
            softness_.set(i, hn::Add(hn::Div(splat(2), radius), splat(s.softness)));
            fibers_.choose_level(i, hn::Mul(radius, splat(1 / cycles_per_radius)));
        }
    }

    // Clouds and fibres, both drawn out along the spiral.
    HWY_INLINE void read_noise() {
        constexpr float cloud_copies_per_turn = 2;
        constexpr float cloud_copies_per_level = 0.28F;
        const WipeShader& s = shader_;
        CloudReader<> clouds(*s.clouds);
        for (size_t i = 0; i < count_; i += lanes)
            clouds.locate(i,
                          hn::Mul(round_.get(i), splat(cloud_copies_per_turn * CloudTable::side)),
                          hn::Mul(along_.get(i), splat(cloud_copies_per_level * CloudTable::side)));
        for (size_t i = 0; i < count_; i += lanes) {
            const CloudSample cloud = clouds.read(i);
            cloud_.set(i, cloud.first);
            waver_.set(i, cloud.second);
            fibers_.locate(
                i, hn::MulAdd(cloud.second, splat(0.012F),
                              hn::Mul(round_.get(i), splat(WipeShader::fiber_cycles_per_turn))));
        }
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats phase =
                hn::MulAdd(cloud_.get(i), splat(0.1F), hn::Mul(along_.get(i), splat(0.45F)));
            fiber_.set(i, fibers_.read(i, sine_of_turns(hn::Add(phase, splat(0.25F))),
                                       sine_of_turns(phase)));
        }
    }

    HWY_INLINE void find_edges(ShadedSpan& span) {
        const WipeShader& s = shader_;
        const Floats most = splat(WipeShader::most_noise);
        for (size_t i = 0; i < count_; i += lanes) {
            // A sine that is bent a little, so that an arm leans forward.
            const Floats place = hn::Mul(round_.get(i), splat(s.arms));
            const Floats arm =
                sine_of_turns(hn::MulAdd(sine_of_turns(place), splat(-0.05F), place));
            const Floats noise = hn::Clamp(
                hn::MulAdd(fiber_.get(i), splat(0.7F), hn::Mul(cloud_.get(i), splat(0.55F))),
                hn::Neg(most), most);
            const Floats level = hn::MulAdd(arm, splat(s.arm_length),
                                            hn::MulAdd(noise, splat(s.roughness), level_.get(i)));
            const Floats inside =
                hn::Min(hn::Sub(splat(s.outer_level), level), hn::Sub(level, splat(s.inner_level)));
            const Floats share = clamp_unit(hn::Div(inside, softness_.get(i)));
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
    SpanValues<float> level_;  // Of the plain distance.
    SpanValues<float> along_;  // Along the spiral, in levels.
    SpanValues<float> round_;  // Across it, in turns.
    SpanValues<float> softness_;
    SpanValues<float> cloud_;
    SpanValues<float> waver_;
    SpanValues<float> fiber_;
    SpanValues<float> inside_;  // Levels from the nearer edge.
    SpanValues<float> kept_;
};

}  // namespace

void shade_wipe(const WipeShader& shader, float x, float y, int count, ShadedSpan& span) {
    WipeSpan(shader, in_whole_vectors(count)).shade(x, y, span);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {

HWY_EXPORT(shade_wipe);
bool WipeShader::shade(int left, int y, int count, ShadedSpan& span) const {
    const float dx = static_cast<float>(left) + 0.5F - center.real();
    const float dy = static_cast<float>(y) + 0.5F - center.imag();
    const float end = dx + static_cast<float>(count);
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
