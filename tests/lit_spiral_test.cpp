#include <cmath>

#include "support/picture_measures.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

const std::string satin =
    "radius=logarithmic arms=4 twist=4.5 relief=1 ripple=0.6 bend=0.3 fibers=0.6 sheen=0.3 rim=0.5 "
    "sparks=1 glitter=1 colors=#404040,#808080 ";

Scene lit(const std::string& overrides) {
    return layer_of("spiral", "size=643x361 " + overrides);
}

TEST(LitSpiral, HasTheBandsOfAPlainOne) {
    for (const char* law : {"linear", "squared", "logarithmic"}) {
        for (const char* shape : {"arms=3 twist=0.7", "arms=-2 twist=0.7", "arms=0 twist=-0.9"}) {
            const std::string keys = fmt::format(
                "radius={} {} center_x=0.6 phase=0.2 colors=#202040,#c0a080 ", law, shape);
            const Image plain = picture(lit(keys), 1.7);
            for_each_target([&] {
                Image shaded = picture(lit(keys + "falloff=0.0001"), 1.7);
                // At the centre, each blurs the bands in its own way.
                for (int y = 150; y < 210; ++y)
                    std::copy_n(plain.row(y) + 355, 60, shaded.row(y) + 355);
                EXPECT_TRUE(same_pixels(plain, shaded, 4)) << keys;
            });
        }
    }
}

TEST(LitSpiral, IsTheSameOnEveryTarget) {
    const Scene scene = lit(satin + "core=5 smoke=0.5");
    const Image first = picture(scene, 1);
    for_each_target([&] { EXPECT_TRUE(same_pixels(first, picture(scene, 1), 2)); });
}

TEST(LitSpiral, HasNoSeamWhereTheAngleWraps) {
    for (const char* keys : {"", "arms=-3", "arms=0", "twist=0 relief=0 smoke=1"}) {
        const Image image = picture(lit(satin + "size=640x360 " + keys), 1);
        EXPECT_LT(step_between_rows(image, 179, 300), 1.5 * step_between_rows(image, 177, 300))
            << keys;
    }
}

TEST(LitSpiral, FoldsTooFineForThePixelsFadeWithoutMoire) {
    const Image image = picture(lit(satin + "arms=64 twist=64"), 1);
    for (int y = 165; y < 195; ++y) {
        for (int x = 305; x < 335; ++x) {
            if (std::hypot(x - 321, y - 180) < 5) continue;
            ASSERT_NEAR(image.row(y)[x].green, image.row(y)[x + 1].green, 10) << x << ", " << y;
        }
    }
}

TEST(LitSpiral, IsOnePictureAtEverySize) {
    const Image small = picture(lit(satin + "size=480x270"), 1);
    const Image large = picture(lit(satin + "size=1920x1080"), 1);
    EXPECT_NEAR(16 * total_light(small) / total_light(large), 1, 0.2);
    // Thin highlights are wider in a small picture, but all is where it was.
    const Image later = picture(lit(satin + "size=480x270"), 3);
    EXPECT_LT(mean_difference(shrunk(small, 6), shrunk(large, 24)),
              0.35 * mean_difference(shrunk(small, 6), shrunk(later, 6)));
}

TEST(LitSpiral, GlitterIsSmallFlakesThatShowOnlyInTheLight) {
    const auto glinting_share = [](const std::string& keys) {
        const std::string dark =
            "size=1280x720 colors=#101010 rim_color=white falloff=0.001 " + keys;
        const Image without = picture(lit(dark), 1);
        const Image with = picture(lit(dark + " glitter=20"), 1);
        double count = 0;
        for (size_t i = 0; i < with.pixels.size(); ++i)
            count += with.pixels[i].green > without.pixels[i].green + 60 ? 1 : 0;
        return count / static_cast<double>(with.pixels.size());
    };
    for (const char* keys : {"radius=logarithmic twist=4", "arms=0 twist=3", "twist=0"}) {
        EXPECT_GT(glinting_share(keys), 0.001) << keys;
        EXPECT_LT(glinting_share(keys), 0.05) << keys;
    }
    EXPECT_EQ(glinting_share("falloff=2 hole=1000"), 0);
}

TEST(LitSpiral, FoldsCastShadows) {
    const auto darkest = [](const char* relief) {
        const Image image = picture(lit(fmt::format("colors=gray relief={}", relief)), 0);
        return std::min_element(image.pixels.begin(), image.pixels.end(),
                                [](Rgba a, Rgba b) { return a.green < b.green; })
            ->green;
    };
    EXPECT_NEAR(darkest("0.001"), 128, 1);
    EXPECT_LT(darkest("1"), 4);
}

TEST(LitSpiral, TheCoreIsFarAboveWhiteAndTheHoleIsDark) {
    const Scene dimmed = scene_from(
        "size = '321x181'\n[[layer]]\neffect = 'spiral'\ncore = 128\ncore_color = 'white'\n"
        "[[layer]]\neffect = 'lens'\nexposure = -6\n");
    EXPECT_EQ(picture(dimmed, 0).row(90)[160].green, 255);
    EXPECT_LT(picture(dimmed, 0).row(0)[0].green, 30);

    const Image hole = picture(lit("colors=white hole=150"), 0);
    EXPECT_LT(hole.row(180)[325].green, 3);
    EXPECT_GT(hole.row(0)[0].green, 245);
}

TEST(LitSpiral, ClosesTheLoopWhenTheArmsHaveChangedPlaces) {
    for (const char* keys :
         {"loop=3 speed=0.3", "loop=2 speed=-1 arms=0", "loop=5 arms=-7 flow=-0.3"})
        EXPECT_TRUE(wraps_smoothly(lit(satin + "smoke=1 " + keys), 2e-6)) << keys;
    EXPECT_EQ(notes_on(lit(satin + "loop=4 flow=0.1")),
              std::vector<std::string>{"flow is 0.25 cycles a second, to fit the loop"});
    const Scene still = lit(satin + "smoke=1 speed=0 flow=0");
    EXPECT_TRUE(same_pixels(picture(still, 0), picture(still, 3)));
}

TEST(LitSpiral, ChannelsAndOpacityActOnItsLightsToo) {
    const Image image = picture(lit(satin + "core=20 channels=gb"), 0, {.transparent = true});
    for (const Rgba pixel : image.pixels) {
        ASSERT_EQ(pixel.red, 0);
        ASSERT_EQ(pixel.alpha, 255);
    }
    const std::string dim = satin + "core=0.3 sheen=0.1 ";
    EXPECT_NEAR(
        total_light(picture(lit(dim + "opacity=0.5"), 0)) / total_light(picture(lit(dim), 0)), 0.5,
        0.02);
}

}  // namespace
}  // namespace starwheel::test
