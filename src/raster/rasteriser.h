#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "base/primitives.h"
#include "raster/band.h"
#include "raster/bins.h"
#include "raster/frame.h"
#include "raster/low_res_band.h"
#include "raster/packed_field.h"

namespace starwheel {

// Primitives to pixels. Light is summed in saturating integers, and sprites are sorted, so neither
// the order of the primitives nor the worker that handles them can change a byte.
class Rasteriser {
public:
    Rasteriser(Size size, Workers workers);

    // Starts a picture. The brushes, which are drawn in order, must outlive its `params`, and their
    // fields the rasteriser.
    void begin(std::span<const Brush> brushes, const ResolveParams& params);
    PrimitiveSink& sink(size_t worker) { return bins_[worker]; }
    // Turns the primitives so far into light, which bounds the memory of a very busy picture.
    // They belong to the first `brushes_reached` brushes, and include all sprites of those.
    void flush(size_t brushes_reached);
    void finish(Frame& frame);
    void finish(Image16& image);

    // How the palette of a picture that was one field alone came out.
    [[nodiscard]] std::span<const Rgba> colors_of(const IndexField& field) const {
        return packed_fields_.at(&field).colors();
    }

private:
    Band& draw_band(size_t index, size_t worker, Damage::Extent extent);
    void draw_brush(size_t number, size_t index, size_t worker, Band& band);
    void draw_in_order(size_t brush, size_t index, size_t worker, Band& band);
    void empty_bins();
    void prepare_bands();
    void draw_lone_field(Frame& frame);

    Size size_;
    Workers workers_;
    std::span<const Brush> brushes_;
    std::vector<Bins> bins_;   // For each worker.
    std::vector<Band> bands_;  // For each worker.
    std::vector<LowResBand> low_res_bands_;
    std::vector<Band> layer_bands_;
    std::vector<LinearRgba16> flushed_;  // The whole picture's light, when `has_flushed_`.
    bool has_flushed_ = false;
    size_t first_unflushed_ = 0;  // The brushes whose fields this pass draws.
    size_t brushes_in_pass_ = 0;
    ResolveParams params_;
    LinearRgba16 underlay_;  // The background, when it must be in the band to be covered.
    std::vector<std::vector<Sprite>> sorted_sprites_;  // For each worker.
    std::map<const IndexField*, std::vector<uint16_t>> field_indices_;
    std::map<const IndexField*, int> revisions_;
    std::map<const IndexField*, PackedField> packed_fields_;
};

}  // namespace starwheel
