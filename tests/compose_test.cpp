// Text, images, nebulae, tiles and blends.
#include <gmock/gmock.h>

#include "effects/text/blur.h"
#include "scene/read.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using Compose = Export;

Rect lit_part(const Image& image) {
    int left = INT32_MAX, top = INT32_MAX, right = -1, bottom = -1;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (image.row(y)[x].green < 40) continue;
            left = std::min(left, x), right = std::max(right, x);
            top = std::min(top, y), bottom = std::max(bottom, y);
        }
    }
    return right < 0 ? Rect{} : Rect{left, top, {right - left + 1, bottom - top + 1}};
}

Image words(const std::string& text, const std::string& overrides = "") {
    return picture(
        scene_from(
            fmt::format("size = '480x270'\n[[layer]]\neffect = 'text'\ntext = '''{}'''\n", text),
            overrides),
        0);
}

TEST(Text, WrapsAndShrinksToFitAnyFrame) {
    std::string essay;
    for (int i = 0; i < 60; ++i) essay += "Back in five ";
    for (const std::string& text : {std::string("Back in five"), essay, std::string(300, 'W')}) {
        for (const char* flags : {"", "size=135x480 center_x=0 center_y=1",
                                  "size=400x400 font=pixel font_size=900 outline=8"}) {
            const Image image = words(text, flags);
            const Rect part = lit_part(image);
            EXPECT_GT(part.size.area(), 200U) << flags;
            EXPECT_GT(std::min(part.left, part.top), 0) << flags;
            EXPECT_LT(part.left + part.size.width, image.size.width) << flags;
            EXPECT_LT(part.top + part.size.height, image.size.height) << flags;
        }
    }
}

TEST(Text, AGlowHasTheLightAndTheSpreadOfThreeBoxes) {
    for (const int radius : {1, 6, 7, 13, 52}) {
        CoverageMask square{{200, 200}};
        for (int y = 70; y < 130; ++y) std::fill_n(square.row(y) + 70, 60, 255);
        const BlurredMask blur = blurred(square, radius);
        double light = 0, spread = 0;
        for (size_t i = 0; i < blur.levels.size(); ++i) {
            const double x = (int(i % blur.size.width) - blur.margin + 0.5) * blur.step - 100;
            light += blur.levels[i];
            spread += blur.levels[i] * x * x;
        }
        EXPECT_NEAR(light * blur.step * blur.step / (255 * 256), 3600, 36) << radius;
        const double variance = 300 + radius * (radius + 1);
        EXPECT_NEAR(spread / light, variance, 0.02 * variance) << radius;
    }
}

TEST(Text, IsShapedAndNeverMarkup) {
    EXPECT_GT(lit_part(words("<b>I</b>&amp;")).size.width, 8 * lit_part(words("I")).size.width);
    EXPECT_TRUE(same_pixels(words("\u00e9"), words("e\u0301")));
    EXPECT_EQ(lit_part(words("")).size.area(), 0U);
}

TEST(Text, ThePixelFontHasEveryAsciiGlyphOnce) {
    std::set<std::string> pictures;
    for (char letter = '!'; letter <= '~'; ++letter) {
        const Image image = words(fmt::format("|{}|", letter), "canvas=90 size=160x90");
        EXPECT_TRUE(
            std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.red % 255 == 0; }));
        pictures.emplace(image.bytes().begin(), image.bytes().end());
    }
    EXPECT_EQ(pictures.size(), 94U);
}

TEST(Text, AScrollerKeepsItsSpeedIfTheLoopHasRoom) {
    const Scene scene = layer_of("text", "size=960x540 text=Hi scroll=-400 loop=20");
    const Image first = picture(scene, 0);
    const Image later = picture(scene, 0.1);
    ASSERT_GT(lit_part(first).size.area(), 1000U);
    for (int x = 0; x < 940; ++x)
        EXPECT_NEAR(first.row(270)[x].green, later.row(270)[x + 20].green, 1);
    EXPECT_THAT(notes_on(layer_of("text", "scroll=10 loop=2")),
                testing::Contains(HasSubstr("scroll is about")));
}

