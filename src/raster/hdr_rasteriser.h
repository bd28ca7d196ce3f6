#pragma once

#include <functional>

#include "raster/brush_queue.h"

namespace starwheel {

// Primitives to light of any brightness, for a lens or a file of linear light. Stars and shaded
// brushes are drawn at full range. The others are drawn in 16 bits and then merged in.
class HdrRasteriser {
public:
    HdrRasteriser(Size size, Workers workers);

    // As for `Rasteriser`.
    void begin(std::span<const Brush> brushes, LinearRgba16 background, bool has_alpha,
               const BandSource* under = nullptr);
    PrimitiveSink& sink(size_t worker) { return queue_.sink(worker); }
    [[nodiscard]] size_t held_bytes() const { return queue_.held_bytes(); }
    void flush(size_t brushes_reached);

    // Hands each finished band to `take`, with the number of the worker that calls.
    using TakeBand = std::function<void(HdrBand& band, size_t worker)>;
    void finish(const TakeBand& take);
    void forget_fields() { queue_.forget_fields(); }

private:
    void draw_bands(size_t brushes_reached, const TakeBand& take);
    void start_band(HdrBand& band);
    void draw_brushes(size_t worker, HdrBand& band);
    [[nodiscard]] int32_t* flushed_row(const HdrBand& band, int y);

    Size size_;
    Workers workers_;
    BrushQueue queue_;
    LinearRgba16 background_;
    bool has_alpha_ = false;
    const BandSource* under_ = nullptr;
    std::vector<std::optional<HdrBand>> bands_;  // For each worker, like the next.
    std::vector<std::optional<Band>> narrow_bands_;
    std::vector<int32_t> flushed_;  // The light of earlier passes.
};

}  // namespace starwheel
