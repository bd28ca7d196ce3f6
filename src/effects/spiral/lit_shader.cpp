#include "effects/spiral/lit_shader.h"

#include <numbers>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/spiral/lit_shader.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/shading-inl.h"
#include "effects/spiral/phase-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Shades a span in short passes. Each band is up to three folds. A fold starts at its lip, which
// lies over the fold before it, and curves down under the lip of the next.
template <size_t step>
class LitSpan {
public:
    using Shader = LitSpiralShader;

    HWY_INLINE LitSpan(const Shader& shader, size_t count) : shader_(shader), count_(count) {}

    HWY_INLINE void shade(float x, float y, ShadedSpan& span) {
        if (shader_.smoke > 0) locate_smoke(x, y);
        smooth_.for_knots(count_, [&](size_t knot, Floats offset)
                                      HWY_ATTR { fill_knots(knot, hn::Add(offset, splat(x)), y); });
        has_folds() ? find_folds() : lay_flat();
        read_fibers();
        has_folds() ? light_folds() : light_flat();
        shader_.rim > 0 ? light_rims() : clear(rim_);
        if (shader_.sparks > 0) add_sparks();
        if (shader_.smoke > 0) add_smoke();
        if (shader_.glitter > 0) add_glitter();
        add_colors(span);
    }

private:
    enum Quantity : size_t {
        phase,
        pixels_per_cycle,
        second_lip,
        third_lip,
        fiber_cosine,
        fiber_sine,
        key_slope,   // The slope of a fold that mirrors the light from outside,
        key_level,   // and how brightly.
        core_slope,  // The same for the light at the centre.
        core_level,
        contrast,  // Falls to 0 where folds are too fine for the pixels.
        ambient,
        haze,
        rim_level,
        spark_phase,
        flake_row,
        pixels_per_flake_row,
        smoke_cosine,
        smoke_sine,
        quantities
    };

    [[nodiscard]] HWY_INLINE Floats at(Quantity quantity, size_t i) const {
        return smooth_.at(quantity, i);
    }

    // A vector of knots.
    struct Knots {
        size_t first;
        Floats x;
        float y;
        Floats radius;
        Floats turn;
        Floats octaves;  // Of the radius.
        // The phase's slope, in cycles for each radius travelled.
        Floats outward;
        float round;
        Floats steepness;
    };

    HWY_INLINE void set(Quantity quantity, const Knots& knots, Floats value) {
        smooth_.set(quantity, knots.first, value);
    }

    [[nodiscard]] HWY_INLINE Floats wave_turns(Shader::WaveUse use, const Knots& knots) const {
        return wave_turns(shader_.waves[use], knots);
    }

    [[nodiscard]] static HWY_INLINE Floats wave_turns(const Shader::Wave& wave,
                                                      const Knots& knots) {
        return hn::MulAdd(knots.turn, splat(wave.per_turn),
                          mul_add(knots.octaves, wave.per_octave, wave.phase));
    }

    [[nodiscard]] HWY_INLINE Floats wave(Shader::WaveUse use, const Knots& knots) const {
        return sine_of_turns(wave_turns(use, knots));
    }

