// The nebula to fly through.
#include <algorithm>
#include <cmath>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

Scene deep_nebula(const std::string& keys) {
    return layer_of("nebula3d", "size=192x108 " + keys);
}

constexpr const char* star_layer =
    "[[layer]]\nname = \"main\"\ncount = 4000\nstar_size = 4\nmax_size = 4\nfar_brightness = 1\n";
// It gives no light, so that only the stars show.
constexpr const char* dark_dust_layer =
    "[[layer]]\nname = \"clouds\"\neffect = \"nebula3d\"\ncamera = \"main\"\nbrightness = 0\ndust "
    "= 0.9\n";

Scene dusty_stars(const std::string& keys) {
    return scene_from(std::string(dark_dust_layer) + star_layer, "size=384x216 " + keys);
}

// The change from each frame of a loop to the next, with the wrap last.
std::vector<double> steps_over_loop(const Scene& scene, int frames) {
    Renderer renderer(scene);
    Frame frame;
    std::vector<double> steps;
    Image before;
    for (int i = 0; i <= frames; ++i) {
        renderer.draw(scene.loop.count * i / frames, frame);
        if (i > 0) steps.push_back(difference(before, frame.image()));
        before = frame.image();
    }
    return steps;
}

// The difference between each green level and the one to its right, in reading order.
std::vector<double> green_edges(const Image& image) {
    std::vector<double> edges;
    for (size_t i = 1; i < image.pixels.size(); ++i)
        edges.push_back(image.pixels[i].green - image.pixels[i - 1].green);
    return edges;
}

double edge_energy(const Image& image) {
    double sum = 0;
    for (const double edge : green_edges(image)) sum += edge * edge;
    return sum;
}

TEST(Nebula3d, NeverPopsAndClosesEveryKindOfLoop) {
    for (const char* flight :
         {"speed=0.25", "speed=-0.12 roll=5 drift=20", "speed=0.03", "speed=0 drift=40",
          "speed=0 roll=4", "speed=0.1 drift=300 cloud_size=3000 dust=0.8",
          "speed=0.1 bend=100 sway=30 fov=30"}) {
        const std::vector<double> steps =
            steps_over_loop(deep_nebula(fmt::format("loop=4 {}", flight)), 120);
        for (size_t i = 0; i < steps.size(); ++i) {
            const double neighbours =
                (steps[(i + 1) % steps.size()] + steps[(i + steps.size() - 1) % steps.size()]) / 2;
            EXPECT_NEAR(steps[i] / neighbours, 1, 0.12) << flight << ", step " << i;
        }
    }
}

TEST(Nebula3d, KeepsItsSpeedInAnyLoop) {
    const auto mean_step = [](const char* loop) {
        const Scene scene = deep_nebula(fmt::format("speed=0.1 loop={}", loop));
        Renderer renderer(scene);
        Frame before;
        Frame after;
        double sum = 0;
        for (int i = 0; i < 12; ++i) {
            renderer.draw(0.4 * i, before);
            renderer.draw(0.4 * i + 0.03, after);
            sum += difference(before.image(), after.image());
        }
        return sum;
    };
    const double endless = mean_step("0");
    for (const char* loop : {"3", "5", "13.7"})
        EXPECT_NEAR(mean_step(loop) / endless, 1, 0.25) << loop;
}

TEST(Nebula3d, DustHidesTheStarsBehindItAndNotThoseBeforeIt) {
    // Coloured by depth, the farthest stars are green and the nearest red.
    const std::string keys =
        "color_by=depth "
        "colors=lime,lime,lime,black,black,black,black,black,black,black,black,black,black,black,"
        "black,black,black,black,black,red count=30000 star_size=2 max_size=4";
    const auto light_of_channel = [](const Image& image, uint8_t Rgba::*channel) {
        double sum = 0;
        for (const Rgba pixel : image.pixels) sum += pixel.*channel;
        return sum;
    };
    const Image open = picture(dusty_stars(keys + " dust=0"), 1);
    const Image dusty = picture(dusty_stars(keys), 1);
    ASSERT_GT(light_of_channel(open, &Rgba::red), 0);
    EXPECT_GT(light_of_channel(dusty, &Rgba::red), 0.9 * light_of_channel(open, &Rgba::red));
    EXPECT_LT(light_of_channel(dusty, &Rgba::green), 0.5 * light_of_channel(open, &Rgba::green));
}

