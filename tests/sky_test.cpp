#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

Image sky_picture(const std::string& flags, double time_s = 0) {
    return picture(layer_of("sky", "size=320x180 center_x=0.5 " + flags), time_s);
}

// The mean linear light of one channel in a square of 30 pixels round a place.
double sky_light_near(const Image& image, int x, int y, uint8_t Rgba::*channel = &Rgba::green) {
    double sum = 0;
    for (int row = y - 15; row < y + 15; ++row) {
        for (int column = x - 15; column < x + 15; ++column)
            sum += linear_from_level(image.row(row)[column].*channel);
    }
    return sum / 900;
}

TEST(Sky, TheBandLiesAtItsAngleThroughAWarmBulge) {
    const Image rising = sky_picture("angle=35 dust=0 gas=0 width=300");
    EXPECT_GT(sky_light_near(rising, 260, 20), 5 * sky_light_near(rising, 260, 160));
    EXPECT_GT(sky_light_near(rising, 60, 160), 5 * sky_light_near(rising, 60, 20));
    EXPECT_GT(sky_light_near(rising, 160, 90), 3 * sky_light_near(rising, 260, 20));
    const auto warmth = [&](int x, int y) {
        return sky_light_near(rising, x, y, &Rgba::red) / sky_light_near(rising, x, y, &Rgba::blue);
    };
    EXPECT_GT(warmth(160, 90), 1);
    EXPECT_LT(warmth(260, 20), 1);

    const Image arched = sky_picture("angle=0 arch=1 dust=0 gas=0 width=300");
    for (const int x : {25, 295})
        EXPECT_GT(sky_light_near(arched, x, 140), 2 * sky_light_near(arched, x, 40));
}

TEST(Sky, DustHidesCloudsAndStars) {
    for (const std::string part : {"stars=0 gas=0", "glow=0"}) {
        EXPECT_LT(total_light(sky_picture(part + " dust=1")),
                  0.5 * total_light(sky_picture(part + " dust=0")))
            << part;
    }
}

TEST(Sky, HasTheSameLightAtEverySize) {
    for (const std::string part : {"stars=0", "glow=0 stars=3"}) {
        const double large = total_light(sky_picture(part + " size=960x540"));
        EXPECT_NEAR(9 * total_light(sky_picture(part)), large, 0.15 * large) << part;
    }
}

TEST(Sky, AWiderFrameHasTheSameSkyInItsMiddle) {
    const Image usual = sky_picture("");
    const Image wide = sky_picture("size=640x180");
    Image middle{usual.size};
    for (int y = 0; y < 180; ++y) std::copy_n(wide.row(y) + 160, 320, middle.row(y));
    EXPECT_TRUE(same_pixels(usual, middle, 1));
}

// If the bulge moves by half a frame and the picture only rolls, the old edges have no seam.
TEST(Sky, ATileWrapsOnBothAxes) {
    for (const char* angle : {"0", "30", "90", "-45"}) {
        const std::string flags = fmt::format("size=640x384 tile=true sway=20 angle={}", angle);
        const Image tile = sky_picture(flags, 1);
        Image rolled{tile.size};
        for (int y = 0; y < 384; ++y)
            std::rotate_copy(tile.row(y), tile.row(y) + 320, tile.row(y) + 640,
                             rolled.row((y + 192) % 384));
        EXPECT_TRUE(same_pixels(rolled, sky_picture(flags + " center_x=1 center_y=1", 1), 1))
            << angle;
    }
}

TEST(Sky, SwaysAsFarAsAsked) {
    const Image still = sky_picture("");
    const Image swayed = sky_picture("loop=8 sway=48 sway_period=8", 2);
    for (int y = 0; y < 180; ++y) {
        for (int x = 0; x < 312; ++x)
            ASSERT_NEAR(swayed.row(y)[x + 8].green, still.row(y)[x].green, 1) << x << ' ' << y;
    }
}

TEST(Sky, StarsDoNotShimmerAsTheyCrossPixels) {
    // The sum of squares falls as stars blur. These are the smallest stars, and so the worst case:
    // a lone pixel would lose half of it between two taps.
    const auto sharpness = [](double time_s) {
        double sum = 0;
        for (const Rgba pixel :
             sky_picture("size=960x540 glow=0 loop=8 sway=2 sway_period=8", time_s).pixels)
            sum += std::pow(linear_from_level(pixel.green), 2);
        return sum;
    };
    const double on_pixels = sharpness(0);
    for (const double time_s : {0.33, 0.67, 1.0})
        EXPECT_NEAR(sharpness(time_s), on_pixels, 0.12 * on_pixels) << time_s;
}

TEST(Sky, IsTheSameOnEveryCpu) {
    const Image usual = sky_picture("size=643x361 sway=30", 1);
    for_each_target(
        [&] { EXPECT_TRUE(same_pixels(usual, sky_picture("size=643x361 sway=30", 1), 1)); });
}

}  // namespace
}  // namespace starwheel::test
