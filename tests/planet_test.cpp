#include <gtest/gtest.h>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

// A radius is 50 pixels.
Image planet_picture(const std::string& keys, const RenderOptions& options = {}) {
    return picture(layer_of("planet", "size=540x270 radius=200 angle=0 " + keys), 0, options);
}

TEST(Planet, IsLitFromItsAngleAndByItsPhase) {
    for (const std::string kind : {"bands=0", "bands=1"}) {
        const Image half = planet_picture(kind + " phase=0.5 light_angle=180");
        EXPECT_GT(half.row(135)[235].red, 60) << kind;
        EXPECT_LT(half.row(135)[305].red, 15) << kind;
        double last = 0;
        for (const char* phase : {"0.1", "0.4", "0.7", "1"}) {
            const double light = total_light(planet_picture(kind + " atmosphere=0 phase=" + phase));
            EXPECT_GT(light, last) << kind << phase;
            last = light;
        }
    }
}

TEST(Planet, ItsNightSideHidesWhatIsBehindAndTheRestIsClear) {
    const Image over_white = planet_picture("background=white phase=0.5 light_angle=180");
    EXPECT_LT(over_white.row(135)[305].red, 15);
    EXPECT_GE(over_white.row(135)[335].red, 254);
    const Image alone = planet_picture("rings=1", {.transparent = true});
    EXPECT_EQ(alone.row(120)[300].alpha, 255);
    EXPECT_GT(alone.row(135)[355].alpha, 0);
    EXPECT_EQ(alone.row(40)[270].alpha, 0);
}

TEST(Planet, ShadowsItsRings) {
    const Image image = planet_picture("rings=1 tilt=90 phase=0.5 light_angle=180");
    const auto across = [&](int from, int step) {
        int sum = 0;
        for (int i = 0; i < 40; ++i) sum += image.row(135)[from + i * step].red;
        return sum;
    };
    EXPECT_GT(across(270 - 66, -1), 5 * across(270 + 66, 1));
}

TEST(Planet, HasTheSameLightAtEverySizeAndAsItSways) {
    const auto light = [](int height, double time_s) {
        const Scene scene = layer_of(
            "planet", fmt::format("size={}x{} loop=12 rings=1 sway=150", 2 * height, height));
        return total_light(picture(scene, time_s)) / height / height;
    };
    const double large = light(540, 0);
    EXPECT_NEAR(light(135, 0) / large, 1, 0.06);
    for (const double time_s : {1.5, 9.0}) EXPECT_NEAR(light(540, time_s) / large, 1, 0.01);
}

}  // namespace
}  // namespace starwheel::test
