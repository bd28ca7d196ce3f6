#include "raster/hdr_rasteriser.h"

#include <algorithm>
#include <utility>

#include "raster/draw.h"

namespace starwheel {

HdrRasteriser::HdrRasteriser(Size size, Workers workers)
    : size_(size),
      workers_(std::move(workers)),
      queue_(size, workers_),
      bands_(workers_.count),
      narrow_bands_(workers_.count) {}

void HdrRasteriser::begin(std::span<const Brush> brushes, LinearRgba16 background, bool has_alpha,
                          const BandSource* under) {
    queue_.begin(brushes);
    background_ = background;
    has_alpha_ = has_alpha;
    under_ = under;
}

int32_t* HdrRasteriser::flushed_row(const HdrBand& band, int y) {
    return flushed_.data() + (band.top() + y) * band.stride();
}

void HdrRasteriser::start_band(HdrBand& band) {
    const std::array<int32_t, HdrBand::planes> background = {
        background_.red, background_.green, background_.blue, background_.coverage};
    const bool is_ready = band.is_blank && band.background == background;
    band.background = background;
    band.is_blank = false;
    if (!queue_.is_first_pass()) {
        std::copy(flushed_row(band, 0), flushed_row(band, band.rows()), band.at(0, 0));
    } else if (under_ != nullptr) {
        under_->fill(band);
    } else if (!is_ready) {
        fill_background(band, has_alpha_);
    }
}

void HdrRasteriser::draw_brushes(size_t worker, HdrBand& band) {
    const int index = band.top() / band_rows;
    const std::span<const Brush> brushes = queue_.brushes();
    for (size_t i = 0; i < brushes.size(); ++i) {
        const Brush& brush = brushes[i];
        if (brush.is_hdr()) {
            queue_.draw(i, worker, has_alpha_, band);
        } else if (!brush.is_apart()) {
            Band& narrow = made(narrow_bands_[worker], size_.width);
            narrow.begin(index, size_.height, Damage::Extent::cells);
            queue_.draw(i, worker, narrow);
            merge(narrow, brush.gain, has_alpha_, band);
        } else if (queue_.only_clips(i, band)) {
            clip_at_white(band, has_alpha_);
        } else if (Band* const layer = queue_.draw_apart(i, worker, index)) {
            blend_band(brush, *layer, has_alpha_, band);
        }
    }
}

void HdrRasteriser::draw_bands(size_t brushes_reached, const TakeBand& take) {
    queue_.begin_pass(brushes_reached);
    workers_.for_each(0, static_cast<size_t>(band_count(size_.height)),
                      [&](size_t index, size_t worker) {
                          HdrBand& band = made(bands_[worker], size_.width);
                          const int top = static_cast<int>(index) * band_rows;
                          band.move_to(top, std::min(band_rows, size_.height - top));
                          start_band(band);
                          draw_brushes(worker, band);
                          take(band, worker);
                      });
}

void HdrRasteriser::flush(size_t brushes_reached) {
    flushed_.resize(static_cast<size_t>(made(bands_.front(), size_.width).stride() * size_.height));
    draw_bands(brushes_reached, [&](HdrBand& band, size_t /*worker*/) {
        std::copy(band.at(0, 0), band.at(0, band.rows()), flushed_row(band, 0));
    });
    queue_.end_pass();
}

void HdrRasteriser::finish(const TakeBand& take) {
    draw_bands(queue_.brushes().size(), take);
}

}  // namespace starwheel
