#include "effects/nebula3d/cloud_frame.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/nebula3d/cloud_frame.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/nebula3d/sheet_shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

constexpr int cloud_lanes = static_cast<int>(lanes);
// Rows are shaded in runs of at most this many samples, and so this many cells.
constexpr int longest_run = ShadedSpan::length;
constexpr int most_run_cells = longest_run / 8;

// One level of the detail, and its part in a sheet.
struct DetailTap {
    const NoiseTile::Level* level;
    size_t placement;
    float scale;   // From texels of the largest level to its own,
    float offset;  // which lie between those.
    float weight;
    float slope_weight;
};

// The levels that a sheet reads: one or two for each placement.
class DetailTaps {
public:
    DetailTaps(const CloudFrame& frame, const CloudSheet& sheet, float extra_mip) {
        const auto last = static_cast<float>(frame.detail->levels.size() - 1);
        for (size_t i = 0; i < sheet.placement_count; ++i) {
            const SheetPlacement& placement = sheet.placements[i];
            // The finest waves are four texels long, so a level can shrink well before it aliases.
            const float mip = std::clamp(placement.mip + extra_mip - 0.2F, 0.0F, last);
            const float whole = std::floor(mip);
            constexpr float change = 0.3F;
            const float coarser = std::max((mip - whole - 1 + change) / change, 0.0F);
            const float weight = placement.weight * placement.contrast * per_sample_unit;
            const auto add = [&](float level, float share) {
                const float scale = 1 / static_cast<float>(1 << static_cast<int>(level));
                taps_[count_++] = {&frame.detail->levels[static_cast<size_t>(level)],
                                   i,
                                   scale,
                                   (scale - 1) / 2,
                                   share * weight,
                                   share * weight};
            };
            add(whole, 1 - coarser);
            if (coarser > 0) add(whole + 1, coarser);
            // A magnified sheet would look waxy, so it also reads the tile at a finer scale.
            const float finer =
                weight * std::min((-1.05F - placement.mip - extra_mip) / 0.6F, 1.0F);
            if (finer > 0)
                taps_[count_++] = {
                    frame.detail->levels.data(), i, 3.3F, 0, 0.15F * finer, 0.45F * finer};
        }
    }

    [[nodiscard]] std::span<const DetailTap> all() const { return {taps_, count_}; }

private:
    DetailTap taps_[4];
    size_t count_ = 0;
};

HWY_INLINE SheetDetail weighted_detail(const TileSample& sample, PlaneVectors from_core,
                                       const DetailTap& tap) {
    return {hn::Mul(sample.billows, splat(tap.weight)), hn::Mul(sample.wisps, splat(tap.weight)),
            hn::Mul(dot_of({sample.slope_x, sample.slope_y}, from_core), splat(tap.slope_weight))};
}

HWY_INLINE SheetDetail sum_of(const SheetDetail& a, const SheetDetail& b) {
    return {hn::Add(a.billows, b.billows), hn::Add(a.wisps, b.wisps), hn::Add(a.facing, b.facing)};
}

// The density of dust at the nodes themselves, blurred by `extra_mip` levels.
HWY_INLINE Floats dust_density_at(const DetailTaps& taps, const NodeVectors& nodes) {
    SheetDetail detail{hn::Zero(f32), hn::Zero(f32), hn::Zero(f32)};
    for (const DetailTap& tap : taps.all()) {
        const Floats* const node = nodes[tap.placement];
        const TileSample sample =
            sample_tile(*tap.level, fused(node[GridNode::u], tap.scale, tap.offset),
                        fused(node[GridNode::v], tap.scale, tap.offset));
        detail = sum_of(detail, weighted_detail(sample, {hn::Zero(f32), hn::Zero(f32)}, tap));
    }
    return dust_density(nodes[0][GridNode::density], detail);
}

HWY_INLINE Illumination illumination_of_nodes(const CloudFrame& frame, int column, int row) {
    const auto cell = static_cast<float>(frame.cell());
    return illumination_at(frame, {fused(hn::Iota(f32, static_cast<float>(column)), cell, 0.5F),
                                   splat(static_cast<float>(row) * cell + 0.5F)});
}

