#pragma once

#include <span>
#include <vector>

#include "base/parallel.h"
#include "base/primitives.h"
#include "raster/band.h"
#include "raster/bins.h"
#include "raster/frame.h"

namespace starwheel {

// Primitives to pixels. Light is summed in saturating integers, so neither the order of the
// primitives nor the worker that handles them can change a byte.
class Rasteriser {
public:
    Rasteriser(Size size, Workers workers);

    // Starts a picture. The brushes must outlive `finish`.
    void begin(std::span<const Brush> brushes);
    PrimitiveSink& sink(size_t worker) { return bins_[worker]; }
    // Turns the primitives so far into light, which bounds the memory of a very busy picture.
    void flush();
    void finish(const Finish& finish, Frame& frame);

private:
    Band& draw_band(size_t index, size_t worker, Damage::Extent extent);
    void empty_bins();

    Size size_;
    Workers workers_;
    std::span<const Brush> brushes_;
    std::vector<Bins> bins_;      // For each worker.
    std::vector<Band> bands_;     // For each worker.
    std::vector<Light> flushed_;  // The whole picture's light, when `has_flushed_`.
    bool has_flushed_ = false;
};

}  // namespace starwheel
