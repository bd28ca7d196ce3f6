#include "raster/rasteriser.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "raster/draw.h"

namespace starwheel {

Rasteriser::Rasteriser(Size size, Workers workers)
    : size_(size),
      workers_(std::move(workers)),
      bins_(workers_.count),
      sorted_sprites_(workers_.count) {}

void Rasteriser::begin(std::span<const Brush> brushes, const ResolveParams& params) {
    brushes_ = brushes;
    params_ = params;
    const bool covered = std::any_of(brushes.begin(), brushes.end(), [](const Brush& brush) {
        return brush.is_apart() ||
               (brush.covers() && (is_textured(brush.shape) || brush.shape == Shape::field ||
                                   brush.shape == Shape::quad));
    });
    underlay_ = covered ? std::exchange(params_.background, {}) : LinearRgba16{};
    for (const Brush& brush : brushes) {
        if (brush.field == nullptr ||
            std::exchange(revisions_[brush.field], brush.field->revision) == brush.field->revision)
            continue;
        field_indices_.erase(brush.field);
        packed_fields_.erase(brush.field);
    }
    has_flushed_ = false;
    first_unflushed_ = 0;
    empty_bins();
}

// Bands and fields' indices are made when first needed: a lone field needs neither.
void Rasteriser::prepare_bands() {
    while (bands_.size() < workers_.count) {
        bands_.emplace_back(size_.width);
        low_res_bands_.emplace_back(size_.width);
    }
    for (const Brush& brush : brushes_) {
        while (brush.is_apart() && layer_bands_.size() < workers_.count)
            layer_bands_.emplace_back(size_.width);
        if (brush.field == nullptr || field_indices_.contains(brush.field)) continue;
        std::vector<uint16_t>& indices = field_indices_[brush.field];
        const int stride = size_.width + field_padding;
        indices.resize(Size{stride, size_.height}.area());
        workers_.for_each(0, static_cast<size_t>(size_.height), [&](size_t y, size_t /*worker*/) {
            brush.field->fill_row(static_cast<int>(y), &indices[y * static_cast<size_t>(stride)]);
        });
    }
}

void Rasteriser::draw_lone_field(Frame& frame) {
    const Brush& brush = brushes_.front();
    const auto [entry, is_new] = packed_fields_.try_emplace(brush.field);
    if (is_new) entry->second.pack(*brush.field, size_, workers_);
    // What shows through a field is the same for every pixel of one index.
    ResolveParams params = params_;
    const auto through = [&](uint16_t channel) {
        return static_cast<uint16_t>(channel * (opaque - brush.palette.front().coverage) / opaque);
    };
    if (brush.covers())
        params.background = {through(underlay_.red), through(underlay_.green),
                             through(underlay_.blue)};
    entry->second.draw(brush.palette, params, workers_, frame.overwrite(size_));
}

void Rasteriser::draw_in_order(size_t brush, size_t index, size_t worker, Band& band) {
    std::vector<Sprite>& sprites = sorted_sprites_[worker];
    sprites.clear();
    for (const Bins& bins : bins_) {
        const std::vector<Sprite>& more = bins.bin(brush, index).sprites;
        sprites.insert(sprites.end(), more.begin(), more.end());
    }
    std::sort(sprites.begin(), sprites.end(), [](const Sprite& a, const Sprite& b) {
        return std::tie(b.depth, a.x, a.y, a.radius, a.tint, a.level, a.coverage) <
               std::tie(a.depth, b.x, b.y, b.radius, b.tint, b.level, b.coverage);
    });
    draw_sprites(brushes_[brush], sprites, band);
}

void Rasteriser::empty_bins() {
    for (Bins& bins : bins_) bins.reset(size_, brushes_);
}

void Rasteriser::draw_brush(size_t number, size_t index, size_t worker, Band& band) {
    const Brush& brush = brushes_[number];
    const bool is_due = number >= first_unflushed_ && number < brushes_in_pass_;
    if (brush.field != nullptr && is_due) draw_field(brush, field_indices_.at(brush.field), band);
    if (brush.shape == Shape::quad && is_due) draw_quad(brush, band);
    if (is_textured(brush.shape)) draw_in_order(number, index, worker, band);
    LowResBand& low_res = low_res_bands_[worker];
    for (const Bins& bins : bins_) {
        const Bin& bin = bins.bin(number, index);
        if (!bin.points.empty()) draw_points(brush, bin.points, band);
        if (!bin.dots.empty()) draw_dots(brush, bin.dots, band, low_res);
        if (bin.streaks.empty()) continue;
        if (brush.shape == Shape::pixel) {
            draw_lines(brush, bins.streaks(), bin.streaks, band);
        } else {
            draw_streaks(brush, bins.streaks(), bin.streaks, band, low_res);
        }
    }
    low_res.spread_over(band);
}

Band& Rasteriser::draw_band(size_t index, size_t worker, Damage::Extent extent) {
    Band& band = bands_[worker];
    band.begin(static_cast<int>(index), size_.height,
               has_flushed_ || underlay_ != LinearRgba16{} ? Damage::Extent::whole : extent);
    for (int y = 0; !has_flushed_ && underlay_ != LinearRgba16{} && y < band.rows(); ++y) {
        std::fill_n(band.at(0, y), size_.width, underlay_);
    }
    for (int y = 0; has_flushed_ && y < band.rows(); ++y) {
        std::copy_n(&flushed_[Size{size_.width, band.top() + y}.area()], size_.width,
                    band.at(0, y));
    }
    for (size_t i = 0; i < brushes_.size(); ++i) {
        const Brush& brush = brushes_[i];
        if (!brush.is_apart()) {
            draw_brush(i, index, worker, band);
            continue;
        }
        Band& apart = layer_bands_[worker];
        if (i == 0 || !brushes_[i - 1].shares_band_with(brush))
            apart.begin(static_cast<int>(index), size_.height, Damage::Extent::cells);
        draw_brush(i, index, worker, apart);
        if (i + 1 == brushes_.size() || !brush.shares_band_with(brushes_[i + 1]))
            blend_band(brush, apart, band);
    }
    return band;
}

void Rasteriser::flush(size_t brushes_reached) {
    prepare_bands();
    brushes_in_pass_ = brushes_reached;
    flushed_.resize(size_.area());
    workers_.for_each(0, static_cast<size_t>(band_count(size_.height)),
                      [&](size_t index, size_t worker) {
                          Band& band = draw_band(index, worker, Damage::Extent::whole);
                          for (int y = 0; y < band.rows(); ++y) {
                              std::copy_n(band.at(0, y), size_.width,
                                          &flushed_[Size{size_.width, band.top() + y}.area()]);
                              std::fill_n(band.at(0, y), size_.width, LinearRgba16{});
                          }
                      });
    has_flushed_ = true;
    first_unflushed_ = brushes_reached;
    empty_bins();
}

void Rasteriser::finish(Frame& frame) {
    params_.format = frame.format();
    if (brushes_.size() == 1 && brushes_.front().field != nullptr && !brushes_.front().is_apart())
        return draw_lone_field(frame);
    prepare_bands();
    brushes_in_pass_ = brushes_.size();
    const auto bands = static_cast<size_t>(band_count(size_.height));
    if (frame.surface().size != size_ || frame.params_ != params_) {
        frame.overwrite(size_);
        frame.params_ = params_;
        frame.shown_.resize(bands);
        for (Damage& shown : frame.shown_) shown.extent = Damage::Extent::whole;
    }
    const bool only_pixels = std::all_of(brushes_.begin(), brushes_.end(), [](const Brush& brush) {
        return brush.shape == Shape::pixel;
    });
    const auto extent =
        only_pixels && !params_.dither ? Damage::Extent::pixels : Damage::Extent::cells;
    workers_.for_each(0, bands, [&](size_t index, size_t worker) {
        resolve(draw_band(index, worker, extent), params_, frame.surface(), frame.shown_[index]);
    });
}

void Rasteriser::finish(Image16& image) {
    prepare_bands();
    brushes_in_pass_ = brushes_.size();
    image.resize(size_);
    workers_.for_each(0, static_cast<size_t>(band_count(size_.height)),
                      [&](size_t index, size_t worker) {
                          resolve(draw_band(index, worker, Damage::Extent::whole), params_, image);
                      });
}

}  // namespace starwheel