TEST_F(Compose, AFontComesFromTheSystemOrAFileAndAMissingOneIsNamed) {
    const std::string scene = "starting-soon --size 320x180 --time 0 ";
    output_of("cp \"$(fc-match -f '%{file}' Inter:thin)\" thin.otf");
    EXPECT_TRUE(raw(scene + "--set font_file=thin.otf") == raw(scene + "--set 'font=Inter Thin'"));
    EXPECT_FALSE(raw(scene + "--set font_file=thin.otf") == raw(scene));
    for (const char* flag : {"'font=No Such Face'", "'font_file=No Such Face.ttf'"}) {
        const Outcome outcome = run("starwheel render " + scene + "-o a.png --set " + flag);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("\"No Such Face"));
    }
}

TEST_F(Compose, AnImageAtItsOwnSizeIsExactAndOtherwiseFitted) {
    render(plain_scene("fizz") + " --size 201x100 -o logo.png");
    write("a.toml", "background = 'blue'\n[[layer]]\neffect = 'image'\nfile = 'logo.png'\n");
    EXPECT_LE(worst_difference(raw("a.toml --size 201x100 --time 0"), decode("logo.png", "rgba")),
              0);
    const std::string blue("\0\0\xff\xff", 4);
    EXPECT_EQ(raw("a.toml --size 300x300 --time 0").substr(0, 4), blue);
    EXPECT_EQ(raw("a.toml --size 300x300 --time 0 --set fit=cover").find(blue), std::string::npos);
}

TEST(Image, AnIndexedPictureCyclesItsRanges) {
    Scene scene = *read_scene(
        "size = '4x1'\nloop = 3\n[[layer]]\neffect = 'image'\nfile = 'a'\ncycle = '1-3'\nspeed = "
        "0.3\n",
        "");
    const auto bitmap = std::make_shared<Bitmap>(
        Bitmap{{{4, 1}},
               {0, 1, 2, 3},
               {{{9, 9, 9, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}}},
               4});
    ASSERT_FALSE(prepare_scene(
        scene, {[&](const std::string&) { return std::shared_ptr<const Bitmap>(bitmap); }}));
    const auto& p = bitmap->palette;
    EXPECT_TRUE(same_pixels(picture(scene, 0), {{4, 1}, {p[0], p[1], p[2], p[3]}}));
    EXPECT_TRUE(same_pixels(picture(scene, 1), {{4, 1}, {p[0], p[3], p[1], p[2]}}, 1));
}

TEST(Nebula, DriftsAtItsOwnSpeed) {
    const Scene scene = layer_of("nebula", "size=320x180 loop=0 churn=0 drift=60 drift_angle=0");
    const Image first = picture(scene, 0);
    const Image later = picture(scene, 3);
    ASSERT_GT(total_light(first), 100);
    for (int x = 0; x < 290; ++x) EXPECT_NEAR(first.row(90)[x].blue, later.row(90)[x + 30].blue, 2);
}

TEST(Tile, MovingItRoundItsEdgesGivesTheSamePicture) {
    // Light that is cut off at an edge would show in the middle once the tile has moved by half.
    const std::string flags = "size=240x180 loop=0 tile=true ";
    const Scene field =
        layer_of("starfield", flags + "count=60 shape=glow star_size=20 twinkle=0.5");
    const Scene moved = scene_from(field.source, "center_x=0 center_y=1");
    const Scene clouds = layer_of("nebula", flags + "churn=0 drift=720 drift_angle=0");
    const auto rolled = [](const Image& image, int across, int down) {
        Image out = image;
        for (int y = 0; y < 180; ++y)
            std::rotate_copy(image.row(y), image.row(y) + across, image.row(y + 1),
                             out.row((y + down) % 180));
        return out;
    };
    EXPECT_TRUE(same_pixels(rolled(picture(field, 1), 120, 90), picture(moved, 1), 2));
    EXPECT_TRUE(same_pixels(rolled(picture(clouds, 0), 120, 0), picture(clouds, 1), 2));
    const Image churned = rolled(picture(layer_of("nebula", flags + "churn=60"), 1), 0, 90);
    const auto step = [&](int y) {
        return difference({{240, 1}, {churned.row(y - 1), churned.row(y)}},
                          {{240, 1}, {churned.row(y), churned.row(y + 1)}});
    };
    EXPECT_LT(step(90), 1.5 * std::max(step(88), step(92)));
}

