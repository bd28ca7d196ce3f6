#include <cmath>
#include <numbers>
#include <random>

#include "raster/enlarge.h"
#include "raster/rasteriser.h"
#include "raster/yuv.h"
#include "support/pictures.h"
#include "support/reference_raster.h"

namespace starwheel::test {
namespace {

// Random primitives, in and around a picture.
class Scatter {
public:
    Scatter(Size size, unsigned seed) : size_(size), random_(seed) {}

    Brush brush(Shape shape, int block) {
        Brush made{.shape = shape, .halo = between(0, 1), .block = block};
        for (LinearRgba16& tint : made.tints) tint = to_tint(light_of({byte(), byte(), byte()}));
        return made;
    }

    void add_one(size_t index, const Brush& brush, bool swept,
                 std::initializer_list<PrimitiveSink*> sinks) {
        const Spot head = spot(brush.shape, swept);
        Spot tail = spot(brush.shape, swept);
        // Level and upright lines are the edge cases of following a line.
        const float length = std::exp2(between(0, 7));
        const float angle = byte() < 64
                                ? static_cast<float>(byte() % 8) * std::numbers::pi_v<float> / 4
                                : between(0, 7);
        tail.x = head.x + length * std::cos(angle);
        tail.y = head.y + length * std::sin(angle);
        const Streak streak{head, tail, byte(), byte() < 80, byte() < 80};
        const Dot dot{head, byte()};
        const Point point{static_cast<uint16_t>(random_() % size_.width / brush.block),
                          static_cast<uint16_t>(random_() % size_.height / brush.block),
                          static_cast<uint16_t>(head.level), byte()};
        for (PrimitiveSink* sink : sinks) {
            if (swept) {
                sink->add(index, {&streak, 1});
            } else if (brush.shape == Shape::pixel) {
                sink->add(index, {&point, 1});
            } else {
                sink->add(index, {&dot, 1});
            }
        }
    }

private:
    float between(float least, float most) {
        return std::lerp(least, most, static_cast<float>(random_() % 65536) / 65536);
    }
    uint8_t byte() { return static_cast<uint8_t>(random_()); }

    Spot spot(Shape shape, bool swept) {
        const float least = swept && shape == Shape::disc ? min_disc_streak_radius : min_dot_radius;
        const float radius = least * std::exp2(byte() < 200 ? between(0, 1.8F) : between(0, 4));
        float reach = 0;
        if (shape == Shape::glow) reach = radius * between(min_glow_reach, 9);
        if (shape == Shape::disc)
            reach = swept ? radius + disc_streak_edge : std::sqrt(radius * (radius + disc_edge));
        return {between(-9, static_cast<float>(size_.width) + 9),
                between(-9, static_cast<float>(size_.height) + 9), radius, reach,
                max_level * std::exp2(between(-9, 0))};
    }

