// Reads a sheet's fine detail from its tile: at nodes, or along a row between them.
#if defined(STARWHEEL_EFFECTS_NEBULA3D_SHEET_DETAIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_NEBULA3D_SHEET_DETAIL_INL_H
#undef STARWHEEL_EFFECTS_NEBULA3D_SHEET_DETAIL_INL_H
#else
#define STARWHEEL_EFFECTS_NEBULA3D_SHEET_DETAIL_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cmath>

#include "effects/nebula3d/sheet_shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

inline constexpr int cloud_lanes = static_cast<int>(lanes);
// Rows are shaded in runs of at most this many samples, and so this many cells.
inline constexpr int longest_run = ShadedSpan::length;
inline constexpr int most_run_cells = longest_run / 8;

// One level of the detail, and its part in a sheet.
struct DetailTap {
    const NoiseTile::Level* level;
    size_t placement;
    float scale;   // From texels of the largest level to its own,
    float offset;  // which lie between those.
    float weight;
    float slope_weight;
    int ahead;  // About how far on in memory the samples are, a few rows lower.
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
            const auto add = [&](float level, float zoom, float value_share, float slope_share) {
                const float scale = zoom / static_cast<float>(1 << static_cast<int>(level));
                const auto texels_on = [&](float per_pixel) {
                    constexpr float pixels = 6;
                    return static_cast<int>(std::clamp<float>(per_pixel * pixels * scale,
                                                              -NoiseTile::margin_rows + 1,
                                                              NoiseTile::margin_rows - 1));
                };
                taps_[count_++] = {
                    .level = &frame.detail->levels[static_cast<size_t>(level)],
                    .placement = i,
                    .scale = scale,
                    .offset = (scale - 1) / 2,
                    .weight = value_share * weight,
                    .slope_weight = slope_share * weight,
                    .ahead = texels_on(placement.detail.cosine) * NoiseTile::row_stride -
                             texels_on(placement.detail.sine)};
            };
            add(whole, 1, 1 - coarser, 1 - coarser);
            if (coarser > 0) add(whole + 1, 1, coarser, coarser);
            // A magnified sheet would look waxy, so it also reads the tile at a finer scale. Only
            // a whole number stays seamless when a period is taken from the places.
            const float finer =
                std::min((sheet.finer_below - placement.mip - extra_mip) / 0.5F, 1.0F);
            if (finer > 0) add(0, 3, 0.17F * finer, 0.45F * finer);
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
            sample_tile(*tap.level, affine(node[GridNode::u], tap.scale, tap.offset),
                        affine(node[GridNode::v], tap.scale, tap.offset));
        detail = sum_of(detail, weighted_detail(sample, {hn::Zero(f32), hn::Zero(f32)}, tap));
    }
    return dust_density(nodes[0][GridNode::density], detail);
}

// A row of samples across some cells of one sheet. It keeps only the cells that are asked for, and
// works on all of them in a short pass for each step.
template <int samples_in_cell, bool is_lit>
class SampleRow {
public:
    // The widest vectors can span two cells.
    static constexpr int cells_in_group = std::max(cloud_lanes / samples_in_cell, 1);

    // Keeps the group that starts at this cell. `top` has the row's upper nodes for each placement,
    // and the lower ones are `stride` on.
    HWY_INLINE void add_group(int first, const GridNode* const (&top)[2], size_t placements,
                              ptrdiff_t stride, float down) {
        const hn::CappedTag<float, GridNode::count> part;
        for (int cell = first; cell < first + cells_in_group; ++cell) {
            for (size_t i = 0; i < placements; ++i) {
                for (size_t value = 0; value < GridNode::count; value += lanes) {
                    const auto edge = [&](const GridNode* node) HWY_ATTR {
                        const auto upper = hn::Load(part, node->values + value);
                        const auto fall =
                            hn::Sub(hn::Load(part, node[stride].values + value), upper);
                        return hn::Add(hn::Mul(fall, hn::Set(part, down)), upper);
                    };
                    const auto left = edge(top[i] + cell);
                    hn::Store(left, part, lefts_[i][count_].values + value);
                    hn::Store(hn::Sub(edge(top[i] + cell + 1), left), part,
                              rises_[i][count_].values + value);
                }
            }
            cells_[count_++] = cell;
        }
    }

    // Calls `use` with the index of each vector's first sample, its node's values and its detail.
    template <class Use>
    HWY_INLINE void shade(const DetailTaps& taps, const Use& use) {
        const std::span<const DetailTap> all = taps.all();
        for (size_t t = 0; t < all.size(); ++t) {
            const DetailTap tap = all[t];
            const int side = tap.level->side;
            const NoiseTile::Texel* const texels = tap.level->first();
            for_each_vector(tap.placement, [&](int i, int /*sample*/, const auto& node) HWY_ATTR {
                const TexelPlaces places =
                    texel_places(side, affine(node(GridNode::u), tap.scale, tap.offset),
                                 affine(node(GridNode::v), tap.scale, tap.offset));
                hn::Store(places.index, u32, indices_ + i);
                hn::Store(places.across, i16, across_ + ptrdiff_t{2} * i);
                hn::Store(places.down, i16, down_ + ptrdiff_t{2} * i);
            });
            for_each_vector(tap.placement, [&](int i, int /*sample*/, const auto& node) HWY_ATTR {
                // The tile is far larger than the cache. This saves a quarter of the time.
                for (int lane = 0; lane < cloud_lanes; lane += 3)
                    hwy::Prefetch(texels + tap.ahead + indices_[i + lane]);
                SheetDetail detail = weighted_detail(
                    sample_texels(texels, indices_ + i, hn::Load(i16, across_ + ptrdiff_t{2} * i),
                                  hn::Load(i16, down_ + ptrdiff_t{2} * i)),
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
        for (int kept = 0; kept < count; kept += cells_in_group) {
            const GridNode* const left = lefts_[placement] + kept;
            const GridNode* const rise = rises_[placement] + kept;
            HWY_UNROLL(4)
            for (int within = 0; within < samples_in_cell; within += cloud_lanes) {
                const Floats across =
                    hn::Mul(to_floats(hn::And(hn::Iota(u32, static_cast<uint32_t>(within)),
                                              hn::Set(u32, samples_in_cell - 1))),
                            splat(1.0F / samples_in_cell));
                visit(kept * samples_in_cell + within, cells_[kept] * samples_in_cell + within,
                      [&](GridNode::Value value) HWY_ATTR {
                          return hn::Add(hn::Mul(across, for_each_sample(rise, value)),
                                         for_each_sample(left, value));
                      });
            }
        }
    }

    static HWY_INLINE Floats for_each_sample(const GridNode* group, GridNode::Value value) {
        if constexpr (cells_in_group == 1) return splat(group[0].values[value]);
        return hn::IfThenElse(hn::FirstN(f32, samples_in_cell), splat(group[0].values[value]),
                              splat(group[1].values[value]));
    }

    GridNode lefts_[2][most_run_cells];
    GridNode rises_[2][most_run_cells];
    alignas(64) uint32_t indices_[longest_run];
    alignas(64) int16_t across_[2 * longest_run];
    alignas(64) int16_t down_[2 * longest_run];
    alignas(64) float billows_[longest_run];
    alignas(64) float wisps_[longest_run];
    alignas(64) float facing_[longest_run];
    int cells_[most_run_cells];
    int count_ = 0;
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
