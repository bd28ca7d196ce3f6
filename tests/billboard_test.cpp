// Titles and logos in space: turned, scaled, tilted, glowing, and at a depth among the stars.
#include <gmock/gmock.h>

#include <numbers>

#include "scene/read.h"
#include "scene/timing.h"
#include "support/export_test.h"
#include "support/picture_measures.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

Scene title_scene(const std::string& keys, const std::string& top = "loop = 0") {
    return scene_from(fmt::format(
        "size = '320x180'\n{}\n[[layer]]\neffect = 'text'\nfont = 'DejaVu Sans Bold'\n{}", top,
        keys));
}

Image solid_square(Rgba color) {
    Image image{{16, 16}};
    std::fill(image.pixels.begin(), image.pixels.end(), color);
    return image;
}

// A blue square on the camera of a layer of green stars.
Scene square_among_stars(const std::string& square_keys, const std::string& star_keys,
                         const std::string& top = "loop = 0") {
    return scene_from(
        fmt::format("size = '320x180'\n{}\n[[layer]]\neffect = 'image'\nfile = 'a.png'\ncamera = "
                    "'main'\n{}\n[[layer]]\nname = 'main'\ncolors = '#00ff00'\n{}",
                    top, square_keys, star_keys),
        "", solid_square({0, 0, 255, 255}));
}

// Of one channel's levels, which are taken as coverage.
struct Blot {
    double area = 0;
    double x = 0;
    double y = 0;
};

Blot blot_of(const Image& image, uint8_t Rgba::*channel = &Rgba::blue) {
    Blot blot;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const double share = image.row(y)[x].*channel / 255.0;
            blot = {blot.area + share, blot.x + share * (x + 0.5), blot.y + share * (y + 0.5)};
        }
    }
    return {blot.area, blot.x / blot.area, blot.y / blot.area};
}

Blot alpha_blot(const Scene& scene, double time_s) {
    return blot_of(picture(scene, time_s, {.transparent = true}), &Rgba::alpha);
}

// The most pixels in a row that are neither clear nor solid.
int widest_edge(const Image& image) {
    int widest = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0, run = 0; x < image.size.width; ++x) {
            const int alpha = image.row(y)[x].alpha;
            run = alpha > 12 && alpha < 243 ? run + 1 : 0;
            widest = std::max(widest, run);
        }
    }
    return widest;
}

TEST(Billboard, ATitleAtRestIsTheFlatTitle) {
    const std::string keys =
        "text = 'Two lines\t\\nof it😀'\nfont_size = 260\ncolors = ['red', 'white']\n"
        "outline = 12\noutline_color = 'blue'\nglow = 1\n";
    const Image flat = picture(title_scene(keys), 0);
    for_each_target([&] {
        const Image turned = picture(title_scene(keys + "rotation = 360"), 0);
        EXPECT_NEAR(total_light(turned) / total_light(flat), 1, 0.04);
        EXPECT_LT(mean_difference(shrunk(turned, 10), shrunk(flat, 10)), 2.5);
    });
}

TEST(Billboard, RotationIsClockwiseAndKeepsAPicturesColours) {
    Image halves = solid_square({200, 40, 10, 255});
    std::fill_n(halves.pixels.begin(), 128, Rgba{10, 90, 220, 255});
    const Image image =
        picture(layer_of("image", "size=200x200 file=a.png scale=0.5 rotation=90", halves), 0);
    EXPECT_EQ(image.row(100)[140], (Rgba{10, 90, 220, 255}));
    EXPECT_EQ(image.row(100)[60], (Rgba{200, 40, 10, 255}));
    EXPECT_EQ(image.row(100)[149], image.row(100)[140]);
    EXPECT_EQ(image.row(100)[150], (Rgba{0, 0, 0, 255}));
}

TEST(Billboard, LightFollowsTheAreaAtEverySizeAndTurn) {
    const Scene scene = title_scene(
        "text = 'Hi, there'\nfont_size = 200\ncolors = '#b0b0b0'\n"
        "scale = [{at = 0, value = 0, ease = 'linear'}, {at = 1, value = 1}]\n"
        "rotation = [{at = 0, value = 0, ease = 'linear'}, {at = 1, value = 500}]");
    Renderer renderer(scene);
    Frame frame;
    const double whole = total_light(picture(scene, 1));
    for (int step = 0; step < 60; ++step) {
        const double scale = std::pow(0.955, step);
        renderer.draw(scale, frame);
        // The smallest has the light of a few pixels, so a share of one pixel is allowed too.
        const double expected = whole * scale * scale;
        EXPECT_NEAR(total_light(frame.image()), expected, 0.02 * expected + 0.1) << scale;
    }
}