TEST(Nebula3d, StarsAreDimmedWhereTheDustIsDrawn) {
    const Image cover = picture(dusty_stars("main.hidden=true"), 1, {.transparent = true});
    const Image open = picture(dusty_stars("dust=0"), 1);
    const Image dusty = picture(dusty_stars(""), 1);
    const auto share_shown = [&](int least_alpha, int most_alpha) {
        double shown = 0;
        double all = 0;
        for (size_t i = 0; i < cover.pixels.size(); ++i) {
            if (cover.pixels[i].alpha < least_alpha || cover.pixels[i].alpha > most_alpha) continue;
            shown += dusty.pixels[i].green;
            all += open.pixels[i].green;
        }
        return shown / all;
    };
    EXPECT_GT(share_shown(0, 0), 0.95);
    EXPECT_LT(share_shown(255, 255), 0.3);
}

TEST(Nebula3d, HidesTheSameStarsInEitherOrderOfTheLayers) {
    const std::string keys =
        "size=384x216 main.layer_seed=1 clouds.layer_seed=2 clouds.brightness=1";
    EXPECT_TRUE(same_pixels(picture(scene_from(std::string(star_layer) + dark_dust_layer, keys), 1),
                            picture(dusty_stars(keys), 1)));
}

TEST(Nebula3d, HidesNoStarOfAnotherCameraOrWhenLeftOut) {
    const Image open = picture(dusty_stars("clouds.hidden=true"), 1);
    EXPECT_TRUE(same_pixels(picture(dusty_stars("clouds.camera=clouds"), 1), open, 1));
    EXPECT_TRUE(same_pixels(picture(dusty_stars("clouds.opacity=0"), 1), open));
    EXPECT_TRUE(same_pixels(picture(dusty_stars("clouds.backdrop=true"), 1, {.transparent = true}),
                            picture(dusty_stars("clouds.hidden=true"), 1, {.transparent = true})));
}

TEST(Nebula3d, HidingStarsCountsTowardTheirCost) {
    const auto cost_of_stars = [](const std::string& keys) {
        return dusty_stars("count=1000000 star_size=0.1 " + keys)
            .layers[1]
            .effect->cost({.size = {1920, 1080}})
            .pixels;
    };
    EXPECT_GT(cost_of_stars(""), 2 * cost_of_stars("clouds.hidden=true"));
}

TEST(Nebula3d, EverySeedHasLightDarkAndDust) {
    for (int seed = 1; seed <= 8; ++seed) {
        const Image image = picture(deep_nebula(fmt::format("seed={}", seed)), 0);
        const auto share = [&](int least, int most) {
            return static_cast<double>(std::count_if(
                       image.pixels.begin(), image.pixels.end(),
                       [&](Rgba pixel) {
                           const int level = std::max({pixel.red, pixel.green, pixel.blue});
                           return level >= least && level <= most;
                       })) /
                   static_cast<double>(image.pixels.size());
        };
        EXPECT_GT(share(160, 255), 0.02) << seed;
        EXPECT_LT(share(250, 255), 0.08) << seed;
        EXPECT_GT(share(0, 60), 0.2) << seed;
        EXPECT_GT(difference(image, picture(deep_nebula(fmt::format("seed={} dust=0", seed)), 0)),
                  5.0 * 192 * 108)
            << seed;
    }
}

TEST(Nebula3d, DoesNotRepeatAcrossAWideFrame) {
    constexpr int width = 768;
    const std::vector<double> edges =
        green_edges(picture(deep_nebula("size=768x216 core=0 band=0 brightness=6 wisps=0"), 1));
    const auto likeness = [&](size_t shift) {
        double sum = 0;
        for (size_t i = shift; i < edges.size(); i += 3) sum += edges[i] * edges[i - shift];
        return sum;
    };
    const double same = likeness(0);
    for (size_t shift = 16; shift < width - 16; ++shift)
        EXPECT_LT(likeness(shift), 0.1 * same) << shift;
}

TEST(Nebula3d, GainsDetailAt4kAndLosesItOutOfFocus) {
    // The squares of the steps between pixels sum to the same at any size, unless detail is added.
    const double full_hd = edge_energy(picture(deep_nebula("size=1920x1080"), 1));
    EXPECT_GT(edge_energy(picture(deep_nebula("size=3840x2160"), 1)), 1.2 * full_hd);
    EXPECT_LT(edge_energy(picture(deep_nebula("size=1920x1080 focus=0 aperture=30"), 1)),
              0.5 * full_hd);
}

TEST(Nebula3d, IsTheSameOnEveryTargetAndThreadCount) {
    for (const char* keys : {"size=203x97", "size=731x723 speed=0.01"}) {
        const Scene scene = deep_nebula(keys);
        const Image usual = picture(scene, 1.3);
        EXPECT_TRUE(same_pixels(picture(scene, 1.3, {.workers = real_threads(3)}), usual));
        for_each_target([&] { EXPECT_TRUE(same_pixels(picture(scene, 1.3), usual, 1)); });
    }
}

}  // namespace
}  // namespace starwheel::test
