#include "effects/wormhole/shader.h"

#include <numbers>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/wormhole/shader.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Shades a span in short passes, a tube at a time.
template <size_t step>
class WormholeSpan {
public:
    using Shader = WormholeShader;

    HWY_INLINE WormholeSpan(const Shader& shader, size_t count)
        : shader_(shader), count_(count), fibers_(*shader.fiber_table) {}

    HWY_INLINE void shade(float x, float y, ShadedSpan& span) {
        smooth_.for_knots(count_, [&](size_t knot, Floats offset) HWY_ATTR {
            fill_knots(knot, hn::Add(offset, splat(x)), splat(y));
        });
        bool is_crowded = false;
        for (size_t i = 0; i < count_; i += lanes) {
            turn_.set(i, smooth_.at(turn, i));
            depth_.set(i, smooth_.at(depth, i));
            contrast_.set(i, clamp_unit(mul_add(smooth_.at(pixels_per_texel, i), 20, -0.2F)));
            is_crowded |=
                !hn::AllFalse(f32, hn::Lt(smooth_.at(pixels_per_texel, i), splat(finest_texel)));
            fibers_.choose_level(i, smooth_.at(pixels_per_fiber_cycle, i));
            gas_.set(i, hn::Zero(f32));
            hue_.set(i, hn::Zero(f32));
            filament_.set(i, hn::Zero(f32));
        }
        for (const Shader::Tube& tube : shader_.tubes) {
            read_clouds(tube);
            if (is_crowded) blur_clouds();
            add_ribs();
            if (tube.has_detail) add_fibers();
            add_gas(tube);
            if (tube.has_detail && shader_.filaments > 0) add_filaments(tube);
        }
        add_colors(span);
    }

private:
    static constexpr float tau = 2 * std::numbers::pi_v<float>;
    // Each turn of a tube has two copies of the clouds. The second starts half a copy deeper, so
    // that they do not face each other.
    static constexpr float texels_per_turn = 2 * CloudTable::side;

    static constexpr float finest_texel = 0.5F;  // In pixels.

    enum Quantity : size_t {
        turn,
        depth,  // Of a tube of the wormhole's own radius.
        pixels_per_texel,
        pixels_per_fiber_cycle,
        farness,  // From 0 at the camera to 1 at the far end.
        lit,
        haze,
        quantities
    };

    // The ring of the tunnel that passes through a pixel.
    struct Ring {
        Floats radius;
        Floats turn;     // Where on it the pixel is.
        Floats spacing;  // Of the rings there, as a share of that in a straight tunnel.
    };

    // By Newton's method. `x` and `y` are from the far end.
    [[nodiscard]] HWY_INLINE Ring ring_through(Floats x, Floats y) const {
        const auto length = [](Floats a, Floats b) HWY_ATTR {
            return hn::Sqrt(at_least(hn::MulAdd(a, a, square(b)), 0.01F));
        };
        const std::complex<float> first = shader_.bend[0];
        const std::complex<float> second = shader_.bend[1];
        const Floats bend_radius = splat(shader_.bend_radius);
        Floats radius = length(x, y);
        Floats from_x = x;
        Floats from_y = y;
        Floats spacing = splat(1);
        for (int round = 0; round < 3; ++round) {
            const Floats per_sum = hn::Div(splat(1), hn::Add(radius, bend_radius));
            const Floats w = hn::Mul(radius, per_sum);
            from_x = hn::NegMulAdd(mul_add(w, second.real(), first.real()), w, x);
            from_y = hn::NegMulAdd(mul_add(w, second.imag(), first.imag()), w, y);
            const Floats distance = length(from_x, from_y);
            const Floats toward =
                hn::MulAdd(from_x, mul_add(w, 2 * second.real(), first.real()),
                           hn::Mul(from_y, mul_add(w, 2 * second.imag(), first.imag())));
            spacing = at_least(hn::MulAdd(hn::Div(toward, distance),
                                          hn::Mul(square(per_sum), bend_radius), splat(1)),
                               0.1F);
            radius = at_least(hn::Add(radius, hn::Div(hn::Sub(distance, radius), spacing)), 0.1F);
        }
        // The turn about the far end never wraps within a row, so the ring's is taken from it.
        const Floats straight = turns_of(x, y);
        const Floats aside = hn::Sub(turns_of(from_x, from_y), straight);
        return {radius, hn::Add(straight, hn::Sub(aside, hn::Round(aside))), spacing};
    }

