#include "effects/nebula3d/cloud_frame.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/nebula3d/cloud_frame.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/nebula3d/sheet_detail-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

HWY_INLINE Illumination illumination_of_nodes(const CloudFrame& frame, int column, int row) {
    const auto cell = static_cast<float>(frame.cell());
    return illumination_at(frame, {fused(hn::Iota(f32, static_cast<float>(column)), cell, 0.5F),
                                   splat(static_cast<float>(row) * cell + 0.5F)});
}

HWY_INLINE void store_nodes(const Floats (&vectors)[GridNode::count], size_t values,
                            GridNode* nodes) {
    alignas(64) float columns[GridNode::count][lanes] = {};
    for (size_t value = 0; value < values; ++value) hn::Store(vectors[value], f32, columns[value]);
    for (size_t lane = 0; lane < lanes; ++lane) {
        for (size_t value = 0; value < GridNode::count; ++value)
            nodes[lane].values[value] = columns[value][lane];
    }
}

// How many values of its nodes a placement has.
constexpr size_t values_of(size_t placement) {
    return placement == 0 ? GridNode::count : GridNode::density;
}

HWY_INLINE void add_to(float* sum, Floats value) {
    hn::Store(hn::Add(hn::Load(f32, sum), value), f32, sum);
}

// The thickest gas shades itself, so that its light never reaches 1 over this.
constexpr float gas_absorption = 0.22F;
// The square root of a light of 1, as it is stored.
constexpr float gas_root_unit = 30000;
constexpr hn::Rebind<uint16_t, hn::ScalableTag<float>> gas_roots;

// Turns the gas's light, and its sum of tones weighted by light, into red, green and blue.
HWY_INLINE void color_gas(const CloudFrame& frame, const float* lights, const float* tones,
                          int count, uint16_t* out) {
    const auto last = static_cast<float>(frame.ramp_length - 1);
    const ptrdiff_t stride = frame.gas_stride();
    for (int i = 0; i < count; i += cloud_lanes) {
        const Floats sum = hn::Load(f32, lights + i);
        const Floats root =
            hn::Mul(hn::Sqrt(hn::Div(sum, fused(sum, gas_absorption, 1))), splat(gas_root_unit));
        const Floats tone = hn::Div(hn::Load(f32, tones + i), hn::Add(sum, splat(1e-9F)));
        // Brighter gas moves on toward the core's colour.
        const Floats along =
            hn::Mul(fused(hn::Div(sum, hn::Add(sum, splat(0.8F))), 0.5F, tone), splat(last));
        Floats color[] = {splat(frame.ramp[0][0]), splat(frame.ramp[0][1]),
                          splat(frame.ramp[0][2])};
        for (size_t knot = 1; knot < frame.ramp_length; ++knot) {
            const Floats share = clamp_unit(hn::Sub(along, splat(static_cast<float>(knot - 1))));
            for (size_t c = 0; c < 3; ++c)
                color[c] = fused(share, frame.ramp[knot][c] - frame.ramp[knot - 1][c], color[c]);
        }
        for (int c = 0; c < 3; ++c) {
            const Bits rounded = rounded_low_bits(above_zero(color[c]), root);
            hn::StoreU(
                hn::DemoteTo(gas_roots, hn::BitCast(i32, hn::And(rounded, hn::Set(u32, 0xffff)))),
                gas_roots, out + c * stride + i);
        }
    }
}

using GasRow = SampleRow<8, false>;

