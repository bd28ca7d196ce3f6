// Partial alpha in users' pictures, against the arithmetic of a browser.
#include "scene/read.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

// Every alpha from left to right, and 256 colours from top to bottom, the last of them white.
Image alpha_ramps() {
    Image image{{256, 256}};
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x)
            image.row(y)[x] = {uint8_t(y), uint8_t(y * 7 + 6), uint8_t(y * 93 + 92), uint8_t(x)};
    }
    return image;
}

Image source_over(Image under, const Image& over, double opacity = 1) {
    for (size_t i = 0; i < under.pixels.size(); ++i) {
        Rgba& below = under.pixels[i];
        const Rgba above = over.pixels[i];
        for (uint8_t Rgba::*channel : {&Rgba::red, &Rgba::green, &Rgba::blue}) {
            below.*channel = uint8_t(std::lround(
                std::lerp(below.*channel, above.*channel, opacity * above.alpha / 255)));
        }
    }
    return under;
}

Image flat(Size size, Rgba color) {
    return {size, Image::Pixels(size.area(), color)};
}

const std::string square = "size = '256x256'\n";
const std::string image_layer = "[[layer]]\neffect = 'image'\nfile = 'a'\n";
const std::string glowing_stars = "[[layer]]\nshape = 'glow'\ncount = 200\nstar_size = 20\n";

TEST(PictureAlpha, CompositesAsInABrowserOverAnything) {
    const Image ramps = alpha_ramps();
    for (const std::string& behind :
         {std::string(), std::string("background = 'white'\n"),
          std::string("background = ['#c04010', '#1060f0']\n"), glowing_stars + "brightness = 4\n",
          image_layer + "center_x = 0.3\ncenter_y = 0.6\n"}) {
        for (const double opacity : {1.0, 0.4}) {
            const std::string whole =
                fmt::format("{}{}{}opacity = {}\n", square, behind, image_layer, opacity);
            for_each_target([&] {
                const Image under = picture(scene_from(square + behind, "", ramps), 1);
                EXPECT_TRUE(same_pixels(picture(scene_from(whole, "", ramps), 1),
                                        source_over(under, ramps, opacity), 1))
                    << behind << opacity;
            });
        }
    }
}

TEST(PictureAlpha, SolidPartsAreExactAndOpacityFadesAnOpaquePictureInSrgb) {
    Image solid = alpha_ramps();
    const Image drawn = picture(scene_from(square + image_layer, "", solid), 0);
    for (int y = 0; y < 256; ++y) EXPECT_EQ(drawn.row(y)[255], solid.row(y)[255]);

    for (Rgba& pixel : solid.pixels) pixel.alpha = 255;
    const Scene faded = scene_from(square + image_layer, "opacity=0.25 background=#204080", solid);
    EXPECT_TRUE(same_pixels(picture(faded, 0),
                            source_over(flat(solid.size, {32, 64, 128, 255}), solid, 0.25), 1));
}

TEST(PictureAlpha, IsKeptInAnExportOfEitherDepth) {
    const Image ramps = alpha_ramps();
    const Scene scene = scene_from(square + image_layer, "", ramps);
    const Image shallow = picture(scene, 0, {.transparent = true});
    Image16 deep;
    Renderer(scene, {.transparent = true}).draw(0, deep);
    for (size_t i = 0; i < ramps.pixels.size(); ++i) {
        const Rgba own = ramps.pixels[i];
        ASSERT_EQ(shallow.pixels[i].alpha, own.alpha) << i;
        ASSERT_NEAR(deep.pixels[i].alpha / 257.0, own.alpha, 0.25) << i;
        // Colour is held premultiplied, so its error is measured as it shows.
        ASSERT_NEAR(shallow.pixels[i].green * own.alpha, own.green * own.alpha, 1.3 * 255) << i;
        ASSERT_NEAR(deep.pixels[i].green / 257.0 * own.alpha, own.green * own.alpha, 0.5 * 255)
            << i;
    }
}