    HWY_INLINE void fill_knots(size_t knot, Floats x, Floats y) {
        const Shader& s = shader_;
        const Ring ring = ring_through(x, y);
        smooth_.set(turn, knot, ring.turn);
        // Past the far plane, depth grows only as the logarithm of what perspective gives, so that
        // the walls keep their detail right up to the light.
        const Floats distance = hn::Div(splat(s.radius), ring.radius);
        const Floats root = hn::Sqrt(hn::MulAdd(distance, distance, splat(1)));
        smooth_.set(depth, knot,
                    hn::Mul(log2_of(hn::Add(distance, root)), splat(std::numbers::ln2_v<float>)));

        // The depth passed in a radius's length on screen, which crowds what lies along the tubes.
        const Floats slant = hn::Div(distance, hn::Mul(root, ring.spacing));
        const Floats pixels_per_turn = hn::Mul(ring.radius, splat(tau * s.reduction));
        smooth_.set(
            pixels_per_texel, knot,
            hn::Div(pixels_per_turn, mul_add(slant, tau * s.texels_per_depth, texels_per_turn)));
        smooth_.set(pixels_per_fiber_cycle, knot,
                    hn::Div(hn::Mul(pixels_per_turn, splat(0.8F / Shader::fiber_cycles_per_turn)),
                            mul_add(slant, tau * s.turns_per_depth, 1)));

        const Floats farness_here = hn::Div(splat(s.radius), hn::Add(ring.radius, splat(s.radius)));
        smooth_.set(farness, knot, farness_here);
        smooth_.set(lit, knot,
                    hn::Mul(mul_add(square(farness_here), 3.5F, 0.42F), splat(s.brightness)));
        const Floats hot = lorentzian(hn::Mul(ring.radius, splat(2 / s.core_size)));
        smooth_.set(haze, knot, hn::Mul(hn::Mul(hot, hn::Sqrt(hot)), splat(s.core)));
    }

    template <class Reader>
    HWY_INLINE void locate(Reader& reader, size_t i) const {
        reader.locate(*shader_.clouds, i, hn::Mul(round_.get(i), splat(texels_per_turn)),
                      hn::Mul(hn::Add(along_.get(i), round_.get(i)), splat(CloudTable::side)));
    }

    // The first field of cloud is the gas's density. The second makes all that is straight waver.
    HWY_INLINE void read_clouds(const Shader::Tube tube) {
        CloudReader<> fine;
        for (size_t i = 0; i < count_; i += lanes) {
            round_.set(
                i, hn::Add(turn_.get(i), mul_add(depth_.get(i), tube.round_per_depth, tube.round)));
            along_.set(i, mul_add(depth_.get(i), tube.along_per_depth, tube.along));
            locate(fine, i);
        }
        for (size_t i = 0; i < count_; i += lanes) {
            const CloudSample cloud = fine.read(i);
            density_.set(i, cloud.first);
            waver_.set(i, cloud.second);
        }
    }

    // Clouds too fine for the pixels give way to the coarse copy.
    HWY_INLINE void blur_clouds() {
        CloudReader<true> coarse;
        for (size_t i = 0; i < count_; i += lanes) locate(coarse, i);
        for (size_t i = 0; i < count_; i += lanes) {
            const CloudSample cloud = coarse.read(i);
            const Floats detail =
                clamp_unit(mul_add(smooth_.at(pixels_per_texel, i), 2 / finest_texel, -1));
            density_.set(i, lerp(cloud.first, density_.get(i), detail));
            waver_.set(i, lerp(cloud.second, waver_.get(i), detail));
        }
    }

