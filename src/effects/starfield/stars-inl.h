// The star in each cell: where it is, and what makes it itself.
#if defined(STARWHEEL_EFFECTS_STARFIELD_STARS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_STARFIELD_STARS_INL_H
#undef STARWHEEL_EFFECTS_STARFIELD_STARS_INL_H
#else
#define STARWHEEL_EFFECTS_STARFIELD_STARS_INL_H
#endif

#include <hwy/highway.h>

#include "effects/projected_stars-inl.h"
#include "effects/star_style.h"
#include "effects/starfield/cell_grid.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

struct Stars {
    size_t count;
    Column<float> column;
    Column<float> row;
    Column<float> share;      // Of the slab's thickness.
    Column<float> size;       // At the far plane.
    Column<float> amplitude;  // The square root of its share of the layer's level.
    Column<float> presence;   // The same of its fading in and out.
    Column<uint32_t> random;  // The low byte is its tint.
};

// What a cell is hashed by, from its place in the grid.
HWY_INLINE Bits cell_key(const CellGrid& grid, Floats column, Floats row) {
    constexpr uint32_t column_key = 0x9e3779b1;
    constexpr uint32_t row_key = 0x7feb352d;
    const Bits corner =
        hn::Set(u32, grid.seed + grid.first_column * column_key + grid.first_row * row_key);
    return hn::Add(hn::Add(times(rounded_low_bits(column), column_key), corner),
                   times(rounded_low_bits(row), row_key));
}

HWY_INLINE Floats rank_of(const Stars& stars, size_t i) {
    return unit_field<8, 12>(stars.random.get(i));
}

// Some blocks of cells draw a share of their stars together, round a place of their own. The grid
// starts at the corner of a block, and may end within one.
HWY_INLINE void apply_clusters(float clusters, const CellGrid& grid, Stars& stars) {
    constexpr float per_block = 1.0F / cluster_block;
    for (size_t i = 0; i < stars.count; i += lanes) {
        const auto corner_of = [&](Floats place) HWY_ATTR {
            return hn::Mul(hn::Floor(scaled(hn::Floor(place), per_block, per_block / 2)),
                           splat(cluster_block));
        };
        const Floats left = corner_of(stars.column.get(i));
        const Floats top = corner_of(stars.row.get(i));
        const Bits block = mix(hn::Add(cell_key(grid, left, top), hn::Set(u32, 0x3c6ef372)));
        const Bits own = mix(hn::Xor(stars.random.get(i), block));
        const Floats richness = unit_field<0, 8>(block);
        const Mask joins = hn::Lt(unit_field<0, 12>(own),
                                  hn::Mul(hn::Mul(richness, richness), splat(1.5F * clusters)));
        // Most members lie near the middle, and some straggle.
        const Floats chance = unit_field<12, 12>(own);
        const Floats kept = scaled(hn::Mul(chance, chance), 0.3F, 0.035F);
        const auto gather = [&](Column<float>& places, Floats from, Floats extent,
                                Floats where) HWY_ATTR {
            const Floats middle = hn::Add(from, hn::Mul(extent, scaled(where, 0.6F, 0.2F)));
            const Floats place = places.get(i);
            places.set(i,
                       hn::IfThenElse(joins, hn::Add(middle, hn::Mul(hn::Sub(place, middle), kept)),
                                      place));
        };
        const auto extent = [](uint32_t cells, Floats from) HWY_ATTR {
            return hn::Min(hn::Sub(splat(static_cast<float>(cells)), from), splat(cluster_block));
        };
        gather(stars.column, left, extent(grid.columns, left), unit_field<8, 8>(block));
        gather(stars.row, top, extent(grid.rows, top), unit_field<16, 8>(block));
        gather(stars.share, hn::Zero(f32), splat(1), unit_field<24, 8>(block));
    }
}

HWY_INLINE void apply_magnitudes(const StarUniforms& uniforms, Stars& stars) {
    for (size_t i = 0; i < stars.count; i += lanes) {
        // The number of stars brighter than a given one falls as a power of its light.
        const Floats chance = hn::Add(rank_of(stars, i), splat(rarest_star));
        const Floats natural = hn::Sqrt(hn::Sqrt(hn::Div(splat(above_average), chance)));
        const Floats factor = scaled(natural, uniforms.magnitudes, 1 - uniforms.magnitudes);
        stars.size.set(i, hn::Mul(stars.size.get(i), factor));
        // A large flake or bubble is no brighter for its area than a small one.
        if (!is_particle(uniforms.shape_params.shape))
            stars.amplitude.set(i, hn::Mul(factor, factor));
    }
}

