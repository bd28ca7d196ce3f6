// Recolouring a scene to a palette.
#include "scene/palette.h"

#include <gmock/gmock.h>

#include <cmath>

#include "base/oklab.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

constexpr double red_hue = 29;
constexpr double green_hue = 142;

Image small_picture(const Scene& scene) {
    return picture(scene.at_size({192, 108}), 1);
}

// The share of the picture's chroma that lies within 30 degrees of a hue.
double share_near(const Image& image, double hue) {
    double near = 0;
    double all = 0;
    for (const Rgba pixel : image.pixels) {
        const Oklch color = to_oklch({pixel.red, pixel.green, pixel.blue});
        all += color.chroma * color.lightness;
        if (std::abs(std::remainder(color.hue - hue, 360)) < 30)
            near += color.chroma * color.lightness;
    }
    return near / all;
}

// What a gradient's colours become.
std::vector<Oklch> recolored_list(const std::string& colors, const std::string& palette) {
    Scene scene = recolored(layer_of("gradient", "colors=" + colors + " palette=" + palette));
    const Constant names = value_of(find_scene_param(scene, "colors")->param);
    std::vector<Oklch> list;
    for (const std::string& name : std::get<Strings>(names))
        list.push_back(to_oklch(*parse_color(name)));
    return list;
}

TEST(Oklab, GivesThePublishedValuesAndComesBack) {
    const Oklch red = to_oklch({255, 0, 0});
    EXPECT_NEAR(red.lightness, 0.628, 1e-3);
    EXPECT_NEAR(red.chroma, 0.2577, 1e-3);
    EXPECT_NEAR(red.hue, 29.23, 0.01);
    for (const Color color : {Color{1, 2, 3}, Color{255, 255, 255}, Color{20, 200, 90}})
        EXPECT_EQ(to_color(to_linear(to_oklch(color))), color);
}

TEST(Palette, OneColourColoursEveryModernPreset) {
    for (const Preset& preset : modern_presets()) {
        const Image image = small_picture(preset_scene(preset.name, "palette=#10c020"));
        EXPECT_GT(share_near(image, green_hue), 0.9) << preset.name;
    }
}

TEST(Palette, GreysLeaveNoColourInAnyModernPreset) {
    for (const Preset& preset : modern_presets()) {
        Scene scene = preset_scene(preset.name, "palette=black,gray,white");
        // A lens splits even white light into coloured fringes.
        if (auto without = with_override(scene, "lens.aberration", "0"))
            scene = *std::move(without);
        double most = 0;
        for (const Rgba pixel : small_picture(scene).pixels)
            most = std::max(most, to_oklch({pixel.red, pixel.green, pixel.blue}).chroma);
        EXPECT_LT(most, 0.02) << preset.name;
    }
}

TEST(Palette, KeepsTheOrderOfLightnessAndTheNeutrals) {
    for (const char* palette :
         {"red", "yellow", "#0a1f44,gold", "black", "white,teal", "blue,red,yellow,green,pink"}) {
        const auto list =
            recolored_list("black,#101060,#8020c0,#888888,#ff9040,#ffe8c0,white", palette);
        EXPECT_TRUE(std::is_sorted(list.begin(), list.end(), [](const Oklch& a, const Oklch& b) {
            return a.lightness < b.lightness;
        })) << palette;
        for (const size_t grey : {0U, 3U, 6U}) EXPECT_LT(list[grey].chroma, 1e-3) << palette;
        EXPECT_NEAR(list[2].lightness, to_oklch({0x80, 0x20, 0xc0}).lightness, 0.13) << palette;
    }
}

TEST(Palette, TwoHuesStayTwoAndTheFirstColourTakesTheLarger) {
    const auto list = recolored_list("#3060ff,#3060ff,#3060ff,#e06010", "red,green");
    EXPECT_NEAR(list[0].hue, red_hue, 5);
    EXPECT_NEAR(list[3].hue, green_hue, 5);
    EXPECT_NEAR(recolored_list("#3060ff,#3060ff,#3060ff,#e06010", "green,red")[0].hue, green_hue,
                5);
}

TEST(Palette, DarkYellowIsAmberAndNotOlive) {
    const auto list = recolored_list("#202080,#c0e0ff", "yellow");
    EXPECT_LT(list[0].hue, 70);
    EXPECT_GT(list[1].hue, 80);
}

TEST(Palette, ReachesKeyframesTemperaturesAndPlainWhiteStars) {
    for (const char* keys :
         {"", "temperature = 3000", "temperature_spread = 1",
          "temperature = {wave = 'sine', from = 2000, to = 30000}",
          "colors = [{at = 0, value = 'red'}, {at = 2, value = ['blue', 'gold']}]"}) {
        const std::string layer = fmt::format("[[layer]]\nstar_size = 12\n{}", keys);
        const Image image = small_picture(scene_from("palette = '#10c020'\n" + layer));
        EXPECT_GT(share_near(image, green_hue), 0.95) << keys;
        EXPECT_FALSE(same_pixels(image, small_picture(scene_from(layer)), 20)) << keys;
    }
}

TEST(Palette, LeavesPicturesAlone) {
    Image blue{{4, 4}};
    std::fill(blue.pixels.begin(), blue.pixels.end(), Rgba{20, 60, 255, 255});
    for (const std::string layer : {"[[layer]]\neffect = 'image'\nfile = 'a.png'",
                                    "[[layer]]\nshape = 'sprite'\nsprite = 'a.png'"}) {
        const Image own = small_picture(scene_from(layer, "", blue));
        ASSERT_GT(total_light(own), 0);
        EXPECT_TRUE(same_pixels(own, small_picture(scene_from(layer, "palette=red", blue))));
    }
}

TEST(Palette, ALayerAloneHasTheColoursThatItHasInTheWhole) {
    const Scene whole = scene_from(
        "palette = ['red', 'green']\n[[layer]]\neffect = 'nebula'\n[[layer]]\ncolors = 'gold'");
    const auto stars_of = [](const Scene& scene) {
        Scene drawn = recolored(scene);
        return to_flag(find_scene_param(drawn, "2.colors")->param);
    };
    EXPECT_EQ(stars_of(whole), stars_of(*with_only_layer(whole, "2")));
}

TEST(Palette, TheSceneKeepsItsOwnColours) {
    const Renderer renderer(stars("colors=#3060ff palette=red"));
    Scene scene = renderer.scene();
    EXPECT_EQ(to_flag(find_scene_param(scene, "colors")->param), "#3060ff");
    EXPECT_THAT(scene.source, testing::HasSubstr("#3060ff"));
    EXPECT_TRUE(same_pixels(small_picture(*with_override(scene, "palette", "")),
                            small_picture(stars("colors=#3060ff"))));
}

TEST(Palette, AClassicGetsANoteAndBadPalettesAreRefused) {
    const Scene classic = preset_scene("k29", "palette=red");
    EXPECT_TRUE(same_pixels(picture(classic, 1), picture(preset_scene("k29"), 1)));
    EXPECT_THAT(notes_on(classic), testing::Contains(testing::HasSubstr("palette")));
    const auto refusal = [](const char* text) { return read_scene(text, "a").error().message; };
    EXPECT_EQ(refusal("palette = 'red, red, red, red, red, red'"),
              "palette takes a list of up to 5 colours, not 6");
    EXPECT_THAT(refusal("palette = {wave = 'sine', from = 'red', to = 'blue'}"),
                testing::HasSubstr("cannot be animated"));
}

}  // namespace
}  // namespace starwheel::test