    HWY_INLINE void add_ribs() {
        constexpr float ribs_per_copy = 4;
        const float ribs = 0.33F * shader_.ribs;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats place = hn::MulAdd(waver_.get(i), splat(0.05F),
                                            hn::Mul(along_.get(i), splat(ribs_per_copy)));
            const Floats rib =
                mul_add(square(hn::Sub(fraction(place), splat(0.5F))), 12 * ribs, -ribs);
            density_.set(i, hn::MulAdd(hn::MulAdd(density_.get(i), splat(0.22F), rib),
                                       contrast_.get(i), splat(0.5F)));
        }
    }

    HWY_INLINE void add_fibers() {
        for (size_t i = 0; i < count_; i += lanes)
            fibers_.locate(
                i, hn::MulAdd(waver_.get(i), splat(0.015F),
                              hn::Mul(round_.get(i), splat(Shader::fiber_cycles_per_turn))));
        const float amount = shader_.fibers;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats fiber =
                fibers_.read(i, mul_add(density_.get(i), 0.57F * amount, -0.18F * amount),
                             hn::Mul(waver_.get(i), splat(0.15F * amount)));
            density_.set(i, hn::Add(density_.get(i), fiber));
        }
    }

    // Where the gas is thinnest there is dust, which hides the tubes outside this one.
    HWY_INLINE void add_gas(const Shader::Tube tube) {
        const Floats dust = splat(shader_.dust * tube.weight);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats density = at_least(density_.get(i), 0);
            const Floats gas = hn::Mul(square(square(density)), splat(tube.weight));
            const Floats through =
                hn::NegMulAdd(clamp_unit(mul_add(density, -6, 2.7F)), dust, splat(1));
            gas_.set(i, hn::MulAdd(gas_.get(i), through, gas));
            hue_.set(i, hn::MulAdd(hue_.get(i), through,
                                   hn::Mul(gas, mul_add(density, 0.25F, tube.hue))));
            filament_.set(i, hn::Mul(filament_.get(i), through));
        }
    }

    // One filament runs down each lane of the wall. Most are faint.
    HWY_INLINE void add_filaments(const Shader::Tube tube) {
        constexpr int lane_bits = 6;
        constexpr float lanes_per_turn = 1 << lane_bits;
        constexpr float most_sharpness = 50;  // Half widths of a filament in a lane.
        const Floats amount = splat(2 * tube.weight * shader_.filaments / most_sharpness);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats place = hn::MulAdd(waver_.get(i), splat(0.2F),
                                            hn::Mul(round_.get(i), splat(lanes_per_turn)));
            const Bits lane = hn::BitCast(u32, floor_bits<lane_bits>(place));
            const Floats level = square(hn::Mul(square(unit_field<16, 16>(times(lane, 0x9e3779b9))),
                                                at_least(density_.get(i), 0)));
            // It widens and dims where it would be thinner than a pixel.
            const Floats sharpness =
                hn::Min(hn::Mul(smooth_.at(pixels_per_fiber_cycle, i), splat(0.12F)),
                        splat(most_sharpness));
            const Floats aside = hn::Sub(fraction(place), splat(0.5F));
            const Floats line =
                hn::Mul(lorentzian(hn::Mul(aside, sharpness)), mul_add(square(aside), -4, 1));
            const Floats seen = hn::Mul(at_least(hn::Sub(sharpness, splat(1.5F)), 0), amount);
            filament_.set(i, hn::MulAdd(hn::Mul(line, level), seen, filament_.get(i)));
        }
    }

    HWY_INLINE void add_colors(ShadedSpan& span) {
        SpanValues<int32_t> index;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats own = hn::Div(hue_.get(i), hn::Add(gas_.get(i), splat(0.01F)));
            const Floats share =
                clamp_unit(hn::Add(mul_add(smooth_.at(farness, i), 1.5F, -0.4F), own));
            index.set(i, hn::ConvertTo(i32, hn::Mul(share, splat(Shader::ramp_length - 1))));
        }
        const ShaderRgb filament_color = shader_.filament_color;
        const ShaderRgb core_color = shader_.core_color;
        const Floats opacity = splat(shader_.opacity);
        float* const planes[] = {span.red, span.green, span.blue};
        for (size_t i = 0; i < count_; i += lanes) {
            const Entries color = look_up(shader_.ramp.data(), index.values + i);
            const Floats level = smooth_.at(lit, i);
            // A faint filament has the colour of the gas, and a bright one its own.
            const Floats lines = filament_.get(i);
            const Floats gas = hn::Mul(hn::Mul(hn::Add(gas_.get(i), lines), level), opacity);
            const Floats filament =
                hn::Mul(hn::Mul(lines, level), hn::Min(hn::Mul(lines, splat(0.15F)), splat(1)));
            const Floats core = hn::Mul(smooth_.at(haze, i), mul_add(gas_.get(i), 1.5F, 0.6F));
            for (size_t c = 0; c < 3; ++c) {
                Floats light = hn::Mul(hn::ConvertTo(f32, color.word[c]), gas);
                light = hn::MulAdd(filament, splat(filament_color[c]), light);
                light = hn::MulAdd(core, splat(core_color[c]), light);
                hn::Store(light, f32, planes[c] + i);
            }
            hn::Store(hn::Zero(f32), f32, span.coverage + i);
        }
    }

    const Shader& shader_;
    size_t count_;
    SmoothSpan<quantities, step> smooth_;
    FiberReader fibers_;
    SpanValues<float> turn_;
    SpanValues<float> depth_;
    SpanValues<float> contrast_;  // Falls to 0 where even the coarse clouds are too fine.
    // Of the tube in hand.
    SpanValues<float> round_;
    SpanValues<float> along_;
    SpanValues<float> density_;
    SpanValues<float> waver_;
    // Of the tubes so far.
    SpanValues<float> gas_;
    SpanValues<float> hue_;  // Weighted by the gas.
    SpanValues<float> filament_;
};

}  // namespace

void shade_wormhole(const WormholeShader& shader, int left, int y, int count, ShadedSpan& span) {
    const float dx = static_cast<float>(left) + 0.5F - shader.far_end.real();
    const float dy = static_cast<float>(y) + 0.5F - shader.far_end.imag();
    const size_t padded = in_whole_vectors(count);
    with_knot_step(dx, dy, count, [&](auto step) HWY_ATTR {
        WormholeSpan<step()>(shader, padded).shade(dx, dy, span);
    });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {

HWY_EXPORT(shade_wormhole);
bool WormholeShader::shade(int left, int y, int count, ShadedSpan& span) const {
    HWY_DYNAMIC_DISPATCH(shade_wormhole)(*this, left, y, count, span);
    return true;
}

}  // namespace starwheel
#endif