    HWY_INLINE void fill_knots(size_t first, Floats x, float y) {
        const Shader& s = shader_;
        const Floats pixels_squared = at_least(hn::MulAdd(x, x, splat(y * y)), 0.01F);
        const Floats squared = hn::Mul(pixels_squared, splat(1 / (s.reference * s.reference)));
        const Floats radial = outward(s.law, squared);
        const Floats out = hn::Mul(outward_slope(s.law, radial), splat(s.twist));
        const float round = s.arms / (2 * std::numbers::pi_v<float>);
        const Knots knots{first,
                          x,
                          y,
                          hn::Sqrt(pixels_squared),
                          turns_of(x, splat(y)),
                          hn::Mul(log2_of(squared), splat(0.5F)),
                          out,
                          round,
                          hn::Sqrt(hn::MulAdd(out, out, splat(round * round + 1e-6F)))};

        const Floats ripples = hn::MulAdd(wave(Shader::short_ripple, knots), splat(0.4F),
                                          wave(Shader::long_ripple, knots));
        const Floats warp = hn::MulAdd(wave(Shader::bend_wave, knots), splat(0.35F * s.bend),
                                       hn::Mul(ripples, splat(0.13F * s.ripple)));
        const Floats plain =
            hn::MulAdd(knots.turn, splat(s.arms), mul_add(radial, s.twist, -s.cycles));
        set(phase, knots, hn::MulAdd(warp, hn::Min(knots.steepness, splat(4)), plain));
        // Where the waves crowd the bands together, they are about this much narrower.
        const float crowding = 1 + 0.4F * (s.bend + s.ripple);
        const Floats width =
            hn::Div(hn::Mul(knots.radius, splat(s.reduction / crowding)), knots.steepness);
        set(pixels_per_cycle, knots, width);
        const Floats resolved =
            clamp_unit(mul_add(width, 0.2F / static_cast<float>(s.folds), -0.4F));
        set(contrast, knots, resolved);

        const Floats patch = wave(Shader::patches, knots);
        const auto set_angle = [&](Quantity cosine, Quantity sine, Floats turns) HWY_ATTR {
            set(cosine, knots, sine_of_turns(hn::Add(turns, splat(0.25F))));
            set(sine, knots, sine_of_turns(turns));
        };
        set_angle(fiber_cosine, fiber_sine,
                  hn::MulAdd(patch, splat(0.15F), wave_turns(Shader::fiber_wave, knots)));
        if (s.smoke > 0) set_angle(smoke_cosine, smoke_sine, wave_turns(Shader::bend_wave, knots));
        set(spark_phase, knots,
            hn::MulAdd(ripples, splat(0.06F), wave_turns(Shader::spark_wave, knots)));
        set(flake_row, knots, wave_turns(s.flake_rows, knots));
        set(pixels_per_flake_row, knots,
            hn::Mul(knots.radius,
                    splat(2 * std::numbers::pi_v<float> * s.reduction / s.flake_rows_per_turn)));
        fill_light(knots, patch, resolved);
    }