TEST(Billboard, HugeLettersAndVectorPicturesHaveEdgesOfAPixel) {
    const Image letter =
        picture(title_scene("text = 'AVA'\nfont_size = 600\nscale = 14\ncenter_x = 2.6"), 0,
                {.transparent = true});
    EXPECT_THAT(widest_edge(letter), testing::AllOf(testing::Ge(1), testing::Le(2)));

    struct Wedge final : VectorPicture {
        Wedge() : VectorPicture(1, 1) {}
        void draw(const Placement& at, Image& image) const override {
            for (int y = 0; y < image.size.height; ++y) {
                for (int x = 0; x < image.size.width; ++x) {
                    const bool is_in =
                        (x + 0.5 - at.left) / at.width < 0.4 + 0.2 * (y + 0.5 - at.top) / at.height;
                    image.row(y)[x] = {255, 255, 255, static_cast<uint8_t>(is_in ? 255 : 0)};
                }
            }
        }
    };
    auto scene = read_scene(
        "size = '320x180'\n[[layer]]\nname = 'main'\ncount = 0\nspeed = 0\n[[layer]]\n"
        "effect = 'image'\nfile = 'a.svg'\nscale = 8\ncamera = 'main'\ndepth = -0.03\nrotation = 5",
        "a.toml");
    auto bitmap = std::make_shared<const Bitmap>(Bitmap{.vector = std::make_shared<Wedge>()});
    ASSERT_FALSE(prepare_scene(*scene, {.image = [&](const std::string&) { return bitmap; }}));
    const Image wedge = picture(*scene, 0, {.transparent = true});
    EXPECT_NEAR(blot_of(wedge, &Rgba::alpha).area, 320 * 90, 200);
    EXPECT_LE(widest_edge(wedge), 2);
}

TEST(Billboard, TiltLeansTheTopAway) {
    const Image image = picture(layer_of("image", "size=200x200 file=a.png scale=0.6 tilt=50",
                                         solid_square({0, 0, 255, 255})),
                                0);
    const auto width_of = [&](int y) {
        return std::count_if(image.row(y), image.row(y + 1),
                             [](Rgba pixel) { return pixel.blue > 127; });
    };
    EXPECT_NEAR(static_cast<double>(width_of(100)), 120, 1);
    EXPECT_LT(width_of(75), 108);
    EXPECT_GT(width_of(135), 138);
    EXPECT_EQ(width_of(60), 0);
}

TEST(Billboard, APictureGlowsOutsideItselfOnly) {
    const Image image = picture(
        layer_of("image", "size=270x270 file=a.png scale=0.4 glow=1 glow_size=80 glow_color=red",
                 solid_square({0, 0, 255, 255})),
        0);
    EXPECT_EQ(image.row(135)[185], (Rgba{0, 0, 255, 255}));
    EXPECT_GT(image.row(135)[191].red, 100);
    EXPECT_GT(image.row(135)[191].red, image.row(135)[199].red + 30);
    EXPECT_EQ(image.row(135)[215].red, 0);
}

TEST(Billboard, ItGrowsAndMovesAsAStarAtItsDepthDoes) {
    const Scene scene = square_among_stars("scale = 0.2\ncenter_x = 0.6\ndepth = 0.75",
                                           "count = 0\nspeed = 0.25\nroll = 10");
    // With the usual field of view, the near plane is a tenth as far as the far plane.
    for (const double time_s : {0.0, 1.0, 2.0, 2.4}) {
        const double zoom = 0.325 / (0.1 + 0.9 * (0.75 - 0.25 * time_s));
        const double turn = (time_s - 2) * 10 * std::numbers::pi / 180;
        const Blot blot = blot_of(picture(scene, time_s));
        EXPECT_NEAR(std::sqrt(blot.area), 36 * zoom, 0.1) << time_s;
        EXPECT_NEAR(blot.x, 160 + 32 * zoom * std::cos(turn), 0.05) << time_s;
        EXPECT_NEAR(blot.y, 90 + 32 * zoom * std::sin(turn), 0.05) << time_s;
    }
    EXPECT_EQ(blot_of(picture(scene, 3.5)).area, 0);
    const Scene kept = square_among_stars("scale = 0.2\nanchor = 'camera'", "count = 0\nroll = 10");
    EXPECT_TRUE(same_pixels(picture(kept, 0), picture(kept, 5), 1));
}

