#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "base/primitives.h"
#include "raster/brush_queue.h"
#include "raster/frame.h"
#include "raster/packed_field.h"

namespace starwheel {

// Primitives to pixels. Light is summed in saturating integers, and sprites are sorted, so neither
// the order of the primitives nor the worker that handles them can change a byte.
class Rasteriser {
public:
    Rasteriser(Size size, Workers workers);

    // Starts a picture. The brushes, which are drawn in order, must outlive its `params`, and their
    // fields the rasteriser. With `under`, that is what they are drawn on.
    void begin(std::span<const Brush> brushes, const ResolveParams& params,
               const BandSource* under = nullptr);
    PrimitiveSink& sink(size_t worker) { return queue_.sink(worker); }
    [[nodiscard]] size_t held_bytes() const { return queue_.held_bytes(); }
    // Turns the primitives so far into light, which bounds the memory of a very busy picture.
    // They belong to the first `brushes_reached` brushes, and include all sprites of those.
    void flush(size_t brushes_reached);
    void finish(Frame& frame);
    void finish(Image16& image);

    // How the palette of a picture that was one field alone came out.
    [[nodiscard]] std::span<const Rgba> colors_of(const IndexField& field) const {
        return packed_fields_.at(&field).field.colors();
    }
    // Fields are cached by their addresses, so call this once any has been destroyed.
    void forget_fields() {
        queue_.forget_fields();
        packed_fields_.clear();
    }

private:
    struct LoneField {
        PackedField field;
        int revision = 0;
    };

    Band& draw_band(size_t index, size_t worker, Damage::Extent extent);
    void start_band(Band& band);
    void draw_lone_field(Frame& frame);

    Size size_;
    Workers workers_;
    BrushQueue queue_;
    std::vector<std::optional<Band>> bands_;  // For each worker.
    std::vector<LinearRgba16> flushed_;       // The light of earlier passes.
    ResolveParams params_;
    const BandSource* under_ = nullptr;
    LinearRgba16 underlay_;  // The background, when it must be in the band to be covered.
    std::map<const IndexField*, LoneField> packed_fields_;
};

}  // namespace starwheel