HWY_INLINE void apply_twinkle(const StarUniforms& uniforms, Stars& stars) {
    const auto& phases = uniforms.twinkle_phases;
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Bits bits = mix(stars.random.get(i));
        const Floats phase = pick_phase(bits, phases);
        const Floats wave = sine_of_turns(hn::Add(phase, unit_field<2, 12>(bits)));
        stars.amplitude.set(i, hn::Mul(stars.amplitude.get(i), scaled(wave, uniforms.twinkle / 2,
                                                                      1 - uniforms.twinkle / 2)));
    }
}

HWY_INLINE void apply_lifetime(const StarUniforms& uniforms, const CellGrid& grid, Stars& stars) {
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats age =
            hn::Sub(splat(grid.loops_old), unit_field<14, 18>(mix(stars.random.get(i))));
        const Floats from_end = hn::Min(age, hn::Sub(splat(1), age));
        stars.presence.set(i, clamp_unit(hn::Mul(from_end, splat(1 / uniforms.life_fade))));
    }
}

HWY_INLINE void apply_thinning(float last_rank, Stars& stars) {
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats rank = unit_field<0, 16>(mix(hn::Not(stars.random.get(i))));
        const Floats shown =
            clamp_unit(scaled(rank, -1 / thinning_width, last_rank / thinning_width));
        stars.presence.set(i, hn::Mul(stars.presence.get(i), shown));
    }
}

HWY_INLINE void wrap_round_tube(const Tube& tube, const CellGrid& grid, Stars& stars) {
    const Floats ring_offset = unit_field<0, 16>(hn::Set(u32, grid.seed));
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats column = tube.evenly_spaced
                                  ? hn::Add(hn::Floor(stars.column.get(i)), ring_offset)
                                  : stars.column.get(i);
        const Floats turns = hn::Mul(column, splat(tube.turns_per_column));
        const Floats radius = scaled(stars.row.get(i), tube.radius_per_row, tube.inner_radius);
        stars.column.set(i, hn::Mul(radius, sine_of_turns(hn::Add(turns, splat(0.25F)))));
        stars.row.set(i, hn::Mul(radius, sine_of_turns(turns)));
        // The last column may be only part of a cell.
        stars.presence.set(i, hn::IfThenElseZero(hn::Lt(turns, splat(1)), stars.presence.get(i)));
    }
}

// The batch of stars that starts `first` cells into the run.
HWY_INLINE void find_stars(const StarUniforms& uniforms, const CellGrid& grid, const CellRun& run,
                           uint32_t first, Stars& stars) {
    const size_t count = stars.count = std::min<size_t>(batch_size, run.count - first);
    const auto columns = static_cast<float>(grid.columns);
    Floats index = hn::Iota(f32, static_cast<float>(run.column + first));
    for (size_t i = 0; i < count; i += lanes, index = hn::Add(index, splat(lanes))) {
        const Floats rows_on = hn::Floor(scaled(index, 1 / columns, 0.5F / columns));
        const Floats column = hn::Sub(index, hn::Mul(rows_on, splat(columns)));
        const Floats row = hn::Add(rows_on, splat(static_cast<float>(run.row)));
        stars.column.set(i, column);
        stars.row.set(i, row);
        stars.random.set(i, cell_key(grid, column, row));
    }
    for (size_t i = 0; i < count; i += lanes) {
        const Bits place = mix(stars.random.get(i));
        stars.column.set(i, hn::Add(stars.column.get(i), unit_field<0, 16>(place)));
        stars.row.set(i, hn::Add(stars.row.get(i), unit_field<16, 16>(place)));
        stars.random.set(i, place);
    }
    for (size_t i = 0; i < count; i += lanes) {
        const Bits random = mix(stars.random.get(i));
        stars.random.set(i, random);
        stars.share.set(i, unit_field<20, 12>(random));
        stars.size.set(i, splat(uniforms.star_size));
        stars.amplitude.set(i, splat(1));
        stars.presence.set(i, splat(1));
    }
    if (uniforms.clusters > 0) apply_clusters(uniforms.clusters, grid, stars);
    if (uniforms.magnitudes > 0) apply_magnitudes(uniforms, stars);
    if (uniforms.twinkle > 0) apply_twinkle(uniforms, stars);
    if (grid.fades) apply_lifetime(uniforms, grid, stars);
    if (uniforms.last_rank) apply_thinning(*uniforms.last_rank, stars);
    if (uniforms.tube.turns_per_column > 0) wrap_round_tube(uniforms.tube, grid, stars);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