    HWY_INLINE void fill_light(const Knots& knots, Floats patch, Floats resolved) {
        const Shader& s = shader_;
        const Floats squared = square(knots.radius);
        const Floats outside_hole =
            square(hn::Div(squared, hn::Add(squared, splat(s.hole * s.hole))));
        const Floats lit = hn::Mul(
            outside_hole, lorentzian(hn::Mul(knots.radius, splat(3 * s.falloff / s.reference))));
        set(ambient, knots, lit);

        // The core has a hot middle and a wide glow, which is thinner among folds.
        const Floats hot = lorentzian(hn::Mul(knots.radius, splat(3 / s.core_size)));
        const Floats near_core = lorentzian(hn::Mul(knots.radius, splat(0.15F / s.core_size)));
        const Floats glow = hn::MulAdd(
            hot, hn::Sqrt(hot), hn::Mul(square(near_core), splat(0.003F - 0.002F * s.relief)));
        set(haze, knots, hn::Mul(hn::Mul(glow, outside_hole), splat(s.core)));

        const Floats lean = wave(Shader::tilt_along, knots);
        const Floats arc = square(mul_add(hn::Add(lean, patch), 0.22F, 0.56F));
        set(rim_level, knots,
            hn::Mul(hn::Mul(arc, lit), hn::Mul(resolved, mul_add(near_core, 3, 1))));
        if (!has_folds()) return;

        // A lip that passes the next one slides out of sight beneath it, as one at 2 always is.
        const float wander = std::min(0.4F + s.ripple, 1.0F);
        const Floats second =
            square(mul_add(wave(Shader::second_fold, knots), 0.5F * wander, 0.5F));
        const Floats third = mul_add(wave(Shader::third_fold, knots), 0.32F * wander, 0.72F);
        set(second_lip, knots, s.folds > 2 ? mul_add(second, 0.62F, 0.17F) : splat(2));
        set(third_lip, knots, s.folds > 1 ? third : splat(2));

        // How much of the outside light comes from across the bands, and how much from along them.
        const Floats per_length = hn::Div(splat(1), hn::Mul(knots.radius, knots.steepness));
        const Floats from_out =
            hn::Mul(mul_add(knots.x, s.light_x, knots.y * s.light_y), per_length);
        const Floats from_round =
            hn::Mul(mul_add(knots.x, s.light_y, -knots.y * s.light_x), per_length);
        const Floats from_across =
            hn::MulAdd(from_out, knots.outward, hn::Mul(from_round, splat(knots.round)));
        const Floats from_along =
            hn::MulSub(from_round, knots.outward, hn::Mul(from_out, splat(knots.round)));

        // As on satin, a highlight lies where the threads are square to the light.
        const Floats tilt = wave(Shader::tilt_across, knots);
        const Floats key =
            lorentzian(hn::MulAdd(lean, splat(1.1F), hn::Mul(from_along, splat(1.8F))));
        set(key_slope, knots, hn::MulAdd(from_across, splat(-0.3F), mul_add(tilt, 0.22F, 0.3F)));
        // Highlights meet in a point, where they would be finer than the pixels.
        const Floats spread = lerp(splat(0.25F), square(key),
                                   clamp_unit(hn::Mul(knots.radius, splat(s.reduction / 24))));
        set(key_level, knots, hn::Mul(hn::Mul(spread, lit), splat(s.sheen)));
        const Floats facing = square(mul_add(hn::Sub(patch, tilt), 0.2F, 0.6F));
        set(core_slope, knots, hn::MulAdd(lean, splat(0.15F), mul_add(patch, 0.1F, 0.85F)));
        set(core_level, knots,
            hn::Mul(hn::Mul(hn::Mul(near_core, outside_hole), facing),
                    splat(4 * s.sheen * s.core / (s.core + 10))));
    }

    [[nodiscard]] bool has_folds() const {
        return shader_.relief > 0 || shader_.sheen > 0 || shader_.rim > 0;
    }

    HWY_INLINE void clear(SpanValues<float>& values) const {
        for (size_t i = 0; i < count_; i += lanes) values.set(i, hn::Zero(f32));
    }

    HWY_INLINE void lay_flat() {
        for (size_t i = 0; i < count_; i += lanes) across_.set(i, at(phase, i));
    }