TEST_F(Compose, OneLayerAloneIsItsPartOfTheWhole) {
    const std::string scene = "parallax-tiles --size 128x128 --time 1 ";
    EXPECT_TRUE(raw(scene + "--layer mid") ==
                raw(scene + "--set sky.opacity=0 --set planet.opacity=0 --set moon.opacity=0 "
                            "--set lens.filmic=false --set far.count=0 --set near.count=0"));
    EXPECT_THAT(run("starwheel render " + scene + "--layer middle -o a.png").err,
                HasSubstr("has no layer"));
}

TEST(Blend, EachModeHasItsKnownAnswers) {
    const auto blended = [](const char* under, const char* mode, const char* over) {
        const Rgba pixel =
            picture(scene_from(fmt::format("size = '9x9'\nbackground = '{}'\n[[layer]]\neffect = "
                                           "'gradient'\nblend = '{}'\ncolors = '{}'\n",
                                           under, mode, over)),
                    0)
                .pixels[40];
        return to_string(Color{pixel.red, pixel.green, pixel.blue});
    };
    EXPECT_EQ(blended("#804020", "normal", "#204080"), "#204080");
    EXPECT_EQ(blended("#800000", "add", "#004080"), "#804080");
    EXPECT_EQ(blended("#804020", "multiply", "#ff00ff"), "#800020");
    EXPECT_EQ(blended("#ffffff", "multiply", "#204080"), "#204080");
    EXPECT_EQ(blended("#804020", "screen", "#00ff00"), "#80ff20");
    EXPECT_LT(blended("#c0c0c0", "screen", "#c0c0c0"), blended("#c0c0c0", "add", "#c0c0c0"));
}

TEST_F(Compose, EveryBlendIsRightWithAlpha) {
    for (const char* mode : {"normal", "add", "screen", "multiply"}) {
        const std::string scene = fmt::format(
            "starting-soon --size 160x90 --time 1 --set background=black --set "
            "clouds.backdrop=false --set sun.backdrop=false "
            "--set colors=red,blue --set opacity=0.7 --set blend={0} --set stars.blend={0}",
            mode);
        EXPECT_LE(worst_difference(over(0, raw(scene + " --alpha")), raw(scene)), 1) << mode;
    }
}

TEST(Gradient, ABackgroundOfSeveralColoursRunsFromTopToBottom) {
    const Image image =
        picture(scene_from("size = '64x256'\nbackground = ['black', '#ff0000']"), 0);
    for (int y = 0; y < 256; ++y) EXPECT_NEAR(image.row(y)[63].red, y, 2);
}

TEST(Gradient, ASmallRoundOneHasNoSteps) {
    const Image image = picture(
        layer_of("gradient", "shape=radial radius=60 colors=#000,#000,#000,#000,#000,#fff"), 0);
    // Halfway up its edge, every pixel on a circle is about as bright.
    int least = 255;
    int most = 0;
    for (int y = 480; y < 600; ++y) {
        for (int x = 900; x < 1020; ++x) {
            if (std::abs(std::hypot(x + 0.5 - 960, y + 0.5 - 540) - 58) > 0.1) continue;
            least = std::min<int>(least, image.row(y)[x].green);
            most = std::max<int>(most, image.row(y)[x].green);
        }
    }
    EXPECT_NEAR(least, 212, 8);
    EXPECT_NEAR(most, 212, 8);
}

}  // namespace
}  // namespace starwheel::test
