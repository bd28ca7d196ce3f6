#include <complex>

#include "support/picture_measures.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

Scene wormhole(const std::string& keys) {
    return layer_of("wormhole", "size=320x180 " + keys);
}

// The centre of the picture's green light.
std::complex<double> centre_of_light(const Image& image) {
    std::complex<double> sum;
    double total = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const double light = linear_from_level(image.row(y)[x].green);
            sum += light * std::complex(x + 0.5, y + 0.5);
            total += light;
        }
    }
    return sum / total;
}

TEST(Wormhole, NeverPopsAndClosesAnyLoop) {
    for (const char* keys : {"loop=4 speed=0.013 roll=7", "loop=4 speed=-0.1 bend=200 sway=50",
                             "loop=4 speed=0 spin=-9 flow=0.05"}) {
        const Scene scene = wormhole(keys);
        EXPECT_TRUE(wraps_smoothly(scene, 2e-6)) << keys;
        // Each tube is renewed at one of these times.
        for (const double time_s : {0.5, 2.0, 3.25})
            EXPECT_LT(mean_difference(picture(scene, time_s - 1e-4), picture(scene, time_s + 1e-4)),
                      0.3)
                << keys;
    }
    const Scene still = wormhole("speed=0 spin=0");
    EXPECT_TRUE(same_pixels(picture(still, 0), picture(still, 3)));
}

TEST(Wormhole, TurnsClockwiseWithTheCamera) {
    const Scene scene = wormhole("size=180x180 loop=0 speed=0 spin=0 roll=90");
    const Image before = picture(scene, 0);
    Image turned = before;
    for (int y = 0; y < 180; ++y) {
        for (int x = 0; x < 180; ++x) turned.row(y)[x] = before.row(179 - x)[y];
    }
    EXPECT_LT(mean_difference(turned, picture(scene, 1)), 1);
    EXPECT_GT(mean_difference(before, picture(scene, 1)), 10);
}

TEST(Wormhole, ItsWallsComeTowardTheCamera) {
    const Scene scene = wormhole("loop=0 speed=0.1 spin=0 twist=0 core=0");
    const Image before = picture(scene, 0);
    const auto zoomed = [&](double factor) {
        Image image = before;
        for (int y = 20; y < 160; ++y) {
            for (int x = 40; x < 280; ++x)
                image.row(y)[x] =
                    before.row(int(90 + (y - 89.5) / factor))[int(160 + (x - 159.5) / factor)];
        }
        return mean_difference(image, picture(scene, 0.3));
    };
    EXPECT_LT(zoomed(1.05), zoomed(1));
    EXPECT_LT(zoomed(1), zoomed(0.95));
}

TEST(Wormhole, ItsFarEndIsWhereASharedCameraIsHeading) {
    const std::string text =
        "size = '640x360'\n[[layer]]\nname = 'main'\ncount = 0\nbend = 200\nsway = 80\n"
        "center_x = 0.4\ndepth_fade = 0.02\nhaze_size = 60\nhaze_color = 'white'\n"
        "[[layer]]\neffect = 'wormhole'\ncamera = 'main'\nbrightness = 0\ncore = 0\ncore_size = "
        "6\n";
    for (const double time_s : {0.0, 1.3, 5.0}) {
        const auto stars_end = centre_of_light(picture(scene_from(text, "1.haze=1"), time_s));
        const auto tunnel_end = centre_of_light(picture(scene_from(text, "2.core=1"), time_s));
        EXPECT_LT(std::abs(tunnel_end - stars_end), 4) << time_s;
        EXPECT_GT(std::abs(tunnel_end - std::complex(256.0, 180.0)), 15) << time_s;
    }
}

TEST(Wormhole, HasNoSeamWhereTheAngleWraps) {
    for (const char* keys : {"", "twist=-0.5"}) {
        const Image image = picture(wormhole(std::string("size=640x360 ") + keys), 1);
        EXPECT_LT(step_between_rows(image, 179, 300), 1.5 * step_between_rows(image, 177, 300))
            << keys;
    }
}

TEST(Wormhole, EverySeedFillsAWideFrameWithLightAndDark) {
    for (int seed = 0; seed < 6; ++seed) {
        const Image image = picture(wormhole(fmt::format("size=512x144 seed={}", seed)), 1);
        int lit = 0;
        int dark = 0;
        for (const Rgba pixel : image.pixels) {
            lit += pixel.blue > 12 ? 1 : 0;
            dark += pixel.blue < 40 ? 1 : 0;
        }
        EXPECT_GT(lit, 512 * 144 / 2) << seed;
        EXPECT_GT(dark, 512 * 144 / 10) << seed;
    }
}

TEST(Wormhole, IsTheSameOnEveryTargetAndOnlyAddsLight) {
    const Scene scene = wormhole("size=643x361 bend=300");
    const Image first = picture(scene, 1);
    for_each_target([&] { EXPECT_TRUE(same_pixels(first, picture(scene, 1), 2)); });
    const Image clear = picture(scene, 1, {.transparent = true});
    EXPECT_LT(clear.row(0)[0].alpha, 200);
    EXPECT_NEAR(total_light(picture(wormhole("core=0 filaments=0 brightness=0.1 opacity=0.5"), 1)) /
                    total_light(picture(wormhole("core=0 filaments=0 brightness=0.1"), 1)),
                0.5, 0.03);
}

}  // namespace
}  // namespace starwheel::test
