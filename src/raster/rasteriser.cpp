#include "raster/rasteriser.h"

#include <algorithm>

#include "raster/draw.h"

namespace starwheel {

Rasteriser::Rasteriser(Size size, Workers workers)
    : size_(size), workers_(std::move(workers)), bins_(workers_.count) {
    for (size_t worker = 0; worker < workers_.count; ++worker) bands_.emplace_back(size.width);
}

void Rasteriser::begin(std::span<const Brush> brushes) {
    brushes_ = brushes;
    has_flushed_ = false;
    empty_bins();
}

void Rasteriser::empty_bins() {
    for (Bins& bins : bins_) bins.reset(size_, brushes_);
}

Band& Rasteriser::draw_band(size_t index, size_t worker, Damage::Extent extent) {
    Band& band = bands_[worker];
    band.begin(static_cast<int>(index), size_.height,
               has_flushed_ ? Damage::Extent::whole : extent);
    for (int y = 0; has_flushed_ && y < band.rows(); ++y) {
        std::copy_n(&flushed_[Size{size_.width, band.top() + y}.area()], size_.width,
                    band.at(0, y));
    }
    for (size_t i = 0; i < brushes_.size(); ++i) {
        const Brush& brush = brushes_[i];
        const auto draw_swept = brush.shape == Shape::pixel ? draw_lines : draw_streaks;
        for (const Bins& bins : bins_) {
            const Bin& bin = bins.bin(i, index);
            if (!bin.points.empty()) draw_points(brush, bin.points, band);
            if (!bin.dots.empty()) draw_dots(brush, bin.dots, band);
            if (!bin.streaks.empty()) draw_swept(brush, bins.streaks(), bin.streaks, band);
        }
    }
    return band;
}

void Rasteriser::flush() {
    flushed_.resize(size_.area());
    workers_.for_each(0, static_cast<size_t>(band_count(size_.height)),
                      [&](size_t index, size_t worker) {
                          Band& band = draw_band(index, worker, Damage::Extent::whole);
                          for (int y = 0; y < band.rows(); ++y) {
                              std::copy_n(band.at(0, y), size_.width,
                                          &flushed_[Size{size_.width, band.top() + y}.area()]);
                              std::fill_n(band.at(0, y), size_.width, Light{});
                          }
                      });
    has_flushed_ = true;
    empty_bins();
}

void Rasteriser::finish(const Finish& finish, Frame& frame) {
    const auto bands = static_cast<size_t>(band_count(size_.height));
    if (frame.image_.size != size_ || frame.finish_ != finish) {
        frame.overwrite(size_);
        frame.finish_ = finish;
        frame.shown_.resize(bands);
        for (Damage& shown : frame.shown_) shown.extent = Damage::Extent::whole;
    }
    const bool only_pixels = std::all_of(brushes_.begin(), brushes_.end(), [](const Brush& brush) {
        return brush.shape == Shape::pixel;
    });
    const auto extent =
        only_pixels && !finish.dither ? Damage::Extent::pixels : Damage::Extent::cells;
    workers_.for_each(0, bands, [&](size_t index, size_t worker) {
        resolve(draw_band(index, worker, extent), finish, frame.image_, frame.shown_[index]);
    });
}

}  // namespace starwheel
