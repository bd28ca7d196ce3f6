#include "effects/nebula/gas.h"

#include <algorithm>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/nebula/gas.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/shading-inl.h"
#include "effects/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

using Sample = Clouds::Sample;

static_assert(Clouds::width_step % batch_size == 0);

// The texel before a place on a wrapping axis, and how far it is toward the next.
HWY_INLINE Floats texel_at(Floats units, Clouds::Axis axis, Floats& share) {
    const auto count = static_cast<float>(axis.texels);
    const Floats place = hn::Mul(units, splat(axis.texels_per_unit()));
    const Floats whole = to_floats(truncated(place));
    share = hn::Sub(place, whole);
    const Floats laps = to_floats(truncated(scaled(whole, 1 / count, 0.5F / count)));
    return hn::Sub(whole, hn::Mul(laps, splat(count)));
}

struct Samples {
    Column<float> gas;
    Column<float> dust;
};

// Adds the clouds at a batch of places, which must not be negative.
HWY_INLINE void add_samples(const Clouds& clouds, const Column<float>& xs, const Column<float>& ys,
                            float weight, Samples& sums) {
    const Sample* const texels = clouds.texels();
    const size_t stride = clouds.stride();
    const Clouds::Axis x_axis = clouds.across();
    const Clouds::Axis y_axis = clouds.down();
    const size_t last = static_cast<size_t>(y_axis.texels) * stride;
    Column<int32_t> indices;
    Column<float> across;
    Column<float> down;
    for (size_t i = 0; i < batch_size; i += lanes) {
        Floats share;
        const Floats column = texel_at(xs.get(i), x_axis, share);
        across.set(i, share);
        const Floats row = texel_at(ys.get(i), y_axis, share);
        down.set(i, share);
        // A float holds this exactly, as there are fewer than 2^24 texels.
        indices.set(i,
                    hn::ConvertTo(i32, hn::MulAdd(row, splat(static_cast<float>(stride)), column)));
    }
    // One load fetches a texel and its right neighbour.
    for (size_t i = 0; i < batch_size; i += lanes) {
        // The clouds are larger than the cache, and the next row of samples reads on below.
        for (size_t lane = 0; lane < lanes; lane += 4) {
            const size_t below = static_cast<size_t>(indices.values[i + lane]) + 2 * stride;
            hwy::Prefetch(texels + std::min(below, last));
            hwy::Prefetch(texels + std::min(below + stride, last));
        }
        const Entries upper = look_up(texels, indices.values + i);
        const Entries lower = look_up(texels + stride, indices.values + i);
        const auto column = [&](size_t word) HWY_ATTR {
            return mixed(hn::BitCast(f32, upper.word[word]), hn::BitCast(f32, lower.word[word]),
                         down.get(i));
        };
        const auto add = [&](size_t word, Column<float>& sum) HWY_ATTR {
            sum.set(i, hn::MulAdd(mixed(column(word), column(word + 2), across.get(i)),
                                  splat(weight), sum.get(i)));
        };
        add(0, sums.gas);
        add(1, sums.dust);
    }
}

HWY_INLINE void shade(const GasView& view, const Samples& samples, LinearRgba16* out) {
    const float per_range = 1 / (3.9F - 0.9F * view.floor);
    Column<int32_t> entries;
    Column<float> levels;
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Floats cloud = samples.gas.get(i);
        const Floats dust = samples.dust.get(i);
        const Floats gas = clamp_unit(scaled(cloud, per_range, -view.floor * per_range));
        const Floats lane =
            clamp_unit(hn::NegMulAdd(cloud, splat(0.25F), scaled(dust, 0.6F, 0.35F)));
        const Floats clear =
            scaled(hn::Mul(hn::Mul(lane, lane), scaled(lane, -2, 3)), -view.dust, 1);
        const Floats hue = clamp_unit(hn::Sub(scaled(gas, 1.2F, -0.16F), scaled(dust, 0.1F, 0)));
        entries.set(i, hn::ConvertTo(i32, hn::Mul(hue, splat(GasView::ramp_length - 1))));
        const Floats seen = hn::Mul(gas, clear);
        levels.set(i, hn::Mul(hn::Mul(hn::Mul(seen, seen), splat(view.brightness)),
                              polynomial(gas, {1, -0.6F, 0.5F})));
    }
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Entries color = look_up(view.ramp.data(), entries.values + i);
        const auto channel = [&](size_t c) HWY_ATTR {
            return hn::Mul(hn::BitCast(f32, color.word[c]), levels.get(i));
        };
        store_texels(channel(0), channel(1), channel(2), hn::Zero(f32), out + i);
    }
}

}  // namespace

void sample_clouds(const Clouds& clouds, const float* xs, const float* ys, Sample* out) {
    Column<float> across;
    Column<float> down;
    for (size_t first = 0; first + 1 < clouds.stride(); first += batch_size) {
        std::copy_n(xs + first, batch_size, across.values);
        std::copy_n(ys + first, batch_size, down.values);
        Samples samples{};
        add_samples(clouds, across, down, 1, samples);
        for (size_t i = 0; i < batch_size; ++i) {
            out[first + i].gas += samples.gas.values[i];
            out[first + i].dust += samples.dust.values[i];
        }
    }
}

void paint_gas(const Clouds& clouds, const GasView& view, float left, float top,
               LinearRgba16* out) {
    for (size_t first = 0; first < view.sways.size(); first += batch_size) {
        const size_t count = std::min(batch_size, view.sways.size() - first);
        Column<float> sways{};
        std::copy_n(&view.sways[first], count, sways.values);
        Samples samples{};
        for (const GasView::Copy& copy : view.copies) {
            Column<float> xs;
            Column<float> ys;
            for (size_t i = 0; i < batch_size; i += lanes) {
                xs.set(i, scaled(hn::Iota(f32, static_cast<float>(first + i)), view.step,
                                 copy.x + left));
                ys.set(i, hn::Add(sways.get(i), splat(copy.y + top)));
            }
            add_samples(clouds, xs, ys, copy.weight, samples);
        }
        LinearRgba16 lights[batch_size];
        shade(view, samples, lights);
        std::copy_n(lights, count, out + first);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(sample_clouds);
HWY_EXPORT(paint_gas);

void Clouds::add_row(const float* xs, const float* ys, Sample* out) const {
    HWY_DYNAMIC_DISPATCH(sample_clouds)(*this, xs, ys, out);
}

void paint_gas(const Clouds& clouds, const GasView& view, float left, float top,
               LinearRgba16* out) {
    HWY_DYNAMIC_DISPATCH(paint_gas)(clouds, view, left, top, out);
}
}  // namespace starwheel
#endif
