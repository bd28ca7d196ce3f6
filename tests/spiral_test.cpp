#include <cmath>
#include <numbers>

#include "support/pictures.h"
#include "support/plain_spirals.h"

namespace starwheel::test {
namespace {

constexpr double tau = 2 * std::numbers::pi;

Scene spiral(const std::string& overrides) {
    return layer_of("spiral", "size=643x361 colors=#202020,#c0c0c0 " + overrides);
}

TEST(Spiral, FollowsItsFormulaWithNoSeam) {
    const std::pair<const char*, double (*)(double)> laws[] = {
        {"linear", [](double r) { return r; }},
        {"squared", [](double r) { return r * r; }},
        {"logarithmic", [](double r) { return std::log2(r) / 4; }}};
    for (const auto& [law, outward] : laws) {
        for (const auto& [arms, twist] : {std::pair{3, 0.7}, {-2, 0.7}, {0, -0.9}, {5, 0.0}}) {
            const Scene scene = spiral(fmt::format(
                "radius={} arms={} twist={} center_x=0.6 speed=-0.125", law, arms, twist));
            for_each_target([&, outward = outward, arms = arms, twist = twist] {
                const Image image = picture(scene, 1.7);
                for (int y = 0; y < 361; ++y) {
                    for (int x = 0; x < 643; ++x) {
                        const double dx = x + 0.5 - 0.6 * 643;
                        const double dy = y + 0.5 - 180.5;
                        if (std::hypot(dx, dy) < 60) continue;
                        const double phase = arms * std::atan2(dy, dx) / tau +
                                             twist * outward(std::hypot(dx, dy) / 180.5) +
                                             0.125 * 1.7;
                        const double t = 1 - std::abs(2 * (phase - std::floor(phase)) - 1);
                        // An entry is up to 1.9 levels, and dither may pick its neighbour.
                        ASSERT_NEAR(image.row(y)[x].green, 32 + 160 * t * t * (3 - 2 * t), 3)
                            << x << ", " << y << " of\n"
                            << scene.source;
                    }
                }
            });
        }
    }
}

TEST(Spiral, LooksTheSameAloneAndUnderAnotherLayer) {
    for (const char* overrides : {"", "1.banded=true 1.arms=40", "1.opacity=0.5 background=red",
                                  "1.blend=add background=navy"}) {
        const std::string alone = "size = '643x361'\n[[layer]]\neffect = 'spiral'\n";
        for (const bool transparent : {false, true}) {
            if (transparent && *overrides != 0) continue;
            for_each_target([&] {
                EXPECT_TRUE(same_pixels(
                    picture(scene_from(alone, overrides), 1, {.transparent = transparent}),
                    picture(scene_from(alone + "[[layer]]\ncount = 0\n", overrides), 1,
                            {.transparent = transparent}),
                    1))
                    << overrides;
            });
        }
    }
    for (const Rgba pixel : picture(spiral("colors=black,navy"), 0, {.transparent = true}).pixels)
        ASSERT_EQ(pixel.alpha, 255);
}

TEST(Spiral, CoversTheLayersBeforeItEvenInABusyFrame) {
    const std::string under =
        "size = '320x180'\n[[layer]]\ncount = 900000\n[[layer]]\neffect = 'spiral'\n";
    EXPECT_TRUE(
        same_pixels(picture(scene_from(under), 1), picture(scene_from(under, "1.count=0"), 1)));
}

TEST(Spiral, BandsTooFineToShowFadeInsteadOfAliasing) {
    const Image image = picture(spiral("radius=squared twist=64 arms=64 banded=true"), 0);
    const int mean = image.row(180)[321].green;
    for (int y = 0; y < 361; ++y) {
        for (int x = 0; x < 643; ++x) {
            const double radius = std::hypot(x - 321, y - 180);
            if (radius < 18 || radius > 135) {
                ASSERT_NEAR(image.row(y)[x].green, mean, 1) << x << ", " << y;
            }
        }
    }
}

TEST(Spiral, ManyColoursAliasNoMoreThanTwo) {
    const Image image = picture(spiral("radius=squared arms=0 twist=12 banded=true "
                                       "colors=#222,#ccc,#222,#ccc,#222,#ccc,#222,#ccc"),
                                0);
    for (int x = 0; x < 130; ++x)
        ASSERT_NEAR(image.row(180)[x].green, image.row(0)[0].green, 1) << x;
}

TEST(Spiral, BandsAreFlatAndTheirEdgesSmooth) {
    const Image image = picture(spiral("banded=true twist=0 arms=3 channels=gb"), 0.4);
    int edge = 0;
    for (const Rgba pixel : image.pixels) {
        ASSERT_EQ(pixel.red, 0);
        edge += pixel.green == 0x20 || pixel.green == 0xc0 ? 0 : 1;
    }
    // Six edges of about 280 pixels each.
    EXPECT_GT(edge, 1500);
    EXPECT_LT(edge, 6000);
}

TEST(Spiral, MovesEvenlyAtASlowSpeed) {
    const Scene scene = spiral("loop=0 speed=0.005");
    const Image start = picture(scene, 0);
    // One entry of the palette takes three quarters of a second.
    const double whole = difference(start, picture(scene, 0.8));
    for (int step = 1; step < 8; ++step)
        EXPECT_NEAR(difference(start, picture(scene, 0.1 * step)) / whole, step / 8.0, 0.06);
}

TEST(Spiral, SpeedIsFittedToWholeCyclesAndSaysSo) {
    EXPECT_EQ(notes_on(spiral("loop=4 speed=-0.01")),
              std::vector<std::string>{"speed is -0.25 cycles a second, to fit the loop"});
    EXPECT_TRUE(same_pixels(picture(spiral("speed=0"), 0), picture(spiral("speed=0"), 3)));
}

TEST(Spiral, IsTheSameWhenWrittenPastTheCaches) {
    const Scene scene = scene_from(plain_spiral, "size=4k");
    const Image streamed = picture(scene, 1);
    EXPECT_TRUE(
        same_pixels(streamed, picture(scene_from(scene.source + "[[layer]]\ncount = 0\n"), 1), 1));
}

}  // namespace
}  // namespace starwheel::test
