#include "scene/presets.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

TEST(Renderer, ThreadsAndFrameOrderChangeNoByte) {
    // One frame serves every renderer, whatever it held before.
    Frame frame;
    std::vector<Scene> scenes = {stars("size=640x360 count=60 trail=0.05"),
                                 stars("size=640x360 shape=pixel"),
                                 stars("size=640x360 count=60 background=navy"),
                                 stars("size=640x360 count=900000 star_size=0.3"),
                                 stars("size=640x360 count=6 shape=glow star_size=40 trail=0.4"),
                                 stars("size=640x360 count=60 blend=screen"),
                                 stars("size=640x360 count=60 shape=pixel blend=screen"),
                                 layer_of("polar", "size=640x360 count=3000 spin=40 trail=0.2")};
    for (const Preset& preset : presets())
        scenes.push_back(preset_scene(preset.name, "size=640x360"));
    for (const Scene& scene : scenes) {
        const double shown_s = time_within(scene, 2.5);
        const Image fresh = picture(scene, shown_s);
        ASSERT_GT(total_light(fresh), 1) << scene.source;
        for (const size_t threads : {1, 2, 7}) {
            Renderer used(scene, {.workers = real_threads(threads)});
            used.draw(shown_s, frame);
            EXPECT_TRUE(same_pixels(fresh, frame.image())) << scene.source;
            for (const double time_s : {9.0, 0.0, shown_s}) used.draw(time_s, frame);
            EXPECT_TRUE(same_pixels(fresh, frame.image())) << scene.source;
        }
    }
}

TEST(Renderer, EveryTargetIsWithinOneLevel) {
    for (const Preset& preset : presets()) {
        // Posterizing would turn one level into a whole step of colour, so it has its own test.
        const bool is_posterized = preset.name == "retro" || preset.name == "cracktro";
        const Scene scene = preset_scene(
            preset.name, is_posterized ? "size=1280x720 lens.posterize=" : "size=1280x720");
        const double shown_s = time_within(scene, 3.21);
        const Image best = picture(scene, shown_s);
        for_each_target(
            [&] { EXPECT_TRUE(same_pixels(best, picture(scene, shown_s), 1)) << preset.name; });
    }
}

TEST(Renderer, PolarStarsAreInTheSamePlacesOnEveryTarget) {
    const Scene scene = layer_of("polar", "size=640x360 count=20000 shape=pixel spin=33");
    const Image best = picture(scene, 3.21);
    ASSERT_GT(total_light(best), 1000);
    for_each_target([&] { EXPECT_TRUE(same_pixels(best, picture(scene, 3.21))); });
}

// The mean light of each of 8 x 8 tiles.
std::vector<double> tiles_of(const Image& image) {
    std::vector<double> tiles(64);
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            tiles[y * 8 / image.size.height * 8 + x * 8 / image.size.width] +=
                linear_from_level(image.row(y)[x].green) * 64 / double(image.size.area());
        }
    }
    return tiles;
}

TEST(Renderer, ASceneHasOneCompositionAtEverySize) {
    const auto tiles_at = [](const char* size) {
        return tiles_of(
            picture(stars(fmt::format("count=400 star_size=3 brightness=0.7 size={}", size)), 1));
    };
    const std::vector<double> expected = tiles_at("1080p");
    for (const char* size : {"640x360", "4k"}) {
        const std::vector<double> tiles = tiles_at(size);
        for (size_t i = 0; i < tiles.size(); ++i)
            EXPECT_NEAR(tiles[i], expected[i], 0.06 * expected[i]) << size << ", tile " << i;
    }
}

TEST(Renderer, UltraWideAndPortraitFramesAreFilled) {
    for (const char* name : {"cruise", "warp", "parallax", "retro"}) {
        for (const char* size : {"2560x540", "540x1200"}) {
            const Scene scene =
                preset_scene(name, fmt::format("size={} background=black haze=0", size));
            for (const double light : tiles_of(picture(scene, 1)))
                EXPECT_GT(light, 0) << name << ' ' << size;
        }
    }
}

