#include "raster/lens/lens_pass.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/hash.h"

namespace starwheel {
namespace {

constexpr size_t noise_offsets = 4096;

// Grain keeps its size in the scene, but is never finer than a pixel.
int grain_side(Size size) {
    return std::max(1, (size.shorter_side() + 360) / 1080);
}

}  // namespace

const float* LensFrame::noise_for_row(int y) const {
    return &noise[hash(settings.grain_seed, y / grain_side(light.size())) % noise_offsets];
}

LensPass::LensPass(Size size, Workers workers)
    : size_(size),
      workers_(std::move(workers)),
      scratch_(workers_.count, FloatPlane({size.width + 96, 3})) {
    frame_.column_gains = FloatPlane({size.width, 1});
    frame_.row_gains = FloatPlane({size.height, 1});
    make_noise();
}

void LensPass::make_noise() {
    const auto side = static_cast<size_t>(grain_side(size_));
    // A small picture averages several grains in each pixel.
    const double deviation = std::min(size_.shorter_side() / 1080.0, 1.0);
    frame_.noise.resize(noise_offsets + static_cast<size_t>(size_.width) + 16);
    for (size_t i = 0; i < frame_.noise.size(); ++i) {
        const uint64_t bits = hash(0, static_cast<int64_t>(i / side));
        const double triangular = unit_from(bits) - unit_from(hash(bits, 0));
        frame_.noise[i] = static_cast<float>(std::sqrt(6.0) * deviation * triangular);
    }
}

void LensPass::update_vignette() {
    const float strength = frame_.settings.vignette;
    if (std::exchange(vignette_, strength) == strength) return;
    const auto fill_gains = [&](int side, FloatPlane& gains) {
        for (int i = 0; i < side; ++i) {
            const double out = 2 * (i + 0.5) / side - 1;
            gains.row(0)[i] =
                static_cast<float>(std::exp(-strength * out * out * (0.9 + 0.7 * out * out)));
        }
    };
    fill_gains(size_.width, frame_.column_gains);
    fill_gains(size_.height, frame_.row_gains);
}

void LensPass::begin(const LensSettings& settings, bool has_alpha) {
    frame_.settings = settings;
    frame_.has_alpha = has_alpha;
    const int widest_fringe =
        static_cast<int>(settings.aberration * static_cast<float>(size_.width)) + 40;
    frame_.light.resize(size_, has_alpha ? 4 : 3, settings.aberration > 0 ? widest_fringe : 0);
    if (frame_.scatters() && !frame_.scatter) {
        frame_.scatter.emplace(size_);
        overlaps_ = FloatPlane({frame_.scatter->plane(0).width(), 3 * band_count(size_.height)});
    }
    update_vignette();
}

void LensPass::gather(HdrBand& band, size_t worker) {
    store_band(band, frame_, scratch_[worker], overlaps_);
}

void LensPass::finish_gathering() {
    frame_.sharp_share = 1;
    if (!frame_.scatters()) return;
    const int bands = band_count(size_.height);
    for (int i = 0; i < 3 * bands; ++i) {
        FloatPlane& plane = frame_.scatter->plane(static_cast<size_t>(i % 3));
        const float* const overlap = overlaps_.row(i);
        const int below = i / 3 + 1;
        if (below == bands) {
            std::copy_n(overlap, plane.width(), plane.row(plane.height() - 1));
        } else {
            float* const row = plane.row(below * band_rows / frame_.scatter->step());
            std::transform(row, row + plane.width(), overlap, row, std::plus());
        }
    }
    frame_.sharp_share = frame_.scatter->spread(frame_.settings, workers_);
}

void LensPass::fill(Band& band) const {
    apply_lens(frame_, band);
    if (frame_.settings.poster_count > 0) posterize(frame_, band);
}

void LensPass::fill(HdrBand& band) const {
    apply_lens(frame_, band);
}

bool LensPass::resolve(int top, int rows, const ResolveParams& params,
                       const Surface& surface) const {
    if (frame_.settings.poster_count > 0) return false;
    apply_lens(frame_, top, rows, params, surface);
    return true;
}

}  // namespace starwheel
