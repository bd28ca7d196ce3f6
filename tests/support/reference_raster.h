#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "base/image.h"
#include "base/primitives.h"

namespace starwheel::test {

// The rasteriser's plain twin: every pixel of every primitive, in doubles, with the true sRGB
// curve.
class ReferenceRaster final : public PrimitiveSink {
public:
    ReferenceRaster(Size size, std::span<const Brush> brushes)
        : size_(size), brushes_(brushes), pixels_(size.area()) {}

    void add(size_t brush, std::span<const Point> points) override;
    void add(size_t brush, std::span<const Dot> dots) override;
    void add(size_t brush, std::span<const Streak> streaks) override;
    // Of square textures, in the order given, over what is there but not the background.
    void add(size_t brush, std::span<const Sprite> sprites) override;

    // Judges the worst pixel.
    [[nodiscard]] testing::AssertionResult matches(const Image& image,
                                                   const LinearRgba16& background) const;

private:
    struct Pixel {
        LinearRgb light = {};
        int additions = 0;
    };

    template <class LevelAt>
    void paint(const LinearRgba16& tint, const LevelAt& level_at);
    void add_block(int column, int row, const Brush& brush, size_t tint, double level);
    void add_line(const Brush& brush, const Streak& streak);

    Size size_;
    std::span<const Brush> brushes_;
    std::vector<Pixel> pixels_;
};

}  // namespace starwheel::test
