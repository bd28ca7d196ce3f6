#include <cmath>
#include <numbers>

#include "effects/star_emitter.h"
#include "raster/rasteriser.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

// One grey star, through the emitter and the rasteriser as an effect draws it.
Image draw_star(Shape shape, uint8_t grey, std::span<const TrailVertex> path,
                Size size = {64, 64}) {
    const LinearRgba16 tint = to_tint(light_of({grey, grey, grey}));
    const Brush brushes[] = {{.shape = Shape::disc, .tints = {tint}},
                             {.shape = Shape::glow, .halo = 0.08F, .tints = {tint}}};
    Rasteriser rasteriser(size, {});
    rasteriser.begin(brushes, {.background = {}, .dither = true});
    StarEmitter emitter({.shape = shape, .halo_size = 8, .glow_brush = 1}, rasteriser.sink(0));
    if (path.size() == 1) {
        emitter.dot(path[0], {0});
    } else {
        emitter.trail(path, {0});
    }
    emitter.flush();
    Frame frame;
    rasteriser.finish(frame);
    return frame.image();
}

struct Spread {
    double least = 1e9;
    double most = 0;

    [[nodiscard]] double variation() const { return most / least - 1; }
};

// Its total light at a hundred places within a pixel, which lies across a band's edge.
Spread slide(Shape shape, uint8_t grey, float radius, float trail_x = 0, float trail_y = 0) {
    Spread spread;
    for (int step = 0; step < 100; ++step) {
        const float x = 30 + static_cast<float>(step % 10) / 10;
        const float y = 31.5F + std::floor(static_cast<float>(step) / 10) / 10;
        const TrailVertex path[] = {{x, y, radius, full_level},
                                    {x + trail_x, y + trail_y, radius, full_level}};
        const double light =
            total_light(draw_star(shape, grey, {path, trail_x == 0 && trail_y == 0 ? 1U : 2U}));
        spread = {std::min(spread.least, light), std::max(spread.most, light)};
    }
    return spread;
}

TEST(LinearRgba16, ALoneStarKeepsItsLightAsItSlides) {
    for (const Shape shape : {Shape::disc, Shape::glow}) {
        for (const uint8_t grey : std::array<uint8_t, 3>{128, 170, 215}) {
            for (int step = 0; step < 32; ++step) {
                const float radius = 1 + static_cast<float>(step * step) / 160;
                EXPECT_LT(slide(shape, grey, radius).variation(), 0.03)
                    << int(shape) << ", grey " << int(grey) << ", radius " << radius;
            }
        }
    }
}

TEST(LinearRgba16, AStreakKeepsItsLightAtAnyAngle) {
    for (const Shape shape : {Shape::disc, Shape::glow}) {
        for (const float radius : {0.3F, 0.5F, 0.8F, 1.0F, 1.4F, 1.7F, 2.5F}) {
            for (const float rise : {0.0F, 3.0F, 10.0F, 20.0F}) {
                EXPECT_LT(slide(shape, 200, radius, 20, rise).variation(), 0.03)
                    << int(shape) << ", radius " << radius << ", rise " << rise;
            }
        }
    }
}

TEST(LinearRgba16, SmallerStarsDimByTheirAreaAndDoNotFlicker) {
    const double full = slide(Shape::disc, 200, 1).most;
    EXPECT_NEAR(full, std::numbers::pi * linear_from_level(200), 0.03 * full);
    for (const Shape shape : {Shape::disc, Shape::glow}) {
        for (const float radius : {0.3F, 0.5F, 0.75F}) {
            const Spread spread = slide(shape, 200, radius);
            EXPECT_NEAR(spread.most / full, radius * radius, 0.03 * radius * radius);
            EXPECT_LT(spread.variation(), 0.04) << radius;
        }
    }
}

TEST(LinearRgba16, TheJointsOfATrailShowNoBeads) {
    for (const Shape shape : {Shape::disc, Shape::glow}) {
        for (const float radius : {0.7F, 3.0F}) {
            std::vector<TrailVertex> path;
            for (const float x : {-40.0F, 30.3F, 71.0F, 110.7F, 190.0F})
                path.push_back({x, 20 + x / 7, radius, full_level});
            const TrailVertex ends[] = {path.front(), path.back()};
            EXPECT_TRUE(same_pixels(draw_star(shape, 200, path, {150, 64}),
                                    draw_star(shape, 200, ends, {150, 64}), 1));
        }
    }
}

TEST(LinearRgba16, AShortTrailLeavesABigStarWhole) {
    for (const Shape shape : {Shape::disc, Shape::glow}) {
        const TrailVertex path[] = {{34, 32, 10, full_level}, {30, 32, 10, 0}};
        const Image image = draw_star(shape, 200, path);
        EXPECT_NEAR(image.row(32)[25].green, image.row(32)[38].green, 3);
    }
}

