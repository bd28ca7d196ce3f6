#include <gmock/gmock.h>

#include <cmath>

#include "engine/flash_screen.h"
#include "support/pictures.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr Rgba grey(uint8_t level) {
    return {level, level, level, 255};
}

// A box that changes between two colours, on the first.
struct Blinker {
    Rgba first = grey(0);
    Rgba second = grey(255);
    double hz = 5;
    Size box = {320, 180};
    int frames = 120;
    std::function<bool(int)> is_second = {};
    bool loops = false;
    FrameRate fps = {};

    [[nodiscard]] std::string verdict() const {
        const Size size{320, 180};
        FlashScreen screen(size, fps);
        FlashSamples samples;
        for (int frame = 0; frame < frames; ++frame) {
            Image image{size};
            std::fill(image.pixels.begin(), image.pixels.end(), first);
            const bool on =
                is_second ? is_second(frame) : int(2 * hz * fps.seconds(frame) + 1e-9) % 2 == 1;
            for (int y = 0; on && y < box.height; ++y)
                std::fill_n(image.row(size.height - 1 - y) + size.width - box.width, box.width,
                            second);
            screen.sample(image, samples);
            if (const Failure failure = screen.add(samples)) return failure->message;
        }
        const Failure failure = loops ? screen.wrap() : std::nullopt;
        return failure ? failure->message : "passes";
    }
    [[nodiscard]] bool passes() const { return verdict() == "passes"; }
};

TEST(Flash, ThreeASecondPassAndMoreFail) {
    for (const FrameRate fps :
         {FrameRate{60, 1}, FrameRate{24, 1}, FrameRate{30000, 1001}, FrameRate{50, 1}}) {
        EXPECT_TRUE((Blinker{.hz = 3, .fps = fps}.passes())) << fps.per_second();
        EXPECT_FALSE((Blinker{.hz = 3.2, .fps = fps}.passes())) << fps.per_second();
    }
    const auto burst = [](int transitions) {
        return [=](int frame) { return std::clamp((frame - 25) / 5, 0, transitions) % 2 == 1; };
    };
    EXPECT_TRUE(Blinker{.is_second = burst(6)}.passes());
    EXPECT_THAT(Blinker{.is_second = burst(7)}.verdict(), HasSubstr("before 1.00 s (frame 60)"));
}

TEST(Flash, TheChangeMustReachATenthWithTheDarkerEndUnderFourFifths) {
    EXPECT_TRUE(Blinker{.second = grey(89)}.passes());
    EXPECT_FALSE(Blinker{.second = grey(90)}.passes());
    EXPECT_TRUE(Blinker{.first = grey(232)}.passes());
    EXPECT_FALSE(Blinker{.first = grey(231)}.passes());
}

TEST(Flash, TheAreaMustPassAQuarterOfAField) {
    // A field is 107 x 60 of these pixels, and a quarter of it 1,600.
    EXPECT_TRUE((Blinker{.box = {40, 36}}.passes()));
    EXPECT_THAT((Blinker{.box = {40, 44}}.verdict()), HasSubstr("from (212, 120) to (320, 180)"));
    EXPECT_TRUE((Blinker{.box = {320, 12}}.passes()));
}

TEST(Flash, SaturatedRedHasItsOwnRules) {
    EXPECT_TRUE((Blinker{.second = {70, 0, 0, 255}}.passes()));
    EXPECT_THAT((Blinker{.second = {71, 0, 0, 255}}.verdict()), HasSubstr("red flashes"));
    EXPECT_TRUE((Blinker{.second = {120, 48, 48, 255}}.passes())) << "red is 76% of this";
    EXPECT_FALSE((Blinker{.second = {120, 40, 40, 255}}.passes())) << "and 82% of this";
    EXPECT_TRUE((Blinker{.first = {60, 0, 0, 255}, .second = {60, 0, 48, 255}}.passes()))
        << "0.19 apart in u'v'";
    EXPECT_FALSE((Blinker{.first = {60, 0, 0, 255}, .second = {60, 0, 60, 255}}.passes()))
        << "0.24 apart";
}

TEST(Flash, CountsAcrossTheWrap) {
    const auto at_both_ends = [](int frame) {
        return (frame < 22 || frame > 98) && (frame + 2) / 6 % 2 == 1;
    };
    EXPECT_TRUE(Blinker{.is_second = at_both_ends}.passes());
    EXPECT_THAT((Blinker{.is_second = at_both_ends, .loops = true}.verdict()),
                HasSubstr("across the loop's wrap"));
    EXPECT_FALSE((Blinker{.hz = 5, .frames = 12, .loops = true}.passes()))
        << "one flash, in a fifth of a second";
    EXPECT_TRUE((Blinker{.hz = 3, .frames = 20, .loops = true}.passes()));
}

