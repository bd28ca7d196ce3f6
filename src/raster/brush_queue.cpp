#include "raster/brush_queue.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "raster/draw.h"

namespace starwheel {
namespace {

template <class AnyBand>
void draw_smooth(const Brush& brush, size_t number, std::span<const Bins> all_bins, AnyBand& band,
                 LowResBand<AnyBand>& low_res) {
    for (const Bins& bins : all_bins) {
        const Bin& bin = bins.bin(number, static_cast<size_t>(band.top() / band_rows));
        if (!bin.dots.empty()) draw_dots(brush, bin.dots, band, low_res);
        if (!bin.streaks.empty()) draw_streaks(brush, bins.streaks(), bin.streaks, band, low_res);
    }
    low_res.spread_over(band);
}

}  // namespace

BrushQueue::BrushQueue(Size size, Workers workers)
    : size_(size),
      workers_(std::move(workers)),
      bins_(workers_.count),
      sorted_sprites_(workers_.count),
      low_res_(workers_.count),
      hdr_low_res_(workers_.count),
      layer_bands_(workers_.count) {}

void BrushQueue::begin(std::span<const Brush> brushes) {
    brushes_ = brushes;
    passes_ = 0;
    first_due_ = 0;
    empty_bins();
}

void BrushQueue::empty_bins() {
    for (Bins& bins : bins_) bins.reset(size_, brushes_);
}

size_t BrushQueue::held_bytes() const {
    size_t sum = 0;
    for (const Bins& bins : bins_) sum += bins.bytes();
    return sum;
}

void BrushQueue::update_indices(const IndexField& field) {
    Indices& indices = indices_[&field];
    if (std::exchange(indices.revision, field.revision) == field.revision && !indices.rows.empty())
        return;
    const int stride = size_.width + field_padding;
    indices.rows.resize(Size{stride, size_.height}.area());
    workers_.for_each(0, static_cast<size_t>(size_.height), [&](size_t y, size_t /*worker*/) {
        field.fill_row(static_cast<int>(y), &indices.rows[y * static_cast<size_t>(stride)]);
    });
}

void BrushQueue::begin_pass(size_t brushes_reached) {
    brushes_in_pass_ = brushes_reached;
    for (const Brush& brush : brushes_) {
        if (brush.field != nullptr) update_indices(*brush.field);
    }
}

void BrushQueue::end_pass() {
    ++passes_;
    first_due_ = brushes_in_pass_;
    empty_bins();
}

bool BrushQueue::leaves_alone(int top, int rows) const {
    for (size_t number = 0; number < brushes_.size(); ++number) {
        const Brush& brush = brushes_[number];
        if (brush.shape == Shape::field || brush.shape == Shape::shaded ||
            (brush.shape == Shape::quad && quad_effect(brush, top, rows) == QuadEffect::other))
            return false;
        for (const Bins& bins : bins_) {
            if (!bins.bin(number, static_cast<size_t>(top / band_rows)).is_empty()) return false;
        }
    }
    return is_first_pass();
}

bool BrushQueue::only_clips(size_t number, const HdrBand& band) const {
    return brushes_[number].shape == Shape::quad && is_due(number) &&
           quad_effect(brushes_[number], band.top(), band.rows()) == QuadEffect::clips_at_white;
}

void BrushQueue::draw_sprites_in_order(size_t number, size_t worker, Band& band) {
    std::vector<Sprite>& sprites = sorted_sprites_[worker];
    sprites.clear();
    for (const Bins& bins : bins_) {
        const std::vector<Sprite>& more =
            bins.bin(number, static_cast<size_t>(band.top() / band_rows)).sprites;
        sprites.insert(sprites.end(), more.begin(), more.end());
    }
    std::sort(sprites.begin(), sprites.end(), [](const Sprite& a, const Sprite& b) {
        return std::tie(b.depth, a.x, a.y, a.radius, a.tint, a.level, a.coverage, a.turns) <
               std::tie(a.depth, b.x, b.y, b.radius, b.tint, b.level, b.coverage, b.turns);
    });
    draw_sprites(brushes_[number], sprites, band);
}

void BrushQueue::draw(size_t number, size_t worker, Band& band) {
    const Brush& brush = brushes_[number];
    switch (brush.shape) {
        case Shape::pixel:
            for (const Bins& bins : bins_) {
                const Bin& bin = bins.bin(number, static_cast<size_t>(band.top() / band_rows));
                if (!bin.points.empty()) draw_points(brush, bin.points, band);
                if (!bin.streaks.empty()) draw_lines(brush, bins.streaks(), bin.streaks, band);
            }
            return;
        case Shape::disc:
        case Shape::glow:
        case Shape::bokeh:
        case Shape::flake:
        case Shape::crystal:
        case Shape::air:
            return draw_smooth(brush, number, bins_, band, made(low_res_[worker], size_.width));
        case Shape::bubble:
        case Shape::sprite:
            return draw_sprites_in_order(number, worker, band);
        case Shape::field:
            if (is_due(number)) draw_field(brush, indices_.at(brush.field).rows, band);
            return;
        case Shape::quad:
            if (is_due(number) && quad_effect(brush, band.top(), band.rows()) == QuadEffect::other)
                draw_quad(brush, band);
            return;
        case Shape::shaded:
            if (is_due(number)) draw_shaded(brush, band);
            return;
    }
}

void BrushQueue::draw(size_t number, size_t worker, bool has_alpha, HdrBand& band) {
    const Brush& brush = brushes_[number];
    if (brush.shape != Shape::shaded)
        return draw_smooth(brush, number, bins_, band, made(hdr_low_res_[worker], size_.width));
    if (is_due(number)) draw_shaded(brush, has_alpha, band);
}

Band* BrushQueue::draw_apart(size_t number, size_t worker, int index) {
    const Brush& brush = brushes_[number];
    Band& apart = made(layer_bands_[worker], size_.width);
    if (number == 0 || !brushes_[number - 1].shares_band_with(brush))
        apart.begin(index, size_.height, Damage::Extent::cells);
    draw(number, worker, apart);
    const bool is_whole =
        number + 1 == brushes_.size() || !brush.shares_band_with(brushes_[number + 1]);
    return is_whole && !apart.is_dark() ? &apart : nullptr;
}

}  // namespace starwheel