TEST(LinearRgba16, EveryBackgroundIsExactAndNeverDithered) {
    for_each_target([] {
        for (int level = 0; level < 256; ++level) {
            const Color color{uint8_t(level), uint8_t(255 - level), uint8_t(level / 2)};
            // Too narrow for cells, so that every pixel goes through the dither.
            for (const Size size : {Size{3, 8}, Size{16, 8}}) {
                Rasteriser rasteriser(size, {});
                Frame frame;
                rasteriser.begin({}, {.background = to_light(light_of(color)), .dither = true});
                rasteriser.flush(0);
                rasteriser.finish(frame);
                for (const Rgba pixel : frame.image().pixels)
                    ASSERT_EQ(pixel, (Rgba{color.red, color.green, color.blue, 255})) << level;
            }
        }
    });
}

TEST(LinearRgba16, AHardPixelShowsItsColourExactly) {
    for (const Color color : {Color{255, 255, 255}, Color{200, 40, 20}, Color{155, 176, 254}}) {
        const Image image =
            picture(stars("shape=pixel speed=0 far_brightness=1 count=9 size=320x200 colors=" +
                          to_string(color)),
                    0);
        ASSERT_GT(total_light(image), 0);
        for (const Rgba pixel : image.pixels) {
            if (pixel.red > 0) {
                ASSERT_EQ(pixel, (Rgba{color.red, color.green, color.blue, 255}));
            }
        }
    }
}

TEST(LinearRgba16, OverlapsAddInLinearLightAndRollOff) {
    const Brush brush{.shape = Shape::pixel, .tints = {to_tint(light_of({64, 64, 64}))}};
    Rasteriser rasteriser({200, 1}, {});
    rasteriser.begin({&brush, 1}, {});
    for (uint16_t x = 0; x < 200; ++x) {
        rasteriser.sink(0).add(0, std::vector<Point>(x, {x, 0, uint16_t(full_level), 0}));
    }
    Frame frame;
    rasteriser.finish(frame);
    const auto level = [&](int stars) { return frame.image().pixels[stars].green; };
    EXPECT_NEAR(linear_from_level(level(4)), 4 * linear_from_level(64), 0.005);
    for (int x = 2; x < 200; ++x) {
        EXPECT_GE(level(x), level(x - 1));
        EXPECT_LE(level(x) - level(x - 1), level(x - 1) - level(x - 2) + 1);
    }
    EXPECT_LT(level(20), 252) << "linear 1.0 leaves room to roll off";
    EXPECT_EQ(level(199), 255);
}

TEST(LinearRgba16, DarkGradientsDoNotBand) {
    const Image image = picture(stars("count=0 haze=0.01 haze_color=white haze_size=6000"), 0);
    // Without dither, the means of blocks would step by whole levels.
    double previous = 0;
    double first = 0;
    for (int x = 1040; x < 1900; x += 8) {
        double mean = 0;
        for (int i = 0; i < 64; ++i) {
            const Rgba pixel = image.row(536 + i / 8)[x + i % 8];
            mean += pixel.green / 64.0;
        }
        if (previous > 0) {
            EXPECT_NEAR(mean, previous, 0.75) << x;
        }
        if (previous == 0) first = mean;
        previous = mean;
    }
    EXPECT_GT(first - previous, 15);
}

TEST(LinearRgba16, AlphaCompositesBackToTheOpaquePicture) {
    for_each_target([] {
        const Scene scene = stars(
            "size=333x200 count=6500 shape=glow star_size=2 max_size=4 brightness=1.8 magnitudes=1 "
            "spikes=13 temperature_spread=0.9");
        const Image opaque = picture(scene, 1);
        const Image clear = picture(scene, 1, {.transparent = true});
        int empty = 0;
        for (size_t i = 0; i < clear.pixels.size(); ++i) {
            const Rgba p = clear.pixels[i];
            const auto over_black = [&](int value) {
                return uint8_t(std::lround(value * p.alpha / 255.0));
            };
            ASSERT_EQ((Rgba{over_black(p.red), over_black(p.green), over_black(p.blue), 255}),
                      opaque.pixels[i]);
            ASSERT_EQ(std::max({p.red, p.green, p.blue}), 255) << "no dark ring over white";
            empty += p == Rgba{255, 255, 255, 0} ? 1 : 0;
        }
        EXPECT_GT(empty, 100);
        EXPECT_GT(total_light(opaque), 100);
    });
}

}  // namespace
}  // namespace starwheel::test