    HWY_INLINE void find_folds() {
        // Until the shadows are deep, a step in colour at a lip would show as a jagged edge.
        const Floats apart = square(square(splat(shader_.relief)));
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats whole = at(phase, i);
            const Floats place = fraction(whole);
            const Floats third = at(third_lip, i);
            const Floats second = hn::Min(at(second_lip, i), third);
            const Mask on_third = hn::Ge(place, third);
            const Mask past_second = hn::Ge(place, second);
            const Floats lip =
                hn::IfThenElse(on_third, third, hn::IfThenElseZero(past_second, second));
            const Floats next = hn::Min(
                hn::IfThenElse(on_third, splat(1), hn::IfThenElse(past_second, third, second)),
                splat(1));
            lip_.set(i, lip);
            past_lip_.set(i, hn::Sub(place, lip));
            before_next_.set(i, hn::Sub(next, place));
            // Colours and fibres move with their fold's lip.
            const Floats home = hn::IfThenElse(on_third, splat(0.66F),
                                               hn::IfThenElseZero(past_second, splat(0.33F)));
            across_.set(i, hn::MulAdd(hn::Sub(home, lip), hn::Mul(apart, at(contrast, i)), whole));
        }
    }

    HWY_INLINE void read_fibers() {
        if (shader_.fiber_table == nullptr) return clear(fiber_);
        FiberReader reader(*shader_.fiber_table);
        for (size_t i = 0; i < count_; i += lanes) {
            reader.choose_level(i, at(pixels_per_cycle, i));
            reader.locate(i, across_.get(i));
        }
        const Floats amount = splat(0.5F * shader_.fibers);
        for (size_t i = 0; i < count_; i += lanes)
            fiber_.set(i, hn::Mul(reader.read(i, at(fiber_cosine, i), at(fiber_sine, i)), amount));
    }

    // What fibres multiply the light by. They multiply a highlight by its square.
    [[nodiscard]] HWY_INLINE Floats fiber_gain(size_t i) const {
        return square(at_least(mul_add(fiber_.get(i), 0.5F, 1), 0.2F));
    }

    HWY_INLINE void light_flat() {
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats gain = fiber_gain(i);
            body_.set(i, hn::Mul(at(ambient, i), gain));
            core_.set(i, hn::Mul(at(haze, i), square(gain)));
            sheen_.set(i, hn::Zero(f32));
        }
    }

    // How much of each light a fold's curve mirrors, from 0 to 1.
    HWY_INLINE void find_highlights() {
        constexpr float most_gloss = 9;
        const float crest = 1.2F / static_cast<float>(shader_.folds);  // In cycles past the lip.
        for (size_t i = 0; i < count_; i += lanes) {
            // It is 1 at the lip and 0 at the crest. Each fold and each fibre tilts a little more.
            const Floats past = past_lip_.get(i);
            const Floats curve = hn::Div(hn::Sub(splat(crest), past), hn::Add(splat(crest), past));
            slope_.set(i, hn::MulAdd(fiber_.get(i), splat(0.15F),
                                     hn::MulAdd(hn::Mul(lip_.get(i), at(fiber_sine, i)),
                                                splat(0.25F), curve)));
        }
        for (size_t i = 0; i < count_; i += lanes) {
            // Highlights widen and dim where they would be thinner than a pixel.
            const Floats gloss = hn::Mul(
                hn::Min(hn::Mul(at(pixels_per_cycle, i), splat(0.22F * crest)), splat(most_gloss)),
                at(contrast, i));
            highlight_height_.set(i, mul_add(gloss, 0.8F / most_gloss, 0.2F));
            key_highlight_.set(
                i, lorentzian(hn::Mul(hn::Sub(slope_.get(i), at(key_slope, i)), gloss)));
            core_highlight_.set(
                i, lorentzian(hn::Mul(hn::Sub(slope_.get(i), at(core_slope, i)), gloss)));
        }
    }

    HWY_INLINE void find_shadows() {
        const Floats per_shadow = splat(0.9F * static_cast<float>(shader_.folds));
        for (size_t i = 0; i < count_; i += lanes) {
            // Light falls to nothing on both sides of a lip, so that it has no jagged edge.
            const Floats gap = hn::Min(hn::Mul(before_next_.get(i), per_shadow), splat(1));
            const Floats edge = hn::Min(
                hn::Mul(hn::Mul(past_lip_.get(i), at(pixels_per_cycle, i)), splat(0.5F)), splat(1));
            const Floats unshaded = hn::Mul(square(hn::Mul(gap, edge)), mul_add(gap, -2, 3));
            const Floats blurred = square(hn::Sub(splat(1), at(contrast, i)));
            unshaded_.set(i, hn::Mul(lerp(unshaded, splat(0.3F), blurred), square(fiber_gain(i))));
        }
    }

    HWY_INLINE void light_folds() {
        find_highlights();
        find_shadows();
        const Floats relief = splat(shader_.relief);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats key = key_highlight_.get(i);
            const Floats back = core_highlight_.get(i);
            const Floats height = highlight_height_.get(i);
            const Floats shown = hn::Mul(unshaded_.get(i), height);
            const Floats key_light = hn::Mul(hn::Mul(key, at(key_level, i)), shown);
            const Floats back_light = hn::Mul(hn::Mul(back, at(core_level, i)), shown);

            const Floats at_lip =
                square(square(hn::Mul(at_least(slope_.get(i), 0), at(contrast, i))));
            const Floats diffuse = hn::Mul(
                unshaded_.get(i),
                hn::MulAdd(at_lip, splat(1.5F), mul_add(hn::Mul(key, height), 0.8F, 0.25F)));
            // As on metal, a highlight's wide skirt has the colour of the surface.
            body_.set(i, hn::MulAdd(hn::Add(key_light, back_light), splat(3),
                                    hn::Mul(at(ambient, i), lerp(fiber_gain(i), diffuse, relief))));
            const Floats peak = splat(4.5F);
            sheen_.set(i, hn::Mul(key_light, hn::Mul(square(key), peak)));
            // The core's glow lies on the folds, so their shadows stay dark.
            const Floats glow = hn::Mul(
                at(haze, i), lerp(splat(1), mul_add(unshaded_.get(i), 1.6F, 0.08F), relief));
            core_.set(i, hn::MulAdd(back_light, hn::Mul(square(back), peak), glow));
        }
    }

    // A line of light along each lip, which spills into the shadow beneath it.
    HWY_INLINE void light_rims() {
        constexpr float most_sharpness = 320;  // Half widths of the line in a cycle.
        const Floats amount = splat(shader_.rim);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats width = at(pixels_per_cycle, i);
            const Floats past = past_lip_.get(i);
            const Floats before = before_next_.get(i);
            const Floats swing = at(fiber_cosine, i);
            // Each lip has its own bright arcs.
            const auto arc_of = [&](Floats lip) HWY_ATTR {
                return square(hn::MulAdd(mul_add(hn::NegMulAdd(lip, lip, lip), 6, -0.7F), swing,
                                         splat(0.85F)));
            };
            const Floats own_arc = arc_of(lip_.get(i));
            const Floats next_arc = arc_of(hn::Add(hn::Add(lip_.get(i), past), before));
            const Floats level = hn::Mul(at(rim_level, i), amount);

            const Floats distance = hn::Min(past, before);
            const Floats sharpness = hn::Min(hn::Mul(width, splat(0.72F)), splat(most_sharpness));
            const auto line = [&](Floats away, Floats arc) HWY_ATTR {
                return hn::Mul(square(lorentzian(hn::Mul(away, sharpness))), arc);
            };
            rim_.set(i, hn::Mul(hn::Max(line(past, own_arc), line(before, next_arc)),
                                hn::Mul(level, hn::Mul(sharpness, splat(1 / most_sharpness)))));

            const Floats edge =
                hn::Min(hn::Mul(hn::Mul(distance, width), splat(0.2F)), splat(0.4F));
            const Floats spill =
                hn::Mul(lorentzian(mul_add(before, 14, 1)), hn::Mul(edge, square(fiber_gain(i))));
            body_.set(i, hn::MulAdd(spill, hn::Mul(level, next_arc), body_.get(i)));
        }
    }

    // Sparks run in lanes along the bands, each with a bright head and a fading tail.
    HWY_INLINE void add_sparks() {
        constexpr float lanes_per_cycle = 36;
        constexpr float most_sharpness = 22;  // Half widths of a spark in a lane.
        SpanValues<float> aside;
        SpanValues<uint32_t> bits;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats place = hn::Mul(fraction(across_.get(i)), splat(lanes_per_cycle));
            aside.set(i, hn::Sub(fraction(place), splat(0.5F)));
            bits.set(i, mix(hn::BitCast(u32, hn::Add(floor_bits<8>(place), hn::Set(i32, 77)))));
        }
        SpanValues<float> level;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats run =
                fraction(hn::Add(at(spark_phase, i), unit_field<0, 16>(bits.get(i))));
            const Floats tail = square(square(at_least(mul_add(run, 4, -3), 0)));
            const Floats head = hn::Min(mul_add(run, -60, 60), splat(1));
            level.set(i, hn::Mul(hn::Mul(tail, mul_add(square(square(tail)), 3, 1)),
                                 square(hn::Mul(head, unit_field<16, 16>(bits.get(i))))));
        }
        const Floats amount = splat(shader_.sparks / most_sharpness);
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats sharpness =
                hn::Min(hn::Mul(at(pixels_per_cycle, i), splat(0.45F / lanes_per_cycle)),
                        splat(most_sharpness));
            const Floats away = hn::Mul(aside.get(i), at_least(sharpness, 2));
            const Floats line = square(at_least(hn::NegMulAdd(away, away, splat(1)), 0));
            const Floats seen =
                hn::Mul(at_least(hn::Sub(sharpness, splat(1.2F)), 0), at(rim_level, i));
            rim_.set(i,
                     hn::MulAdd(hn::Mul(line, level.get(i)), hn::Mul(seen, amount), rim_.get(i)));
        }
    }

    // Each cell of the grid has one flake, which glints now and then.
    HWY_INLINE void add_glitter() {
        constexpr float least_radius = 1.4F;  // In pixels.
        constexpr float radius_in_cell = 0.085F;
        const Floats lanes_per_cycle = splat(shader_.flake_lanes);
        SpanValues<float> in_lane;
        SpanValues<float> in_row;
        SpanValues<uint32_t> bits;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats lane = hn::Mul(fraction(across_.get(i)), lanes_per_cycle);
            const Floats row = at(flake_row, i);
            in_lane.set(i, hn::Sub(fraction(lane), splat(0.5F)));
            in_row.set(i, hn::Sub(fraction(row), splat(0.5F)));
            const Ints cell = hn::Or(hn::ShiftLeft<12>(floor_bits<Shader::flake_row_bits>(row)),
                                     floor_bits<10>(lane));
            bits.set(i, mix(hn::BitCast(u32, hn::Add(cell, hn::Set(i32, 77)))));
        }
        SpanValues<float> level;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats turn =
                fraction(hn::Add(at(spark_phase, i), unit_field<16, 8>(bits.get(i))));
            const Floats glint = square(square(hn::Mul(turn, mul_add(turn, -4, 4))));
            level.set(i, hn::Mul(square(square(unit_field<24, 8>(bits.get(i)))),
                                 hn::Mul(glint, body_.get(i))));
        }
        const Floats amount = splat(shader_.glitter);
        for (size_t i = 0; i < count_; i += lanes) {
            const auto offset = [](Floats place, Floats chance, Floats radii) HWY_ATTR {
                return hn::MulAdd(place, radii,
                                  hn::Mul(hn::Sub(chance, splat(0.5F)), hn::Sub(radii, splat(2))));
            };
            // A flake widens and dims where it would be finer than the pixels. These are its radii
            // in a cell.
            const Floats most = splat(1 / radius_in_cell);
            const Floats along =
                hn::Min(hn::Mul(at(pixels_per_flake_row, i), splat(1 / least_radius)), most);
            const Floats across = hn::Min(
                hn::Mul(at(pixels_per_cycle, i), splat(1.25F / least_radius / shader_.flake_lanes)),
                most);
            const Floats x = offset(in_row.get(i), unit_field<0, 8>(bits.get(i)), along);
            const Floats y = offset(in_lane.get(i), unit_field<8, 8>(bits.get(i)), across);
            const Floats flake =
                square(at_least(hn::NegMulAdd(x, x, hn::NegMulAdd(y, y, splat(1))), 0));
            const Floats seen =
                hn::Mul(at_least(mul_add(along, radius_in_cell, -2 * radius_in_cell), 0),
                        at_least(mul_add(across, radius_in_cell, -2 * radius_in_cell), 0));
            rim_.set(i,
                     hn::MulAdd(hn::Mul(flake, level.get(i)), hn::Mul(seen, amount), rim_.get(i)));
        }
    }

    HWY_INLINE void locate_smoke(float x, float y) {
        // The clouds lie aslant, so that a wide frame shows no part of them twice.
        const float level = 110 / shader_.reference;  // Texels for each pixel to the right.
        const float slant = 0.45F * level;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats across = hn::Iota(f32, x + static_cast<float>(i));
            smoke_.locate(*shader_.cloud_table, i,
                          mul_add(across, level, shader_.smoke_x - slant * y),
                          mul_add(across, slant, shader_.smoke_y + level * y));
            smoke_.prefetch(i);
        }
    }

    // Smoke scatters the light where it is thick. It billows as one field of cloud turns into
    // another.
    HWY_INLINE void add_smoke() {
        const float amount = 0.4F * shader_.smoke;
        for (size_t i = 0; i < count_; i += lanes) {
            const CloudSample cloud = smoke_.read(i);
            const Floats thickness = hn::MulAdd(cloud.first, at(smoke_cosine, i),
                                                hn::Mul(cloud.second, at(smoke_sine, i)));
            const Floats gain =
                mul_add(square(at_least(mul_add(thickness, amount, 1), 0)), 0.8F, 0.2F);
            body_.set(i, hn::Mul(body_.get(i), gain));
            core_.set(i, hn::Mul(core_.get(i), gain));
        }
    }

    HWY_INLINE void add_colors(ShadedSpan& span) {
        SpanValues<int32_t> index;
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats level = power_of_two_below(hn::Min(
                at_least(
                    hn::Mul(at(pixels_per_cycle, i), splat(Shader::gradient_entries_per_pixel)), 4),
                splat(Shader::most_gradient_entries)));
            index.set(i, floor_bits<22>(place_in_level(across_.get(i), level)));
        }
        const Shader s = shader_;
        float* const planes[] = {span.red, span.green, span.blue};
        for (size_t i = 0; i < count_; i += lanes) {
            const Entries color = look_up(s.gradient, index.values + i);
            const Floats body = hn::Mul(body_.get(i), splat(s.opacity));
            const Floats rim = rim_.get(i);
            const auto put = [&](size_t c) HWY_ATTR {
                Floats light = hn::Mul(hn::ConvertTo(f32, color.word[c]), body);
                light = hn::MulAdd(sheen_.get(i), splat(s.sheen_color[c]), light);
                light = hn::MulAdd(core_.get(i), splat(s.core_color[c]), light);
                hn::Store(hn::MulAdd(rim, splat(s.rim_color[c]), light), f32, planes[c] + i);
            };
            put(0);
            put(1);
            put(2);
            hn::Store(splat(opaque * s.opacity), f32, span.coverage + i);
        }
    }

    const Shader& shader_;
    size_t count_;
    SmoothSpan<quantities, step> smooth_;
    CloudReader<> smoke_;
    // In cycles.
    SpanValues<float> across_;
    SpanValues<float> lip_;
    SpanValues<float> past_lip_;
    SpanValues<float> before_next_;
    // Of the surface.
    SpanValues<float> fiber_;
    SpanValues<float> slope_;
    SpanValues<float> key_highlight_;
    SpanValues<float> core_highlight_;
    SpanValues<float> highlight_height_;
    SpanValues<float> unshaded_;
    // The amount of each colour of light.
    SpanValues<float> body_;
    SpanValues<float> sheen_;
    SpanValues<float> core_;
    SpanValues<float> rim_;
};

}  // namespace

void shade_lit_spiral(const LitSpiralShader& shader, int left, int y, int count, ShadedSpan& span) {
    const float dx = static_cast<float>(left) + 0.5F - shader.centre_x;
    const float dy = static_cast<float>(y) + 0.5F - shader.centre_y;
    const size_t padded = in_whole_vectors(count);
    with_knot_step(dx, dy, count, [&](auto step) HWY_ATTR {
        LitSpan<step()>(shader, padded).shade(dx, dy, span);
    });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {

HWY_EXPORT(shade_lit_spiral);
bool LitSpiralShader::shade(int left, int y, int count, ShadedSpan& span) const {
    HWY_DYNAMIC_DISPATCH(shade_lit_spiral)(*this, left, y, count, span);
    return true;
}

}  // namespace starwheel
#endif