TEST(Flash, WhatIsTransparentDoesNotFlash) {
    EXPECT_TRUE((Blinker{.second = {255, 255, 255, 0}}.passes()));
}

TEST(Flash, TheCoreRefusesAFastPalette) {
    const std::tuple<const char*, const char*, const char*> limits[] = {
        {"spiral", "speed=-3", "speed=3.125"},
        {"rays", "speed=1 colors=black,#900,black,#900", "speed=2 colors=black,#900,black,#900"},
        {"rays", "speed=2 colors=white,#eaeaea,white,#eaeaea",
         "speed=2 colors=white,#e0e0e0,white,#e0e0e0"},
        {"k29", "speed=10", "speed=11"},
        {"k29", "speed=246", "speed=-11"},
        {"rings", "speed=1.5 colors=black,white,black,white",
         "speed=1.625 colors=black,white,black,white"}};
    for (const auto& [name, safe, unsafe] : limits) {
        EXPECT_FALSE(Renderer(preset_scene(name, safe)).refusal()) << safe;
        const Scene scene = preset_scene(name, fmt::format("size=64x36 {}", unsafe));
        ASSERT_TRUE(Renderer(scene).refusal()) << unsafe;
        EXPECT_EQ(Renderer(scene).refusal()->code, ErrorCode::flashing);
        EXPECT_TRUE(same_pixels(picture(scene, 0), picture(scene, 0.1)))
            << "a front end that ignores it shows no flashing";
        EXPECT_FALSE(Renderer(scene_from(scene.source, "allow_flashing=true")).refusal());
    }
}

// ITU-R BT.1702 objects to more than five light and dark pairs, a tenth apart in luminance, over a
// quarter of the screen. That needs an eighth of the screen to stand out from the rest.
TEST(Flash, OnlyTheFaithfulSpiralsBreakTheRuleOnStripes) {
    for (const Preset& preset : presets()) {
        const Image image = picture(
            preset_scene(preset.name, preset.kind == "classics" ? "" : "size=960x540 "), 1.3);
        std::vector<double> lights;
        lights.reserve(image.pixels.size());
        for (const Rgba pixel : image.pixels)
            lights.push_back(luminance({pixel.red, pixel.green, pixel.blue}));
        std::sort(lights.begin(), lights.end());
        const double contrast = lights[lights.size() * 7 / 8] - lights[0];
        EXPECT_EQ(contrast >= 0.1, preset.name.starts_with("k29"))
            << preset.name << ": " << contrast;
        EXPECT_EQ(preset.has_stripes, contrast >= 0.1) << preset.name;
    }
}

using FlashShell = ShellTest;

TEST_F(FlashShell, EveryPresetPassesCheck) {
    for (const Preset& preset : presets()) {
        const Outcome outcome = run(fmt::format("starwheel check {}", preset.name));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("a screen, not a certificate"));
    }
}

TEST_F(FlashShell, ASceneThatNeverRepeatsIsCheckedPastItsLastKeyframe) {
    write("late.toml",
          "loop = 0\nsize = '320x180'\n[[layer]]\ncount = 120\nspeed = 6\nstar_size = 60\nshape = "
          "'disc'\n"
          "opacity = [{at = 11, value = 0}, {at = 12, value = 1}]");
    output_of("starwheel render late.toml -o first-seconds.rgba");
    const Outcome outcome = run("starwheel check late.toml");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, ContainsRegex("before 1[12]\\."));
}

TEST_F(FlashShell, ASpiralJustWithinTheLimitPasses) {
    output_of(
        "for fps in 24 29.97 50 60; do starwheel check spiral --size 640x360 --loop 2 --fps $fps "
        "--set speed=3 --set colors=black,white; done");
}

TEST_F(FlashShell, FlashingPixelsStopCheckAndRender) {
    write("old.mp4", "precious");
    const std::string scene =
        "warp --size 320x180 --set shape=disc --set star_size=60 --set count=120 --set speed=6 "
        "--set trail=0";
    for (const std::string& command : {"check " + scene, "render " + scene + " -o old.mp4"}) {
        const Outcome outcome = run("starwheel " + command);
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(
            outcome.err,
            ContainsRegex(
                R"(before [0-9.]+ s \(frame [0-9]+\).* from \([0-9]+, [0-9]+\) to .*--allow-flashing)"));
        EXPECT_THAT(files(), testing::ElementsAre("old.mp4"));
        EXPECT_EQ(read_file(path("old.mp4")), "precious");
    }
    output_of("starwheel render " + scene + " --allow-flashing --loop 1 -o old.mp4");
}

}  // namespace
}  // namespace starwheel::test