TEST(PictureAlpha, AnExportWithStarsBehindItIsRightOverAnyFootage) {
    const Image ramps = alpha_ramps();
    const Image footage = flat(ramps.size, {255, 200, 90, 255});
    const auto over_footage = [&](const std::string& layers) {
        return source_over(
            footage, picture(scene_from(square + layers, "", ramps), 1, {.transparent = true}));
    };
    EXPECT_TRUE(same_pixels(over_footage(glowing_stars + image_layer),
                            source_over(over_footage(glowing_stars), ramps), 2));
}

TEST(PictureAlpha, LightAboveWhiteSurvivesBehindAClearTexel) {
    const std::string glare = "[[layer]]\neffect = 'gradient'\ncolors = 'white'\nblend = 'add'\n";
    const std::string shade =
        "[[layer]]\neffect = 'gradient'\ncolors = 'gray'\nblend = 'multiply'\n";
    const auto clear_corner = [&](const std::string& layers) {
        return picture(scene_from(square + layers, "", alpha_ramps()), 0).pixels[0];
    };
    EXPECT_GT(clear_corner(glare + glare + shade).red, 170);
    EXPECT_EQ(clear_corner(glare + glare + image_layer + shade),
              clear_corner(glare + glare + shade));
}

TEST(PictureAlpha, ScaledEdgesHaveNoFringe) {
    // Grey on grey is invisible, whatever colour the clear pixels hold.
    Image stripes = flat({31, 31}, {128, 128, 128, 255});
    for (size_t i = 0; i < stripes.pixels.size(); i += 2) stripes.pixels[i] = {255, 0, 0, 0};
    for (const char* scale : {"0.07", "0.83", "[{at=0,value=0.2},{at=4,value=1}]"}) {
        const Scene scene = scene_from(square + image_layer + "scale = " + scale,
                                       "background=#808080 loop=0", stripes);
        EXPECT_TRUE(same_pixels(picture(scene, 1), flat({256, 256}, {128, 128, 128, 255})))
            << scale;
    }
}

TEST(PictureAlpha, FadesEachBlendInAsABrowserDoes) {
    const auto shown = [](const std::string& overrides, Rgba color) {
        return picture(scene_from(square + image_layer, overrides, flat({1, 1}, color)), 0)
            .pixels[0]
            .red;
    };
    EXPECT_NEAR(shown("blend=add", {255, 255, 255, 64}), 64, 1);
    EXPECT_NEAR(shown("blend=screen background=#808080", {255, 255, 255, 64}), 160, 1);
    EXPECT_NEAR(shown("blend=multiply background=#808080", {0, 0, 0, 64}), 96, 1);
}

TEST(PictureAlpha, ASpriteIsTintedFadedAndCompositedInSrgb) {
    const Scene scene =
        layer_of("polar",
                 "size=64x64 shape=sprite sprite=a count=1 max_radius=0 min_radius=0 stagger=0 "
                 "star_size=200 colors=#ff8000 opacity=0.5 background=#0000c8",
                 flat({1, 1}, {200, 200, 200, 128}));
    const Rgba middle = picture(scene, 3).row(32)[32];
    EXPECT_TRUE(same_pixels(flat({1, 1}, middle), flat({1, 1}, {50, 25, 150, 255}), 1));
}

TEST(PictureAlpha, ACyclingPaletteKeepsItsAlpha) {
    Scene scene = *read_scene(
        "size = '2x1'\nloop = 2\nbackground = '#0000c8'\n" + image_layer + "cycle = '0-1'", "");
    Bitmap bitmap{{{2, 1}}, {0, 1}, {{{255, 255, 0, 26}, {200, 0, 0, 128}}}, 2};
    bitmap.look_up_colors();
    ASSERT_FALSE(prepare_scene(
        scene, {[&](const std::string&) { return std::make_shared<const Bitmap>(bitmap); }}));
    EXPECT_TRUE(
        same_pixels(picture(scene, 1), {{2, 1}, {{100, 0, 100, 255}, {26, 26, 180, 255}}}, 1));
}

}  // namespace
}  // namespace starwheel::test
