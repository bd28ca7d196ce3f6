#pragma once

#include <vector>

#include "base/primitives.h"
#include "base/size.h"

namespace starwheel {

// One brush's primitives that touch one band.
struct Bin {
    std::vector<Point> points;
    std::vector<Dot> dots;
    std::vector<Sprite> sprites;
    std::vector<uint32_t> streaks;  // Most cross several bands, so these are indices.

    [[nodiscard]] bool is_empty() const {
        return points.empty() && dots.empty() && sprites.empty() && streaks.empty();
    }
};

// Sorts primitives into the bands that they touch, and drops those outside the picture.
class alignas(64) Bins final : public PrimitiveSink {
public:
    // Empties the bins and keeps their memory. The brushes must outlive the next reset.
    void reset(Size size, std::span<const Brush> brushes);

    void add(size_t brush, std::span<const Point> points) override;
    void add(size_t brush, std::span<const Dot> dots) override;
    void add(size_t brush, std::span<const Streak> streaks) override;
    void add(size_t brush, std::span<const Sprite> sprites) override;

    [[nodiscard]] const Bin& bin(size_t brush, size_t band) const {
        return bins_[brush * bands_ + band];
    }
    [[nodiscard]] std::span<const Streak> streaks() const { return streaks_; }
    // Of all but the sprites, which are held until their layer is whole.
    [[nodiscard]] size_t bytes() const;

private:
    Size size_;
    size_t bands_ = 0;
    std::span<const Brush> brushes_;
    std::vector<Bin> bins_;
    std::vector<Streak> streaks_;
};

}  // namespace starwheel