    Size size_;
    std::mt19937 random_;
};

struct Kind {
    Shape shape;
    bool swept;
    int block = 1;
};

// One rasteriser and one frame go from sparse pictures to dense ones and back, so that every way
// of erasing meets every way of writing.
void judge(const std::vector<Kind>& kinds, bool dither) {
    for (const Size size : {Size{1, 1}, Size{3, 70}, Size{70, 1}, Size{203, 97}}) {
        Scatter scatter(size, 7);
        std::vector<Brush> brushes;
        brushes.reserve(kinds.size());
        for (const Kind& kind : kinds) brushes.push_back(scatter.brush(kind.shape, kind.block));
        Rasteriser rasteriser(size, {});
        Frame frame;
        const ResolveParams finish{.background = to_light(light_of({0, 9, 60})), .dither = dither};
        for (const int count : {3, 9, 2, 150, 5, 0, 40, 12}) {
            ReferenceRaster reference(size, brushes);
            rasteriser.begin(brushes, finish);
            for (int i = 0; i < count; ++i) {
                const size_t index = i % kinds.size();
                scatter.add_one(index, brushes[index], kinds[index].swept,
                                {&reference, &rasteriser.sink(0)});
                if (count == 40 && i % 15 == 7) rasteriser.flush(brushes.size());
            }
            rasteriser.finish(frame);
            ASSERT_TRUE(reference.matches(frame.image(), finish.background))
                << count << " at " << to_string(size);
        }
    }
}

TEST(Raster, PixelsMatchTheReference) {
    for_each_target([] { judge({{Shape::pixel, false}, {Shape::pixel, false, 3}}, false); });
}

TEST(Raster, HardLinesMatchTheReference) {
    for_each_target([] { judge({{Shape::pixel, true}, {Shape::pixel, true, 3}}, false); });
}

TEST(Raster, DiscsMatchTheReference) {
    for_each_target([] { judge({{Shape::disc, false}}, true); });
}

TEST(Raster, GlowsMatchTheReference) {
    for_each_target([] { judge({{Shape::glow, false}}, true); });
}

TEST(Raster, DiscStreaksMatchTheReference) {
    for_each_target([] { judge({{Shape::disc, true}}, true); });
}

TEST(Raster, GlowStreaksMatchTheReference) {
    for_each_target([] { judge({{Shape::glow, true}}, true); });
}

TEST(Raster, MixedShapesMatchTheReference) {
    for_each_target([] {
        judge({{Shape::pixel, false}, {Shape::disc, false}, {Shape::disc, true}}, true);
    });
}

TEST(Raster, HazeMatchesTheReference) {
    const Size size{301, 700};
    const Brush brush{
        .shape = Shape::glow, .halo = 0.2F, .tints = {to_tint(light_of({40, 160, 255}))}};
    for (const float reach : {650.0F, 1500.0F, 5000.0F}) {
        const Dot haze{{120.3F, 100.8F, reach / 20, reach, full_level}, 0};
        ReferenceRaster reference(size, {&brush, 1});
        reference.add(0, {&haze, 1});
        for_each_target([&] {
            Rasteriser rasteriser(size, {});
            Frame frame;
            rasteriser.begin({&brush, 1}, {});
            rasteriser.sink(0).add(0, {&haze, 1});
            rasteriser.finish(frame);
            EXPECT_TRUE(reference.matches(frame.image(), {})) << reach;
        });
    }
}

// These are drawn in two parts, one of them on a coarse grid.
TEST(Raster, WideGlowsAndTheirTrailsMatchTheReference) {
    const Size size{403, 299};
    const Brush brush{
        .shape = Shape::glow, .halo = 0.1F, .tints = {to_tint(light_of({255, 160, 40}))}};
    for (const float radius : {3.1F, 13.0F, 40.0F, 150.0F}) {
        const auto spot = [&](float x, float y, float share, float level) {
            return Spot{x, y, share * radius, share * std::max(8 * radius, 120.0F),
                        level * full_level};
        };
        const Dot dot{spot(310.3F, 63.6F, 1, 3), 0};
        const Spot joint = spot(170, 230, 0.8F, 0.5F);
        const Streak trail[] = {{spot(20.4F, 99.1F, 1, 1), joint, 0, false, true},
                                {joint, spot(600, 640, 0.5F, 0.1F), 0, true, false}};
        ReferenceRaster reference(size, {&brush, 1});
        reference.add(0, {&dot, 1});
        reference.add(0, trail);
        for_each_target([&] {
            Rasteriser rasteriser(size, {});
            Frame frame;
            for (int again = 0; again < 2; ++again) {
                rasteriser.begin({&brush, 1}, {});
                rasteriser.sink(0).add(0, {&dot, 1});
                rasteriser.sink(0).add(0, trail);
                rasteriser.finish(frame);
                EXPECT_TRUE(reference.matches(frame.image(), {})) << radius;
            }
        });
    }
}

TEST(Raster, YuvIsBt709InLimitedRange) {
    std::mt19937 random(1);
    for (const Size size : {Size{1, 1}, Size{64, 4}, Size{75, 5}}) {
        Image image{size};
        for (Rgba& pixel : image.pixels)
            pixel = {uint8_t(random()), uint8_t(random()), uint8_t(random()), 255};
        image.pixels[0] = {255, 0, 0, 255};
        const auto luma = [](Rgba p) {
            return 0.2126 * p.red + 0.7152 * p.green + 0.0722 * p.blue;
        };
        const Size chroma{(size.width + 1) / 2, (size.height + 1) / 2};
        for_each_target([&] {
            std::vector<uint8_t> planes(yuv420_bytes(size));
            to_yuv420(image, planes);
            EXPECT_EQ(planes[0], 63);
            for (size_t i = 0; i < size.area(); ++i)
                ASSERT_NEAR(planes[i], 16 + luma(image.pixels[i]) * 219 / 255, 0.53);
            for (int i = 0; i < chroma.width * chroma.height; ++i) {
                double blue = 0;
                double red = 0;
                for (int corner = 0; corner < 4; ++corner) {
                    const Rgba pixel = image.row(std::min(
                        i / chroma.width * 2 + corner / 2,
                        size.height -
                            1))[std::min(i % chroma.width * 2 + corner % 2, size.width - 1)];
                    blue += (pixel.blue - luma(pixel)) / 1.8556 / 4;
                    red += (pixel.red - luma(pixel)) / 1.5748 / 4;
                }
                ASSERT_NEAR(planes[size.area() + i], 128 + blue * 224 / 255, 0.53);
                ASSERT_NEAR(planes[size.area() + chroma.area() + i], 128 + red * 224 / 255, 0.53);
            }
        });
    }
}

TEST(Raster, EnlargingTakesThePixelUnderEachCentre) {
    Image source{{17, 5}};
    for (size_t i = 0; i < source.pixels.size(); ++i)
        source.pixels[i] = {uint8_t(i / 2), 1, 0, 255};
    const Rgba bars{0, 0, 9, 255};
    Frame frame;
    // Each area comes twice, so that the second time only a changed pixel is written.
    for (const Size area :
         {Size{70, 15}, Size{70, 15}, Size{53, 13}, Size{53, 13}, Size{13, 3}, Size{13, 3}}) {
        ++source.pixels[40].green;
        enlarge(source, {{area.width + 5, area.height + 2}, area, bars}, {}, frame);
        const Image& target = frame.image();
        Image expected{target.size};
        std::fill(expected.pixels.begin(), expected.pixels.end(), bars);
        for (int y = 0; y < area.height; ++y) {
            for (int x = 0; x < area.width; ++x) {
                expected.row(y + 1)[x + 2] =
                    source.row(int((y + 0.5) * 5 / area.height))[int((x + 0.5) * 17 / area.width)];
            }
        }
        EXPECT_TRUE(same_pixels(target, expected));
    }
}

}  // namespace
}  // namespace starwheel::test
