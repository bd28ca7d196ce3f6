#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "raster/bins.h"
#include "raster/low_res_band.h"

namespace starwheel {

// A picture's brushes and their primitives, sorted into bands and ready to draw. A very busy
// picture is drawn in several passes, to bound the memory of its primitives.
class BrushQueue {
public:
    BrushQueue(Size size, Workers workers);

    // The brushes must outlive the picture, and their fields the queue.
    void begin(std::span<const Brush> brushes);
    PrimitiveSink& sink(size_t worker) { return bins_[worker]; }
    [[nodiscard]] std::span<const Brush> brushes() const { return brushes_; }
    // What the primitives of this pass take, but for sprites.
    [[nodiscard]] size_t held_bytes() const;

    // The primitives so far belong to the first `brushes_reached` brushes, and include all sprites
    // of those.
    void begin_pass(size_t brushes_reached);
    void end_pass();
    [[nodiscard]] bool is_first_pass() const { return passes_ == 0; }

    // Whether these rows, which are a band's, keep the pixels that lie under the brushes.
    [[nodiscard]] bool leaves_alone(int top, int rows) const;
    // Whether a brush does no more to the band than to clip its light at white.
    [[nodiscard]] bool only_clips(size_t number, const HdrBand& band) const;

    // Draws a brush that is not drawn apart.
    void draw(size_t number, size_t worker, Band& band);
    // The same for one that `is_hdr`.
    void draw(size_t number, size_t worker, bool has_alpha, HdrBand& band);
    // Draws one that is, in the band numbered `index`. Returns that band of its layer once the
    // layer is whole, if it holds anything; the caller blends it in, which leaves it dark.
    Band* draw_apart(size_t number, size_t worker, int index);
    // Fields are cached by their addresses, so call this once any has been destroyed.
    void forget_fields() { indices_.clear(); }

private:
    struct Indices {
        int revision = 0;
        std::vector<uint16_t> rows;
    };

    [[nodiscard]] bool is_due(size_t number) const {
        return number >= first_due_ && number < brushes_in_pass_;
    }
    void update_indices(const IndexField& field);
    void draw_sprites_in_order(size_t number, size_t worker, Band& band);
    void empty_bins();

    Size size_;
    Workers workers_;
    std::span<const Brush> brushes_;
    int passes_ = 0;
    size_t first_due_ = 0;  // The first brush whose field or quad this pass draws.
    size_t brushes_in_pass_ = 0;
    std::map<const IndexField*, Indices> indices_;

    // One of each for each worker:
    std::vector<Bins> bins_;
    std::vector<std::vector<Sprite>> sorted_sprites_;
    std::vector<std::optional<LowResBand<Band>>> low_res_;
    std::vector<std::optional<LowResBand<HdrBand>>> hdr_low_res_;
    std::vector<std::optional<Band>> layer_bands_;
};

// Working memory is made when it is first needed, since most pictures need little of it.
template <class Scratch>
Scratch& made(std::optional<Scratch>& scratch, int width) {
    return scratch ? *scratch : scratch.emplace(width);
}

}  // namespace starwheel
