// The lens, and the range of the light that reaches it.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <set>

#include "raster/convert.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

const std::string every_flaw =
    "bloom = 1, flare = 1, vignette = 0.5, aberration = 1, grain = 0.5, exposure = 0.5, filmic = "
    "true";

Scene scene_of(std::initializer_list<std::string> layers,
               std::string_view top = "size = '640x360'") {
    std::string text = fmt::format("{}\nlayer = [\n", top);
    for (const std::string& layer : layers) text += fmt::format("{{{}}},\n", layer);
    return scene_from(text + "]\n");
}

std::string lens(std::string_view keys) {
    return fmt::format("effect = 'lens', {}", keys);
}

// One still star at this share of the frame's width.
std::string lone_star(double x, std::string_view more = "brightness = 64") {
    return fmt::format(
        "effect = 'polar', count = 1, speed = 0, min_radius = 0, max_radius = 0, stagger = 0, "
        "depth_cue = 0, star_size = 6, center_x = {}, {}",
        x, more);
}

HdrImage hdr_picture(const Scene& scene, double time_s = 2, RenderOptions options = {}) {
    HdrImage image;
    Renderer(scene, std::move(options)).draw(time_s, image);
    return image;
}

double total_green(const HdrImage& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                           [](double sum, Pixel<float> pixel) { return sum + pixel.green; });
}

TEST(Lens, ABareOneChangesNothing) {
    const std::string stars = "shape = 'glow', brightness = 9, trail = 0.1";
    EXPECT_TRUE(same_pixels(picture(scene_of({stars}), 1),
                            picture(scene_of({stars, "effect = 'lens'"}), 1)));
}

const std::string grey_ramp = "effect = 'gradient', angle = 0, colors = ['black', 'white']";

std::set<std::string> colors_in(const Image& image) {
    std::set<std::string> colors;
    for (const Rgba pixel : image.pixels)
        colors.insert(to_string(Color{pixel.red, pixel.green, pixel.blue}));
    return colors;
}

TEST(Lens, PosterizingLeavesOnlyItsColorsAndDithersBetweenThem) {
    for_each_target([] {
        for (const int dither : {0, 1}) {
            const std::string keys =
                fmt::format("posterize = ['#000', '#454550', '#999', '#fff'], dither = {}", dither);
            const Image image = picture(scene_of({grey_ramp, lens(keys)}, "size = '203x37'"), 0);
            EXPECT_THAT(colors_in(image),
                        testing::ElementsAre("#000000", "#454550", "#999999", "#ffffff"));
            EXPECT_EQ(std::equal(image.row(0), image.row(1), image.row(1)), dither == 0);
        }
    });
}

TEST(Lens, TargetsPosterizeAlikeButForAPixelInTenThousand) {
    for (const char* name : {"retro", "cracktro"}) {
        const Scene scene = preset_scene(name, "size=384x216");
        const Image best = picture(scene, 3.21);
        for_each_target([&] {
            const Image image = picture(scene, 3.21);
            size_t differing = 0;
            for (size_t i = 0; i < image.pixels.size(); ++i)
                differing += image.pixels[i] == best.pixels[i] ? 0U : 1U;
            EXPECT_LE(differing, image.pixels.size() / 10000) << name;
        });
    }
}

TEST(Lens, PosterizingKeepsClearPixelsClear) {
    const Scene scene = scene_of({lone_star(0.5), lens("posterize = ['navy', 'white']")});
    const Image image = picture(scene, 2, {.transparent = true});
    EXPECT_EQ(image.row(0)[0].alpha, 0);
    EXPECT_EQ(image.row(180)[320].alpha, 255);
}

TEST(Lens, APaletteReachesThePosterColors) {
    const Scene scene =
        scene_of({grey_ramp, lens("posterize = ['#2040ff']")}, "size = '16x9'\npalette = ['red']");
    const Rgba pixel = picture(scene, 0).pixels[0];
    EXPECT_GT(pixel.red, 2 * pixel.blue);
}

TEST(Lens, ASceneHasOnlyOne) {
    EXPECT_THAT(
        [] {
            scene_of({lens("bloom = 1"), lens("grain = 1")});
        },
        testing::ThrowsMessage<std::exception>(testing::HasSubstr("only one lens")));
}