void paint_gas_run(const CloudFrame& frame, int row, int first, int cells, uint16_t* out) {
    constexpr int side = 8;  // Samples in a cell, each way.
    constexpr int stride = most_run_cells;
    alignas(64) float lights[side][longest_run] = {};
    alignas(64) float tones[side][longest_run] = {};
    Illumination illumination[2][stride / cloud_lanes];
    for (int y = 0; y < 2; ++y) {
        for (int x = 0; x <= cells; x += cloud_lanes)
            illumination[y][x / cloud_lanes] = illumination_of_nodes(frame, first + x, row + y);
    }
    GridNode nodes[2][2 * stride];
    GasRow samples;
    for (const CloudSheet& sheet : frame.gas) {
        for (int y = 0; y < 2; ++y) {
            for (int x = 0; x <= cells; x += cloud_lanes) {
                NodeVectors vectors;
                gas_nodes(frame, sheet, illumination[y][x / cloud_lanes], vectors);
                for (size_t i = 0; i < sheet.placement_count; ++i)
                    store_nodes(vectors[i], values_of(i), &nodes[i][y * stride + x]);
            }
        }
        const DetailTaps taps(frame, sheet, 0);
        for (int y = 0; y < side; ++y) {
            for (int cell = 0; cell < cells; cell += GasRow::cells_in_group)
                samples.add_group(cell, {nodes[0], nodes[1]}, sheet.placement_count, stride,
                                  static_cast<float>(y) / side);
            samples.shade(taps, [&](int i, const auto& node, const SheetDetail& detail) HWY_ATTR {
                const GasSample gas = gas_sample(node, detail);
                add_to(lights[y] + i, gas.light);
                add_to(tones[y] + i, hn::Mul(gas.light, gas.tone));
            });
        }
    }
    for (int y = 0; y < side; ++y)
        color_gas(frame, lights[y], tones[y], cells * side, out + 3 * frame.gas_stride() * y);
}

void paint_gas_row(const CloudFrame& frame, int row, CloudBuffers& buffers) {
    // A run has one more node than it has cells.
    constexpr int group = GasRow::cells_in_group;
    constexpr int step = most_run_cells - group;
    uint16_t* const out = buffers.gas.data() + 3 * frame.gas_stride() * 8 * row;
    for (int first = 0; first < frame.columns(); first += step)
        paint_gas_run(frame, row, first,
                      std::min(step, (frame.columns() - first + group - 1) / group * group),
                      out + ptrdiff_t{8} * first);
}

void mark_covered_nodes(const CloudFrame& frame, int row, CloudBuffers::DustGrid& grid) {
    const GridNode* const nodes = grid.nodes[0].data() + row * frame.node_stride();
    uint64_t* covered = grid.covered.data() + row * frame.spans();
    const int cells = ShadedSpan::length / frame.cell();
    for (int first = 0; first * frame.cell() < frame.size.width; first += cells) {
        uint64_t bits = 0;
        for (int x = 0; x <= std::min(cells, frame.columns() - first); ++x)
            bits |= static_cast<uint64_t>(nodes[first + x].values[GridNode::cover] > 0) << x;
        *covered++ = bits;
    }
}

void place_dust_row(const CloudFrame& frame, int row, CloudBuffers& buffers) {
    for (size_t s = 0; s < frame.dust.size(); ++s) {
        const CloudSheet& sheet = frame.dust[s];
        const DetailTaps taps(frame, sheet, static_cast<float>(2 + frame.gas_step));
        for (int x = 0; x <= frame.columns(); x += cloud_lanes) {
            NodeVectors vectors;
            dust_nodes(frame, sheet, illumination_of_nodes(frame, x, row), vectors);
            // Cover falls to 0 where fine detail could hardly reach, so those cells can be skipped.
            const Floats near_dust = clamp_unit(fused(dust_density_at(taps, vectors), 5, 1.6F));
            vectors[0][GridNode::cover] = hn::Mul(near_dust, splat(sheet.strength));
            for (size_t i = 0; i < sheet.placement_count; ++i)
                store_nodes(vectors[i], values_of(i),
                            buffers.dust[s].nodes[i].data() + row * frame.node_stride() + x);
        }
        mark_covered_nodes(frame, row, buffers.dust[s]);
    }
}

// The dust along a span, summed from the front.
struct alignas(64) DustSums {
    float clear[longest_run];  // The share of light from behind that gets through.
    float haze[longest_run];   // The share of the gas that shows although dust is there.
    float body[longest_run];
    float rim[longest_run];
};