TEST(Billboard, ItHidesTheStarsBehindItAndNotThoseBeforeIt) {
    const std::string stars = "count = 3000\nspeed = 0\nstar_size = 5\nmax_size = 5\n";
    const auto green_at = [&](double depth, const char* more) {
        // Scaled to fill the frame at any depth.
        return total_light(picture(
            square_among_stars(fmt::format("fit = 'cover'\nscale = 4\ndepth = {}\n{}", depth, more),
                               stars),
            0));
    };
    const double all = green_at(0.5, "hidden = true");
    EXPECT_EQ(green_at(-0.02, ""), 0);
    EXPECT_THAT(green_at(0.6, "") / all, testing::AllOf(testing::Gt(0.1), testing::Lt(0.7)));
    EXPECT_GT(green_at(0.8, ""), green_at(0.6, ""));
    EXPECT_NEAR(green_at(1, "") / all, 1, 0.01);
    // Slicing the stars at its depth neither loses nor doubles any.
    const auto moving = [&](const char* keys) {
        return picture(
            square_among_stars(keys, "count = 2000\ntrail = 0.3\nhaze = 1\nstar_size = 4"), 0.4);
    };
    EXPECT_TRUE(same_pixels(moving("depth = 0.7\nscale = 0"), moving("hidden = true")));
}

TEST(Billboard, TheNearerOfTwoCoversTheOther) {
    const std::string title =
        "[[layer]]\neffect = 'text'\nfont = 'pixel'\ntext = 'I'\ncamera = 'main'\nfont_size = "
        "900\n";
    const Image image =
        picture(scene_from("size = '160x90'\n" + title + "colors = 'red'\ndepth = 0.2\n" + title +
                           "colors = 'blue'\ndepth = 0.3\n[[layer]]\nname = 'main'\ncount = 0"),
                0);
    EXPECT_EQ(image.row(45)[80], (Rgba{255, 0, 0, 255}));
}

TEST(Billboard, DustHidesItOnlyFromInFront) {
    const auto blue_at = [](double depth) {
        return blot_of(
                   picture(
                       square_among_stars(
                           fmt::format("fit = 'cover'\nscale = 4\ndepth = {}", depth),
                           "count = 0\n[[layer]]\neffect = 'nebula3d'\ncamera = 'main'\ndensity = "
                           "0\ncore = 0\nrim = 0\n"
                           "colors = 'black'\ndust = 0.8\ndust_color = 'black'\nclear_zone = 0"),
                       0))
                   .area /
               (320 * 180);
    };
    EXPECT_GT(blue_at(-0.03), 0.99);
    EXPECT_LT(blue_at(0.95), 0.8);
}

TEST(Billboard, APassClosesTheLoopAtAnySpeedAndNeverPops) {
    for (const char* flight :
         {"speed = 0.5\nroll = 20", "speed = 0.05", "speed = -0.4", "speed = 0\ndrift = 10"}) {
        const Scene scene = square_among_stars("scale = 0.1\ncenter_x = 0.6",
                                               fmt::format("count = 0\n{}", flight), "loop = 4");
        Renderer renderer(scene);
        Frame frame;
        const auto area_at = [&](double time_s) {
            renderer.draw(time_s, frame);
            return blot_of(frame.image()).area;
        };
        EXPECT_NEAR(area_at(0), 18 * 18, 3) << flight;
        for (int step = 0; step <= 80; ++step) {
            const double area = area_at(step / 20.0 - 1e-4);
            EXPECT_NEAR(area_at(step / 20.0 + 1e-4), area, 2 + 0.02 * area) << flight << step;
        }
    }
}

TEST(Billboard, OnlyALayerWithAFlightIsACamera) {
    auto scene = read_scene(
        "[[layer]]\nname = 'stars'\n[[layer]]\nname = 'main'\neffect = 'text'\ncamera = 'main'",
        "a.toml");
    EXPECT_THAT(describe(check_layers(*scene).value_or(Error{})),
                testing::AllOf(HasSubstr("no camera"), HasSubstr("stars")));
    EXPECT_THAT(notes_on(title_scene("depth = 0.5")),
                testing::ElementsAre(HasSubstr("until camera")));
    EXPECT_THAT(notes_on(square_among_stars("center_x = 0.2", "")), testing::IsEmpty());
}

TEST(Billboard, MovingTextTravelsEvenlyAndLeavesTheFrame) {
    for (const char* more : {"", "rotation = 360"}) {
        const Scene scene =
            title_scene(fmt::format("text = 'HOH'\ncenter_x = [{{at = 0, value = -0.5, ease = "
                                    "'linear'}}, {{at = 2, value = 1.5}}]\n{}",
                                    more));
        const double whole = alpha_blot(scene, 1).area;
        for (const double time_s : {0.585, 0.6, 0.7, 1.3, 1.415})
            EXPECT_NEAR(alpha_blot(scene, time_s).x, 320 * (time_s - 0.5), 0.6) << more << time_s;
        EXPECT_NEAR(alpha_blot(scene, 0.5).area, whole / 2, 0.05 * whole) << more;
        EXPECT_EQ(alpha_blot(scene, 1.7).area, 0) << more;
    }
}

}  // namespace
}  // namespace starwheel::test