// With next to no effect, it must agree with the 16-bit rasteriser, which the reference judges.
TEST(Lens, EveryKindOfLayerReachesIt) {
    for_each_target([] {
        for (const char* layer :
             {"count = 900",
              "shape = 'glow', star_size = 5, trail = 0.2, roll = 30, haze = 0.8, haze_size = 2000",
              "shape = 'pixel', trail = 0.1", "shape = 'bubble'",
              "effect = 'spiral', opacity = 0.5", "effect = 'spiral', blend = 'multiply'",
              "effect = 'nebula', blend = 'screen'",
              "aperture = 40, star_size = 9, blades = 6, count = 80",
              "effect = 'image', file = 'a.png', opacity = 0.5"}) {
            for (const bool transparent : {false, true}) {
                const std::string under = "count = 300, star_size = 6, brightness = 0.3";
                const char* const top = "size = '333x201'\nbackground = '#203040'";
                const auto shown = [&](const Scene& scene) {
                    Image image = picture(scene, 1, {.transparent = transparent});
                    for (Rgba& pixel : image.pixels) pixel = premultiplied(pixel);
                    return image;
                };
                EXPECT_TRUE(
                    same_pixels(shown(scene_of({under, layer}, top)),
                                shown(scene_of({under, layer, lens("exposure = 1e-6")}, top)), 2))
                    << layer << transparent;
            }
        }
    });
}

TEST(Lens, BrightLightKeepsItsRangeAndHue) {
    for (const std::string& layer :
         {lone_star(0.5, "brightness = 100, colors = ['#ff8020']"),
          std::string("count = 300000, star_size = 10, max_size = 10, brightness = 3, colors = "
                      "['#ff8020']"),
          std::string("count = 0, haze = 120, haze_color = '#ff0000'")}) {
        const HdrImage image = hdr_picture(scene_of({layer}, "size = '320x180'"));
        const auto most = *std::max_element(image.pixels.begin(), image.pixels.end(),
                                            [](auto a, auto b) { return a.red < b.red; });
        EXPECT_GT(most.red, 64.0 * white_light / linear_one) << layer;
        const LinearRgb color = light_of({0xff, 0x80, 0x20});
        if (layer.find("haze") == std::string::npos) {
            EXPECT_NEAR(most.green / most.red, color[1] / color[0], 0.005) << layer;
        }
    }
}

TEST(Lens, ExposureIsInStops) {
    const double plain = total_green(hdr_picture(scene_of({lone_star(0.5)})));
    EXPECT_NEAR(total_green(hdr_picture(scene_of({lone_star(0.5), lens("exposure = -3")}))) / plain,
                0.125, 0.001);
}

TEST(Lens, BloomMovesLightWithoutMakingAny) {
    const double plain = total_green(hdr_picture(scene_of({lone_star(0.5)})));
    const HdrImage bloomed = hdr_picture(scene_of({lone_star(0.5), lens("bloom = 1")}));
    EXPECT_NEAR(total_green(bloomed) / plain, 1, 0.06);
    EXPECT_GT(bloomed.row(180)[320 + 60].green, 0.002);
    const char* const grey = "size = '333x201'\nbackground = '#808080'";
    EXPECT_TRUE(same_pixels(picture(scene_of({lens("bloom = 2")}, grey), 0),
                            picture(scene_of({"count = 0"}, grey), 0), 1));
}

TEST(Lens, BloomDoesNotShimmerAsAStarCrossesPixels) {
    // The star moves a pixel at a time, and the glow is read at the same distances from it.
    std::vector<HdrImage> images;
    for (int x = 320; x < 336; ++x)
        images.push_back(hdr_picture(scene_of({lone_star(x / 640.0), lens("bloom = 1")})));
    for (const int distance : {5, 9, 14, 20, 45}) {
        const auto glow = [&](size_t i, int offset) {
            return images[i].row(180)[320 + int(i) + distance + offset].green;
        };
        // No step changes the glow by more than half a pixel of distance would.
        for (size_t i = 1; i < images.size(); ++i) {
            EXPECT_LT(glow(i, 0), 1.02 * (glow(i - 1, 0) + glow(i - 1, -1)) / 2) << distance;
            EXPECT_GT(glow(i, 0), 0.98 * (glow(i - 1, 0) + glow(i - 1, 1)) / 2) << distance;
        }
    }
}

TEST(Lens, BloomIsGoneBeforeAStarLeavesTheFrame) {
    float before = 0;
    float most = 0;
    float biggest_step = 0;
    for (int x = 600; x < 646; ++x) {
        const float glow =
            hdr_picture(scene_of({lone_star(x / 640.0), lens("bloom = 1")})).row(150)[620].green;
        if (x > 600) biggest_step = std::max(biggest_step, std::abs(glow - before));
        most = std::max(most, before = glow);
    }
    EXPECT_LT(before, most / 100);
    EXPECT_LT(biggest_step, most / 9);
}

