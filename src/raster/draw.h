#pragma once

#include <span>

#include "base/primitives.h"
#include "raster/band.h"
#include "raster/low_res_band.h"

// Each draws what falls within the band, and marks where.
namespace starwheel {

void draw_points(const Brush& brush, std::span<const Point> points, Band& band);
void draw_dots(const Brush& brush, std::span<const Dot> dots, Band& band,
               LowResBand<Band>& low_res);
void draw_dots(const Brush& brush, std::span<const Dot> dots, HdrBand& band,
               LowResBand<HdrBand>& low_res);

// The dots of a brush whose shape `has_own_figure`.
void draw_figures(const Brush& brush, std::span<const Dot> dots, Band& band,
                  LowResBand<Band>& low_res);
void draw_figures(const Brush& brush, std::span<const Dot> dots, HdrBand& band,
                  LowResBand<HdrBand>& low_res);

// These draw the streaks with the given indices: smooth ones, and lines of hard pixels.
void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band, LowResBand<Band>& low_res);
void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, HdrBand& band, LowResBand<HdrBand>& low_res);
void draw_lines(const Brush& brush, std::span<const Streak> streaks,
                std::span<const uint32_t> indices, Band& band);

// In the order given.
void draw_sprites(const Brush& brush, std::span<const Sprite> sprites, Band& band);

// `indices` are those of the whole picture.
void draw_field(const Brush& brush, std::span<const uint16_t> indices, Band& band);

void draw_quad(const Brush& brush, Band& band);

// A gradient is often of one colour over most bands, and that colour is often its blend's neutral
// one. Multiplying by white changes only light that is above white, which it clips.
enum class QuadEffect { none, clips_at_white, other };
QuadEffect quad_effect(const Brush& brush, int top, int rows);

void draw_shaded(const Brush& brush, Band& band);
void draw_shaded(const Brush& brush, bool has_alpha, HdrBand& band);

// Blends in the `layer` that a brush was drawn apart in, and leaves that layer dark.
void blend_band(const Brush& brush, Band& layer, Band& band);
// The same with the light up to white. What is above that is dimmed by the layer's coverage.
void blend_band(const Brush& brush, Band& layer, bool has_alpha, HdrBand& band);

}  // namespace starwheel
