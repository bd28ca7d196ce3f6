#include "raster/rasteriser.h"

#include <algorithm>
#include <utility>

#include "raster/draw.h"

namespace starwheel {

Rasteriser::Rasteriser(Size size, Workers workers)
    : size_(size), workers_(std::move(workers)), queue_(size, workers_), bands_(workers_.count) {}

void Rasteriser::begin(std::span<const Brush> brushes, const ResolveParams& params,
                       const BandSource* under) {
    queue_.begin(brushes);
    under_ = under;
    params_ = params;
    const bool covered = std::any_of(brushes.begin(), brushes.end(), [](const Brush& brush) {
        return brush.is_apart() ||
               (brush.covers() && (is_textured(brush.shape) || brush.shape == Shape::field ||
                                   brush.shape == Shape::quad || brush.shape == Shape::shaded));
    });
    underlay_ = covered ? std::exchange(params_.background, {}) : LinearRgba16{};
}

void Rasteriser::draw_lone_field(Frame& frame) {
    const Brush& brush = queue_.brushes().front();
    const auto [entry, is_new] = packed_fields_.try_emplace(brush.field);
    LoneField& lone = entry->second;
    if (std::exchange(lone.revision, brush.field->revision) != brush.field->revision || is_new)
        (lone.field = {}).pack(*brush.field, size_, workers_);
    // What shows through a field is the same for every pixel of one index.
    ResolveParams params = params_;
    const auto through = [&](uint16_t channel) {
        return static_cast<uint16_t>(channel * (opaque - brush.palette.front().coverage) / opaque);
    };
    if (brush.covers())
        params.background = {through(underlay_.red), through(underlay_.green),
                             through(underlay_.blue)};
    lone.field.draw(brush.palette, params, workers_, frame.overwrite(size_));
}

void Rasteriser::start_band(Band& band) {
    if (queue_.is_first_pass() && under_ != nullptr) return under_->fill(band);
    for (int y = 0; y < band.rows(); ++y) {
        if (queue_.is_first_pass()) {
            std::fill_n(band.at(0, y), size_.width, underlay_);
        } else {
            std::copy_n(&flushed_[Size{size_.width, band.top() + y}.area()], size_.width,
                        band.at(0, y));
        }
    }
}

Band& Rasteriser::draw_band(size_t index, size_t worker, Damage::Extent extent) {
    Band& band = made(bands_[worker], size_.width);
    const bool starts_lit =
        !queue_.is_first_pass() || under_ != nullptr || underlay_ != LinearRgba16{};
    band.begin(static_cast<int>(index), size_.height, starts_lit ? Damage::Extent::whole : extent);
    if (starts_lit) start_band(band);
    for (size_t i = 0; i < queue_.brushes().size(); ++i) {
        const Brush& brush = queue_.brushes()[i];
        if (!brush.is_apart()) {
            queue_.draw(i, worker, band);
        } else if (Band* const layer = queue_.draw_apart(i, worker, static_cast<int>(index))) {
            blend_band(brush, *layer, band);
        }
    }
    return band;
}

void Rasteriser::flush(size_t brushes_reached) {
    queue_.begin_pass(brushes_reached);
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
    queue_.end_pass();
}

void Rasteriser::finish(Frame& frame) {
    params_.format = frame.format();
    if (under_ == nullptr && queue_.brushes().size() == 1 &&
        queue_.brushes().front().field != nullptr && !queue_.brushes().front().is_apart())
        return draw_lone_field(frame);
    queue_.begin_pass(queue_.brushes().size());
    const auto bands = static_cast<size_t>(band_count(size_.height));
    if (frame.surface().size != size_ || frame.params_ != params_) {
        frame.overwrite(size_);
        frame.params_ = params_;
        frame.shown_.resize(bands);
        for (Damage& shown : frame.shown_) shown.extent = Damage::Extent::whole;
    }
    const bool only_pixels =
        std::all_of(queue_.brushes().begin(), queue_.brushes().end(),
                    [](const Brush& brush) { return brush.shape == Shape::pixel; });
    const auto extent =
        only_pixels && !params_.dither ? Damage::Extent::pixels : Damage::Extent::cells;
    workers_.for_each(0, bands, [&](size_t index, size_t worker) {
        const int top = static_cast<int>(index) * band_rows;
        const int rows = std::min(band_rows, size_.height - top);
        if (under_ != nullptr && queue_.leaves_alone(top, rows) &&
            under_->resolve(top, rows, params_, frame.surface())) {
            frame.shown_[index].extent = Damage::Extent::whole;
        } else {
            resolve(draw_band(index, worker, extent), params_, frame.surface(),
                    frame.shown_[index]);
        }
    });
}

void Rasteriser::finish(Image16& image) {
    queue_.begin_pass(queue_.brushes().size());
    image.resize(size_);
    workers_.for_each(0, static_cast<size_t>(band_count(size_.height)),
                      [&](size_t index, size_t worker) {
                          resolve(draw_band(index, worker, Damage::Extent::whole), params_, image);
                      });
}

}  // namespace starwheel