template <int cell>
HWY_INLINE void sum_dust(const CloudFrame& frame, const CloudBuffers& buffers, int left, int y,
                         int count, DustSums& sums) {
    const int cells = (count + cell - 1) / cell;
    const ptrdiff_t stride = frame.node_stride();
    const ptrdiff_t first = y / cell * stride + left / cell;
    SampleRow<cell, true> samples;
    constexpr int group = SampleRow<cell, true>::cells_in_group;
    for (size_t s = 0; s < frame.dust.size(); ++s) {
        const CloudBuffers::DustGrid& grid = buffers.dust[s];
        const uint64_t* const covered =
            grid.covered.data() + y / cell * frame.spans() + left / ShadedSpan::length;
        const uint64_t corners = covered[0] | covered[frame.spans()];
        const CloudSheet& sheet = frame.dust[s];
        const GridNode* const top[] = {grid.nodes[0].data() + first,
                                       grid.nodes[sheet.placement_count - 1].data() + first};
        bool has_dust = false;
        for (uint64_t rest = (corners | corners >> 1) & ((uint64_t{1} << cells) - 1); rest != 0;) {
            const int x = std::countr_zero(rest) / group * group;
            rest &= ~uint64_t{0} << (x + group);
            Floats clear = hn::Zero(f32);
            for (int i = 0; i < cell; i += cloud_lanes)
                clear = hn::Max(clear, hn::Load(f32, sums.clear + ptrdiff_t{x} * cell + i));
            // So little of what is behind could not change a level.
            if (hn::AllTrue(f32, hn::Lt(clear, splat(1e-5F)))) continue;
            samples.add_group(x, top, sheet.placement_count, stride,
                              static_cast<float>(y % cell) / cell);
            has_dust = true;
        }
        if (!has_dust) continue;
        const float hardness = sheet.hardness;
        const float haze = sheet.haze;
        const DetailTaps taps(frame, sheet, 0);
        samples.shade(taps, [&](int i, const auto& node, const SheetDetail& detail) HWY_ATTR {
            const DustSample dust = dust_sample(hardness, node, detail);
            const Floats clear = hn::Load(f32, sums.clear + i);
            const Floats seen = hn::Mul(clear, dust.opacity);
            hn::Store(hn::Sub(clear, seen), f32, sums.clear + i);
            add_to(sums.haze + i, hn::Mul(seen, splat(haze)));
            add_to(sums.body + i, hn::Mul(seen, dust.body));
            add_to(sums.rim + i, hn::Mul(clear, dust.rim));
        });
    }
}

// One colour of the gas along a span, at every pixel.
HWY_INLINE void enlarge_gas(const CloudFrame& frame, const uint16_t* plane, int left, int y,
                            int count, float* out) {
    const ptrdiff_t stride = 3 * frame.gas_stride();
    const Floats gain = splat(frame.gas_light / (gas_root_unit * gas_root_unit));
    const auto light = [&](auto roots) HWY_ATTR {
        return hn::Mul(square_of(to_floats(hn::PromoteTo(u32, roots))), gain);
    };
    if (frame.gas_step == 1) {
        for (int i = 0; i < (count + 7) / 8 * 8; i += cloud_lanes)
            hn::Store(light(hn::LoadU(gas_roots, plane + y * stride + left + i)), f32, out + i);
        return;
    }
    const uint16_t* const upper = plane + y / 2 * stride + left / 2;
    const uint16_t* const lower = upper + y % 2 * stride;
    // The rows lie too far apart for the CPU to foresee the next.
    const uint16_t* const next = y + 4 < frame.size.height ? upper + 2 * stride : upper;
    const auto roots_at = [&](int x) HWY_ATTR {
        return hn::AverageRound(hn::LoadU(gas_roots, upper + x), hn::LoadU(gas_roots, lower + x));
    };
    for (int i = 0; 2 * i < count; i += cloud_lanes) {
        hwy::Prefetch(next + i);
        const auto here = roots_at(i);
        hn::StoreInterleaved2(light(here), light(hn::AverageRound(here, roots_at(i + 1))), f32,
                              out + ptrdiff_t{2} * i);
    }
}

void shade_cloud_span(const CloudFrame& frame, const CloudBuffers& buffers, int left, int y,
                      int count, ShadedSpan& span) {
    DustSums sums;
    for (int i = 0; i < longest_run; i += cloud_lanes) {
        hn::Store(splat(1), f32, sums.clear + i);
        for (float* sum : {sums.haze, sums.body, sums.rim}) hn::Store(hn::Zero(f32), f32, sum + i);
    }
    if (frame.gas_step == 1) {
        sum_dust<8>(frame, buffers, left, y, count, sums);
    } else {
        sum_dust<16>(frame, buffers, left, y, count, sums);
    }
    float* const channels[] = {span.red, span.green, span.blue};
    const int padded = (count + 7) / 8 * 8;
    for (size_t c = 0; c < 3; ++c) {
        float* const out = channels[c];
        enlarge_gas(frame, buffers.gas.data() + static_cast<ptrdiff_t>(c) * frame.gas_stride(),
                    left, y, count, out);
        const float body = frame.dust_light[c];
        const float rim = frame.rim_light[c];
        for (int i = 0; i < padded; i += cloud_lanes) {
            const Floats gas =
                hn::Mul(hn::Load(f32, out + i),
                        hn::Add(hn::Load(f32, sums.clear + i), hn::Load(f32, sums.haze + i)));
            hn::Store(above_zero(fused(hn::Load(f32, sums.body + i), body,
                                       fused(hn::Load(f32, sums.rim + i), rim, gas))),
                      f32, out + i);
        }
    }
    const float full = opaque * frame.opacity;
    for (int i = 0; i < padded; i += cloud_lanes)
        hn::Store(above_zero(fused(hn::Load(f32, sums.clear + i), -full, full)), f32,
                  span.coverage + i);
}

