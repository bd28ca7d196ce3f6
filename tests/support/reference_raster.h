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
    // In the order given. Like the next two, they cover what is there but not the background that
    // `matches` takes.
    void add(size_t brush, std::span<const Sprite> sprites) override;
    void add_quad(size_t brush);
    void add_field(size_t brush);

    // A background that can be covered.
    void fill(const LinearRgba16& background);
    // Blends in a layer in which a brush that `is_apart` was drawn.
    void blend(size_t brush, const ReferenceRaster& layer);

    // Judges the worst pixel.
    [[nodiscard]] testing::AssertionResult matches(const Image& image,
                                                   const LinearRgba16& background) const;

private:
    struct Pixel {
        LinearRgb light = {};  // In the layer of an sRGB brush, the units of its texels.
        double coverage = 0;   // From 0 to 1.
        int additions = 0;
        bool was_encoded = false;  // It went to sRGB and back.
    };
    struct Box {
        double left;
        double top;
        double width;
        double height;
    };
    using Gains = std::array<double, 4>;

    void stretch(const Texture::Level& level, const Box& box, const Gains& gains);
    static void cover(Pixel& pixel, const Gains& texel);

    template <class LevelAt>
    void paint(const LinearRgba16& tint, const LevelAt& level_at);
    void add_block(int column, int row, const Brush& brush, size_t tint, double level);
    void add_line(const Brush& brush, const Streak& streak);

    Size size_;
    std::span<const Brush> brushes_;
    std::vector<Pixel> pixels_;
};

}  // namespace starwheel::test