TEST(Renderer, TinyFramesAreWrittenWhole) {
    for (const Preset& preset : presets()) {
        const bool adds_light = preset.kind == "stars" && preset.name != "fizz";
        for (const char* size : {"1x1", "2x1", "1x37", "301x1", "5x3"}) {
            Scene scene =
                preset_scene(preset.name, fmt::format("size={} background=#c82814", size));
            for (const Rgba pixel : picture(scene, 1).pixels) ASSERT_EQ(pixel.alpha, 255);
            // A lens would darken the background, and a planet or a throat would hide it.
            for (Layer& layer : scene.layers)
                layer.hidden |= layer.effect->lens() != nullptr ||
                                layer.effect_name() == "planet" || layer.effect->erases() ||
                                layer.blend.as<Blend>() == Blend::multiply;
            const Image image = picture(scene, 1);
            ASSERT_EQ(to_string(image.size), size);
            for (const Rgba pixel : image.pixels)
                ASSERT_TRUE((!adds_light || (pixel.red >= 200 && pixel.green >= 40)) &&
                            pixel.alpha == 255)
                    << preset.name << ' ' << size;
        }
    }
    EXPECT_EQ(picture(stars("size=1x1 count=0 background=#c82814"), 0).pixels[0],
              (Rgba{200, 40, 20, 255}));
}

TEST(Renderer, CirclesStayRound) {
    for (const char* size : {"1600x400", "400x1600"}) {
        const Image image =
            picture(stars(fmt::format("size={} count=0 haze=1 haze_color=white", size)), 0);
        const int x = image.size.width / 2;
        const int y = image.size.height / 2;
        EXPECT_GT(image.row(y)[x + 40].green, 30);
        EXPECT_NEAR(image.row(y)[x + 40].green, image.row(y + 40)[x].green, 1);
    }
}

TEST(Renderer, ACanvasHasHardPixels) {
    const std::string pixels = "shape=pixel count=520 trail=0.05 brightness=3 ";
    const Image small = picture(stars(pixels + "size=400x100 canvas=0"), 1);
    const Image big = picture(stars(pixels + "size=1200x300 canvas=100"), 1);
    const Image boxed = picture(stars(pixels + "size=1200x500 canvas=400x100 background=navy"), 1);
    ASSERT_GT(total_light(small), 10);
    for (int y = 0; y < 300; ++y) {
        for (int x = 0; x < 1200; ++x) {
            ASSERT_EQ(big.row(y)[x].green, small.row(y / 3)[x / 3].green);
            ASSERT_EQ(boxed.row(y + 100)[x].green, small.row(y / 3)[x / 3].green);
        }
    }
    EXPECT_EQ(boxed.row(99)[600], (Rgba{0, 0, 0, 255}));
    EXPECT_GE(boxed.row(100)[600].blue, 128);
}

TEST(Renderer, LayersAddWithTheirOpacityAndBackdropsLeaveUnderAlpha) {
    const std::string two =
        "size = \"640x360\"\n[[layer]]\nstar_size = 4\ncount = 300\n[[layer]]\nstar_size = "
        "4\ncount = 300\n";
    const auto light = [&](const char* overrides) {
        return total_light(picture(scene_from(two, overrides), 1));
    };
    const double first = light("2.opacity=0");
    const double second = light("1.opacity=0");
    EXPECT_NE(first, second) << "each layer has its own stars";
    EXPECT_NEAR(light("2.opacity=0.5"), first + second / 2, 0.02 * first);
    EXPECT_EQ(light("1.backdrop=true"), light(""));
    EXPECT_TRUE(same_pixels(
        picture(scene_from(two, "1.backdrop=true background=red"), 1, {.transparent = true}),
        picture(scene_from(two, "1.count=0"), 1, {.transparent = true})));
}

TEST(Renderer, TemperatureAndColoursTintTheStars) {
    const auto red_over_blue = [](const std::string& overrides) {
        double red = 0;
        double blue = 0;
        for (const Rgba pixel : picture(stars("size=320x180 shape=pixel " + overrides), 0).pixels) {
            red += pixel.red;
            blue += pixel.blue;
        }
        return red / blue;
    };
    EXPECT_EQ(red_over_blue(""), 1);
    EXPECT_GT(red_over_blue("temperature=3000"), 1.8);
    EXPECT_LT(red_over_blue("temperature=15000"), 0.8);
    EXPECT_NEAR(red_over_blue("colors=red,red,blue"), 2, 0.25);
    EXPECT_NE(red_over_blue("colors=red,blue color_by=depth"),
              red_over_blue("colors=blue,red color_by=depth"));
}

}  // namespace
}  // namespace starwheel::test