TEST(Lens, BloomLooksTheSameAtEverySize) {
    const auto glow = [](int height, int distance) {
        const HdrImage image = hdr_picture(
            scene_of({lone_star(0.5), lens("bloom = 1")}, fmt::format("size = '{0}x{0}'", height)));
        return image.row(height / 2)[height / 2 + distance * height / 1080].green;
    };
    for (const int distance : {24, 60, 240}) {
        EXPECT_NEAR(glow(540, distance) / glow(2160, distance), 1, 0.15) << distance;
        EXPECT_NEAR(glow(720, distance) / glow(2160, distance), 1, 0.15) << distance;
    }
}

TEST(Lens, BloomHasAlpha) {
    const Scene scene = scene_of({lone_star(0.5), lens("bloom = 1, grain = 1")});
    const Image clear = picture(scene, 2, {.transparent = true});
    const Rgba glow = clear.row(180)[340];
    EXPECT_GT(glow.alpha, 20);
    EXPECT_LT(glow.alpha, 200);
    EXPECT_NEAR(premultiplied(glow).green, picture(scene, 2).row(180)[340].green, 1);
    EXPECT_EQ(picture(scene_of({lens(every_flaw)}), 2, {.transparent = true}).row(9)[9].alpha, 0);
}

TEST(Lens, AFlareIsLevelAndTakesItsColour) {
    const Image image =
        picture(scene_of({lone_star(0.5), lens("flare = 1, flare_color = '#0000ff'")}), 2);
    EXPECT_GT(image.row(180)[440].blue, 40);
    EXPECT_EQ(image.row(180)[440].red, 0);
    EXPECT_EQ(image.row(60)[320].blue, 0);
}

TEST(Lens, AVignetteDarkensCornersAndFringesGrowOutward) {
    const Image flat =
        picture(scene_of({lens("vignette = 1")}, "size = '64x36'\nbackground = '#c0c0c0'"), 0);
    EXPECT_NEAR(flat.row(18)[32].red, 0xc0, 1);
    EXPECT_LT(flat.row(0)[0].red, 0x60);
    const auto fringe = [](double x) {
        const HdrImage image = hdr_picture(scene_of({lone_star(x), lens("aberration = 2")}));
        const auto middle = [&](float Pixel<float>::*channel) {
            double moment = 0;
            double sum = 0;
            for (int i = 0; i < 640; ++i) {
                moment += i * double{image.row(180)[i].*channel};
                sum += image.row(180)[i].*channel;
            }
            return moment / sum;
        };
        return middle(&Pixel<float>::red) - middle(&Pixel<float>::blue);
    };
    EXPECT_NEAR(fringe(0.5), 0, 0.1);
    EXPECT_NEAR(fringe(0.9), 2 * 0.01 * 256, 0.3);
}

TEST(Lens, FilmicBurnsAPureColourToWhiteAndKeepsTheDarks) {
    const Image star = picture(
        scene_of({lone_star(0.5, "brightness = 64, colors = ['#0000ff']"), lens("filmic = true")}),
        2);
    EXPECT_GE(star.row(180)[320].red, 250);
    const char* const dark = "size = '64x36'\nbackground = '#102850'";
    EXPECT_TRUE(same_pixels(picture(scene_of({lens("filmic = true")}, dark), 0),
                            picture(scene_of({"count = 0"}, dark), 0), 1));
}

TEST(Lens, GrainChangesKeepsTheMeanAndLoops) {
    const Scene scene =
        scene_of({lens("grain = 1")}, "size = '1080x1080'\nloop = 1.7\nbackground = '#606060'");
    const Image first = picture(scene, 0);
    EXPECT_GT(difference(first, picture(scene, 0.1)), 3 * double(first.size.area()));
    EXPECT_TRUE(same_pixels(first, picture(scene, 1.7)));
    EXPECT_NEAR(total_light(first) / double(first.size.area()), linear_from_level(0x60), 0.003);
}

TEST(Lens, LaterLayersKeepTheirExactColours) {
    const Image image = picture(scene_of({"brightness = 50", lens(every_flaw),
                                          "effect = 'gradient', colors = ['#e0402a']"}),
                                1);
    for (const Rgba pixel : image.pixels) ASSERT_EQ(pixel, (Rgba{0xe0, 0x40, 0x2a, 255}));
}

TEST(Lens, ThreadsPassesAndTargetsChangeNothing) {
    // So many stars are drawn in several passes.
    const Scene scene =
        scene_of({"effect = 'nebula'",
                  "count = 400000, brightness = 0.3, magnitudes = 1, shape = 'glow', haze = 30",
                  lens(every_flaw), "shape = 'bubble', count = 9"},
                 "size = '333x201'");
    const Image alone = picture(scene, 1);
    EXPECT_TRUE(same_pixels(alone, picture(scene, 1, {.workers = real_threads(5)})));
    for_each_target([&] { EXPECT_TRUE(same_pixels(alone, picture(scene, 1), 1)); });
}

}  // namespace
}  // namespace starwheel::test