void find_transmittance(const CloudFrame& frame, const float* x, const float* y, const float* depth,
                        size_t count, float* shares) {
    // A star goes behind a sheet by degrees, and behind a smoother edge than the one that is drawn,
    // so that it fades and does not blink.
    constexpr float sheet_thickness = 0.04F;
    constexpr float smoothing_mips = 3;
    const auto reach = static_cast<float>(frame.size.width + frame.size.height);
    const auto near_picture = [&](const float* places) HWY_ATTR {
        return hn::Clamp(hn::Load(f32, places), splat(-reach), splat(2 * reach));
    };
    for (size_t i = 0; i < count; i += lanes) hn::Store(splat(1), f32, shares + i);
    for (const CloudSheet& sheet : frame.dust) {
        const DetailTaps taps(frame, sheet, smoothing_mips);
        for (size_t i = 0; i < count; i += lanes) {
            const Floats behind = clamp_unit(fused(hn::Load(f32, depth + i), 1 / sheet_thickness,
                                                   0.5F - sheet.depth / sheet_thickness));
            if (hn::AllTrue(f32, hn::Eq(behind, hn::Zero(f32)))) continue;
            NodeVectors nodes;
            dust_nodes(frame, sheet,
                       illumination_at(frame, {near_picture(x + i), near_picture(y + i)}), nodes);
            const Floats opacity =
                dust_opacity(dust_density_at(taps, nodes), splat(sheet.hardness));
            hn::Store(hn::Mul(hn::Load(f32, shares + i),
                              fused(hn::Mul(opacity, behind), -sheet.strength, 1)),
                      f32, shares + i);
        }
    }
    for (size_t i = 0; i < count; i += lanes)
        hn::Store(clamp_unit(fused(hn::Load(f32, shares + i), frame.opacity, 1 - frame.opacity)),
                  f32, shares + i);
}

}  // namespace
}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(paint_gas_row);
HWY_EXPORT(place_dust_row);
HWY_EXPORT(shade_cloud_span);
HWY_EXPORT(find_transmittance);

void CloudBuffers::fit(const CloudFrame& frame) {
    gas.resize(static_cast<size_t>(3 * frame.gas_stride() * 8 * frame.rows()));
    dust.resize(std::max(dust.size(), frame.dust.size()));
    for (size_t s = 0; s < frame.dust.size(); ++s) {
        dust[s].covered.resize(static_cast<size_t>(frame.spans() * (frame.rows() + 1)));
        for (size_t i = 0; i < frame.dust[s].placement_count; ++i)
            dust[s].nodes[i].resize(static_cast<size_t>(frame.node_stride() * (frame.rows() + 1)));
    }
}

void paint_gas_cells(const CloudFrame& frame, int row, CloudBuffers& buffers) {
    HWY_DYNAMIC_DISPATCH(paint_gas_row)(frame, row, buffers);
}

void place_dust_nodes(const CloudFrame& frame, int row, CloudBuffers& buffers) {
    HWY_DYNAMIC_DISPATCH(place_dust_row)(frame, row, buffers);
}

void shade_clouds(const CloudFrame& frame, const CloudBuffers& buffers, int left, int y, int count,
                  ShadedSpan& span) {
    HWY_DYNAMIC_DISPATCH(shade_cloud_span)(frame, buffers, left, y, count, span);
}

void dust_transmittance(const CloudFrame& frame, const float* x, const float* y, const float* depth,
                        size_t count, float* shares) {
    HWY_DYNAMIC_DISPATCH(find_transmittance)(frame, x, y, depth, count, shares);
}

}  // namespace starwheel
#endif
