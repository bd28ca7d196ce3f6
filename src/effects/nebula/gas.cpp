#include "effects/nebula/gas.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/nebula/gas.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

using Sample = Clouds::Sample;

// Adds the clouds at a batch of places, which must not be negative.
HWY_INLINE void add_samples(const Sample* texels, const Column<float>& xs, const Column<float>& ys,
                            float weight, Sample* sums) {
    Column<uint32_t> indices;
    Column<float> across;
    Column<float> down;
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Bits column = truncated(xs.get(i));
        const Bits row = truncated(ys.get(i));
        const Bits last = hn::Set(u32, Clouds::side - 1);
        indices.set(i, hn::Add(times(hn::And(row, last), Clouds::stride), hn::And(column, last)));
        across.set(i, hn::Sub(xs.get(i), to_floats(column)));
        down.set(i, hn::Sub(ys.get(i), to_floats(row)));
    }
    // One load fetches a texel and its right neighbour.
    const hn::Full128<float> pair;
    const hn::Full64<float> one;
    for (size_t i = 0; i < batch_size; ++i) {
        const Sample* const upper = texels + indices.values[i];
        const auto both =
            mixed(hn::LoadU(pair, &upper->gas), hn::LoadU(pair, &upper[Clouds::stride].gas),
                  hn::Set(pair, down.values[i]));
        const auto own = mixed(hn::LowerHalf(one, both), hn::UpperHalf(one, both),
                               hn::Set(one, across.values[i]));
        hn::StoreU(hn::MulAdd(own, hn::Set(one, weight), hn::LoadU(one, &sums[i].gas)), one,
                   &sums[i].gas);
    }
}

HWY_INLINE void shade(const GasView& view, const Sample* samples, LinearRgba16* out) {
    const float per_range = 1 / (3.9F - 0.9F * view.floor);
    for (size_t i = 0; i < batch_size; i += lanes) {
        Floats cloud;
        Floats dust;
        hn::LoadInterleaved2(f32, &samples[i].gas, cloud, dust);
        const Floats gas = clamp_unit(scaled(cloud, per_range, -view.floor * per_range));
        const Floats lane =
            clamp_unit(hn::NegMulAdd(cloud, splat(0.25F), scaled(dust, 0.6F, 0.35F)));
        const Floats clear =
            scaled(hn::Mul(hn::Mul(lane, lane), scaled(lane, -2, 3)), -view.dust, 1);
        const Floats hue = clamp_unit(hn::Sub(scaled(gas, 1.2F, -0.16F), scaled(dust, 0.1F, 0)));
        const Ints entry = hn::ConvertTo(i32, hn::Mul(hue, splat(GasView::ramp_length - 1)));
        const Floats seen = hn::Mul(gas, clear);
        const Floats level = hn::Mul(hn::Mul(hn::Mul(seen, seen), splat(view.brightness)),
                                     polynomial(gas, {1, -0.6F, 0.5F}));
        const auto channel = [&](size_t c) HWY_ATTR {
            return hn::Mul(hn::GatherIndex(f32, view.ramp[c].data(), entry), level);
        };
        store_texels(channel(0), channel(1), channel(2), hn::Zero(f32), out + i);
    }
}

}  // namespace

void sample_clouds(const Sample* texels, const float* xs, const float* ys, Sample* out) {
    Column<float> across;
    Column<float> down;
    for (size_t first = 0; first < Clouds::side; first += batch_size) {
        std::copy_n(xs + first, batch_size, across.values);
        std::copy_n(ys + first, batch_size, down.values);
        add_samples(texels, across, down, 1, out + first);
    }
}

void paint_gas(const Clouds& clouds, const GasView& view, float left, float top,
               LinearRgba16* out) {
    for (size_t first = 0; first < view.sways.size(); first += batch_size) {
        const size_t count = std::min(batch_size, view.sways.size() - first);
        Column<float> sways{};
        std::copy_n(&view.sways[first], count, sways.values);
        Sample samples[batch_size] = {};
        for (const GasView::Copy& copy : view.copies) {
            Column<float> xs;
            Column<float> ys;
            for (size_t i = 0; i < batch_size; i += lanes) {
                xs.set(i, scaled(hn::Iota(f32, static_cast<float>(first + i)), view.step,
                                 copy.x + left));
                ys.set(i, hn::Add(sways.get(i), splat(copy.y + top)));
            }
            add_samples(clouds.texels(), xs, ys, copy.weight, samples);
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

void Clouds::add_row(const Sample* texels, const float* xs, const float* ys, Sample* out) {
    HWY_DYNAMIC_DISPATCH(sample_clouds)(texels, xs, ys, out);
}

void paint_gas(const Clouds& clouds, const GasView& view, float left, float top,
               LinearRgba16* out) {
    HWY_DYNAMIC_DISPATCH(paint_gas)(clouds, view, left, top, out);
}
}  // namespace starwheel
#endif
