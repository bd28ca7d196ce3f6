// Snow, bubbles of air, flawed bokeh, shaped trails, and the wind and light that stars are in.
#include <algorithm>
#include <cmath>

#include "engine/renderer.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

// The light in the middle third of the columns, or in the rest.
double light_of_columns(const Image& image, bool middle, uint8_t Rgba::*channel = &Rgba::green) {
    double sum = 0;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        const int third = 3 * (static_cast<int>(i) % image.size.width) / image.size.width;
        if ((third == 1) == middle) sum += linear_from_level(image.pixels[i].*channel);
    }
    return sum;
}

size_t lit_pixels(const Image& image) {
    return static_cast<size_t>(
        std::ranges::count_if(image.pixels, [](Rgba pixel) { return pixel.green > 8; }));
}

Image lone_particle(const std::string& keys, double time_s = 0) {
    return picture(
        layer_of(
            "polar",
            "size=400x400 loop=8 lifetime=8 stagger=0 count=1 speed=0 min_radius=0 max_radius=0 "
            "size_growth=0 depth_cue=0 star_size=200 max_size=200 brightness=0.4 sprite_spin=90 " +
                keys),
        4 + time_s);
}

TEST(Particles, EachHasAFigureOfItsOwnThatMoves) {
    for (const std::string shape : {"shape=flake", "shape=crystal", "shape=air"}) {
        const Image one = lone_particle(shape);
        EXPECT_GT(lit_pixels(one), 2000U) << shape;
        EXPECT_FALSE(same_pixels(one, lone_particle(shape + " seed=9"), 30)) << shape;
        EXPECT_FALSE(same_pixels(one, lone_particle(shape, 0.6), 30)) << shape;
        EXPECT_TRUE(same_pixels(one, lone_particle(shape, 2e-6), 4)) << shape;
    }
}

TEST(Particles, AirIsClearInTheMiddleAndACrystalIsNot) {
    EXPECT_LT(lone_particle("shape=air").row(200)[200].green, 30);
    EXPECT_GT(lone_particle("shape=crystal").row(200)[200].green, 60);
}

TEST(Particles, KeepTheirLightAsTheyShrinkOrBlur) {
    for (const std::string shape : {"flake", "crystal", "air"}) {
        const auto light = [&](int height, int aperture) {
            const Scene scene =
                stars(fmt::format("size={0}x{0} count=300 speed=0 fov=1 star_size=12 "
                                  "far_brightness=1 brightness=0.1 focus=0 aperture={1} shape={2}",
                                  height, aperture, shape));
            HdrImage image;
            Renderer(scene).draw(1, image);
            double sum = 0;
            for (const Pixel<float> pixel : image.pixels) sum += pixel.green;
            return sum / height / height;
        };
        const double sharp = light(720, 0);
        EXPECT_NEAR(light(108, 0) / sharp, 1, 0.2) << shape;
        for (const int aperture : {6, 80})
            EXPECT_NEAR(light(720, aperture) / sharp, 1, 0.2) << shape << aperture;
    }
}

TEST(Particles, AndFlawedBokehAreTheSameOnEveryTarget) {
    for (const std::string look : {"shape=flake", "shape=crystal", "shape=air",
                                   "brightness=4 aperture=200 focus=0 bokeh_texture=1 cat_eye=1"}) {
        const Scene scene = stars("size=320x180 count=30 star_size=40 sprite_spin=50 " + look);
        const Image expected = picture(scene, 1);
        for_each_target([&] { EXPECT_TRUE(same_pixels(picture(scene, 1), expected, 1)) << look; });
    }
}

TEST(Bokeh, TextureKeepsTheLightAndACatEyeCutsItAtTheSides) {
    const std::string keys =
        "size=640x240 count=60 speed=0 star_size=6 brightness=4 focus=0 aperture=150 ";
    const Image plain = picture(stars(keys), 1);
    const Image mottled = picture(stars(keys + "bokeh_texture=1"), 1);
    EXPECT_FALSE(same_pixels(plain, mottled, 3));
    EXPECT_NEAR(total_light(mottled) / total_light(plain), 1, 0.08);
    const Image cut = picture(stars(keys + "cat_eye=1"), 1);
    const auto kept = [&](bool middle) {
        return light_of_columns(cut, middle) / light_of_columns(plain, middle);
    };
    EXPECT_LT(kept(false), 0.85 * kept(true));
}

TEST(Spotlight, BrightensAndColoursTheStarsNearTheVanishingPoint) {
    const std::string keys = "size=960x120 count=3000 star_size=9 brightness=0.05 ";
    const Image plain = picture(stars(keys), 1);
    const Image lit = picture(stars(keys + "spotlight=8 spotlight_size=900"), 1);
    EXPECT_GT(light_of_columns(lit, true), 2 * light_of_columns(plain, true));
    EXPECT_NEAR(light_of_columns(lit, false) / light_of_columns(plain, false), 1.15, 0.15);

    const Image dyed =
        picture(stars(keys + "color_by=distance colors=red,blue spotlight_size=1500"), 1);
    EXPECT_GT(light_of_columns(dyed, true, &Rgba::red), light_of_columns(dyed, true, &Rgba::blue));
    EXPECT_LT(light_of_columns(dyed, false, &Rgba::red),
              light_of_columns(dyed, false, &Rgba::blue));
}

TEST(Gusts, MoveStarsWithoutThinningTheFrame) {
    const std::string keys = "size=480x270 count=6000 speed=0 star_size=4 max_size=4 ";
    const Image calm = picture(stars(keys), 1);
    const Scene windy = stars(keys + "gusts=120");
    EXPECT_FALSE(same_pixels(calm, picture(windy, 1), 100));
    EXPECT_NEAR(total_light(picture(windy, 1)) / total_light(calm), 1, 0.05);
    EXPECT_TRUE(wraps_smoothly(windy, 1.0 / 60));
}

TEST(Trails, TaperNarrowsThemAndAHeadOnlyBrightensThem) {
    const std::string keys =
        "size=480x270 count=30 speed=0 drift=500 star_size=14 max_size=14 brightness=0.2 trail=0.5 "
        "trail_fade=0 ";
    const Image plain = picture(stars(keys), 1);
    EXPECT_NEAR(total_light(picture(stars(keys + "trail_taper=1"), 1)) / total_light(plain), 0.55,
                0.1);
    const Image hot = picture(stars(keys + "trail_head=4"), 1);
    EXPECT_GT(total_light(hot), 1.5 * total_light(plain));
    EXPECT_LT(lit_pixels(hot), lit_pixels(plain) * 11 / 10);
}

TEST(Bubbles, LoseTheirRainbowUnderAPalette) {
    const auto most_color = [](const std::string& keys) {
        int most = 0;
        for (const Rgba pixel :
             picture(stars("size=320x180 shape=bubble star_size=60 " + keys), 1).pixels)
            most = std::max(most, std::abs(pixel.red - pixel.blue));
        return most;
    };
    EXPECT_GT(most_color(""), 20);
    EXPECT_LE(most_color("palette=black,white"), 2);
}

}  // namespace
}  // namespace starwheel::test