HWY_INLINE void store_nodes(const Floats (&vectors)[GridNode::count], size_t values,
                            GridNode* nodes) {
    alignas(32) float columns[GridNode::count][lanes] = {};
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

// A row of samples across some cells of one sheet. It keeps only the cells that are asked for, and
// works on all of them in a short pass for each step.
template <int samples_in_cell, bool is_lit>
class SampleRow {
public:
    // `top` has the left nodes of the cell for each placement, and the lower ones are `stride` on.
    HWY_INLINE void add_cell(int cell, const GridNode* const (&top)[2], size_t placements,
                             ptrdiff_t stride, float down) {
        for (size_t i = 0; i < placements; ++i) {
            for (size_t value = 0; value < GridNode::count; value += lanes) {
                const auto edge = [&](const GridNode* node) HWY_ATTR {
                    const Floats upper = hn::Load(f32, node->values + value);
                    return fused(hn::Sub(hn::Load(f32, node[stride].values + value), upper), down,
                                 upper);
                };
                const Floats left = edge(top[i] + cell);
                hn::Store(left, f32, lefts_[i][count_].values + value);
                hn::Store(hn::Sub(edge(top[i] + cell + 1), left), f32,
                          rises_[i][count_].values + value);
            }
        }
        cells_[count_++] = cell;
    }

    // Calls `use` with the index of each vector's first sample, its node's values and its detail.
    template <class Use>
    HWY_INLINE void shade(const DetailTaps& taps, const Use& use) {
        const std::span<const DetailTap> all = taps.all();
        for (size_t t = 0; t < all.size(); ++t) {
            const DetailTap tap = all[t];
            const int side = tap.level->side;
            const NoiseTile::Texel* const texels = tap.level->texels.data();
            for_each_vector(tap.placement, [&](int i, int /*sample*/, const auto& node) HWY_ATTR {
                const TexelPlaces places =
                    texel_places(side, fused(node(GridNode::u), tap.scale, tap.offset),
                                 fused(node(GridNode::v), tap.scale, tap.offset));
                hn::Store(places.index, u32, indices_ + i);
                hn::Store(places.across, i16, across_ + 2 * i);
                hn::Store(places.down, i16, down_ + 2 * i);
            });
            for_each_vector(tap.placement, [&](int i, int /*sample*/, const auto& node) HWY_ATTR {
                SheetDetail detail = weighted_detail(
                    sample_texels(texels, indices_ + i, hn::Load(i16, across_ + 2 * i),
                                  hn::Load(i16, down_ + 2 * i)),
                    {node(GridNode::light_u), node(GridNode::light_v)}, tap);
                if (t > 0) detail = sum_of(detail, detail_at(i));
                hn::Store(detail.billows, f32, billows_ + i);
                hn::Store(detail.wisps, f32, wisps_ + i);
                if (is_lit) hn::Store(detail.facing, f32, facing_ + i);
            });
        }
        for_each_vector(0, [&](int i, int sample, const auto& node)
                               HWY_ATTR { use(sample, node, detail_at(i)); });
        count_ = 0;
    }

private:
    [[nodiscard]] HWY_INLINE SheetDetail detail_at(int i) const {
        return {hn::Load(f32, billows_ + i), hn::Load(f32, wisps_ + i),
                is_lit ? hn::Load(f32, facing_ + i) : hn::Zero(f32)};
    }

    template <class Visit>
    HWY_INLINE void for_each_vector(size_t placement, const Visit& visit) const {
        const int count = count_;
        for (int kept = 0; kept < count; ++kept) {
            const GridNode& left = lefts_[placement][kept];
            const GridNode& rise = rises_[placement][kept];
            HWY_UNROLL(4)
            for (int within = 0; within < samples_in_cell; within += cloud_lanes) {
                const Floats across = hn::Mul(hn::Iota(f32, static_cast<float>(within)),
                                              splat(1.0F / samples_in_cell));
                visit(kept * samples_in_cell + within, cells_[kept] * samples_in_cell + within,
                      [&](GridNode::Value value) HWY_ATTR {
                          return fused(across, rise.values[value], left.values[value]);
                      });
            }
        }
    }

    GridNode lefts_[2][most_run_cells];
    GridNode rises_[2][most_run_cells];
    alignas(32) uint32_t indices_[longest_run];
    alignas(32) int16_t across_[2 * longest_run];
    alignas(32) int16_t down_[2 * longest_run];
    alignas(32) float billows_[longest_run];
    alignas(32) float wisps_[longest_run];
    alignas(32) float facing_[longest_run];
    int cells_[most_run_cells];
    int count_ = 0;
};

HWY_INLINE void add_to(float* sum, Floats value) {
    hn::Store(hn::Add(hn::Load(f32, sum), value), f32, sum);
}

// Turns the gas's light, and its sum of tones weighted by light, into red, green and blue.
HWY_INLINE void color_gas(const CloudFrame& frame, const float* lights, const float* tones,
                          int count, float* out) {
    const auto last = static_cast<float>(frame.ramp_length - 1);
    for (int i = 0; i < count; i += cloud_lanes) {
        const Floats sum = hn::Load(f32, lights + i);
        // The thickest gas shades itself.
        const Floats light = hn::Div(hn::Mul(sum, splat(frame.gas_light)), fused(sum, 0.22F, 1));
        const Floats tone = hn::Div(hn::Load(f32, tones + i), hn::Add(sum, splat(1e-9F)));
        const Floats along =
            hn::Mul(fused(hn::Div(sum, hn::Add(sum, splat(0.8F))), 0.5F, tone), splat(last));
        Floats color[] = {splat(frame.ramp[0][0]), splat(frame.ramp[0][1]),
                          splat(frame.ramp[0][2])};
        for (size_t knot = 1; knot < frame.ramp_length; ++knot) {
            const Floats share = clamp_unit(hn::Sub(along, splat(static_cast<float>(knot - 1))));
            for (size_t c = 0; c < 3; ++c)
                color[c] = fused(share, frame.ramp[knot][c] - frame.ramp[knot - 1][c], color[c]);
        }
        for (int c = 0; c < 3; ++c)
            hn::StoreU(hn::Mul(square_of(color[c]), light), f32, out + c * frame.gas_stride() + i);
    }
}

void paint_gas_run(const CloudFrame& frame, int row, int first, int cells, float* out) {
    constexpr int side = 8;  // Samples in a cell, each way.
    constexpr int stride = most_run_cells;
    alignas(32) float lights[side][longest_run] = {};
    alignas(32) float tones[side][longest_run] = {};
    Illumination illumination[2][stride / cloud_lanes];
    for (int y = 0; y < 2; ++y) {
        for (int x = 0; x <= cells; x += cloud_lanes)
            illumination[y][x / cloud_lanes] = illumination_of_nodes(frame, first + x, row + y);
    }
    GridNode nodes[2][2 * stride];
    SampleRow<side, false> samples;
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
            for (int cell = 0; cell < cells; ++cell)
                samples.add_cell(cell, {nodes[0], nodes[1]}, sheet.placement_count, stride,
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
    constexpr int step = most_run_cells - 1;
    float* const out = buffers.gas.data() + 3 * frame.gas_stride() * 8 * row;
    for (int first = 0; first < frame.columns(); first += step)
        paint_gas_run(frame, row, first, std::min(step, frame.columns() - first),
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
struct alignas(32) DustSums {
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
    for (size_t s = 0; s < frame.dust.size(); ++s) {
        const CloudBuffers::DustGrid& grid = buffers.dust[s];
        const uint64_t* const covered =
            grid.covered.data() + y / cell * frame.spans() + left / ShadedSpan::length;
        const uint64_t corners = covered[0] | covered[frame.spans()];
        const CloudSheet& sheet = frame.dust[s];
        const GridNode* const top[] = {grid.nodes[0].data() + first,
                                       grid.nodes[sheet.placement_count - 1].data() + first};
        bool has_dust = false;
        for (uint64_t rest = (corners | corners >> 1) & ((uint64_t{1} << cells) - 1); rest != 0;
             rest &= rest - 1) {
            const int x = std::countr_zero(rest);
            Floats clear = hn::Zero(f32);
            for (int i = 0; i < cell; i += cloud_lanes)
                clear = hn::Max(clear, hn::Load(f32, sums.clear + x * cell + i));
            // So little of what is behind could not change a level.
            if (hn::AllTrue(f32, hn::Lt(clear, splat(1e-5F)))) continue;
            samples.add_cell(x, top, sheet.placement_count, stride,
                             static_cast<float>(y % cell) / cell);
            has_dust = true;
        }
        if (!has_dust) continue;
        const float hardness = sheet.hardness;
        const float haze = sheet.haze;
        samples.shade(DetailTaps(frame, sheet, 0),
                      [&](int i, const auto& node, const SheetDetail& detail) HWY_ATTR {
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
HWY_INLINE void enlarge_gas(const CloudFrame& frame, const float* plane, int left, int y, int count,
                            float* out) {
    const ptrdiff_t stride = 3 * frame.gas_stride();
    if (frame.gas_step == 1) {
        std::copy_n(plane + y * stride + left, (count + 7) / 8 * 8, out);
        return;
    }
    const float* const upper = plane + y / 2 * stride + left / 2;
    const float* const lower = upper + y % 2 * stride;
    // The rows lie too far apart for the CPU to foresee the next.
    const float* const next = y + 4 < frame.size.height ? upper + 2 * stride : upper;
    for (int i = 0; 2 * i < count; i += cloud_lanes) {
        hwy::Prefetch(next + i);
        const auto twice = [&](int x) HWY_ATTR {
            return hn::Add(hn::LoadU(f32, upper + x), hn::LoadU(f32, lower + x));
        };
        const Floats here = twice(i);
        hn::StoreInterleaved2(hn::Mul(here, splat(0.5F)),
                              hn::Mul(hn::Add(here, twice(i + 1)), splat(0.25F)), f32, out + 2 * i);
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
    for (size_t i = 0; i < count; i += lanes) {
        const auto near_picture = [&](const float* places) HWY_ATTR {
            return hn::Clamp(hn::Load(f32, places + i), splat(-reach), splat(2 * reach));
        };
        const Illumination light = illumination_at(frame, {near_picture(x), near_picture(y)});
        Floats clear = splat(1);
        for (const CloudSheet& sheet : frame.dust) {
            const Floats behind = clamp_unit(fused(hn::Load(f32, depth + i), 1 / sheet_thickness,
                                                   0.5F - sheet.depth / sheet_thickness));
            if (hn::AllTrue(f32, hn::Eq(behind, hn::Zero(f32)))) continue;
            NodeVectors nodes;
            dust_nodes(frame, sheet, light, nodes);
            const Floats opacity =
                dust_opacity(dust_density_at(DetailTaps(frame, sheet, smoothing_mips), nodes),
                             splat(sheet.hardness));
            clear = hn::Mul(clear, fused(hn::Mul(opacity, behind), -sheet.strength, 1));
        }
        hn::Store(clamp_unit(fused(clear, frame.opacity, 1 - frame.opacity)), f32, shares + i);
    }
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
