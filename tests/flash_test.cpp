#include <gmock/gmock.h>

#include <cmath>

#include "base/hash.h"
#include "engine/flash_guard.h"
#include "engine/stripes.h"
#include "support/pictures.h"
#include "support/plain_spirals.h"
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
        FlashCheck check(size, {.loops = loops});
        for (int frame = 0; frame < frames; ++frame) {
            Image image{size};
            std::fill(image.pixels.begin(), image.pixels.end(), first);
            const bool on =
                is_second ? is_second(frame) : int(2 * hz * fps.seconds(frame) + 1e-9) % 2 == 1;
            for (int y = 0; on && y < box.height; ++y)
                std::fill_n(image.row(size.height - 1 - y) + size.width - box.width, box.width,
                            second);
            if (const Failure failure = check.add(image, fps.seconds(frame)))
                return failure->message;
        }
        const Failure failure = check.wrap(fps.seconds(frames));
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
    EXPECT_FALSE(
        Blinker{.is_second = [](int frame) { return std::min((frame + 4) / 5, 7) % 2 == 1; }}
            .passes())
        << "the first is in the second frame";
    EXPECT_THAT(Blinker{.is_second = burst(7)}.verdict(), HasSubstr("before 1.00 s (frame 60)"));
}

TEST(Flash, LuminanceMustChangeByATenthOrInBrightPicturesByASeventeenth) {
    EXPECT_TRUE(Blinker{.second = grey(89)}.passes());
    EXPECT_FALSE(Blinker{.second = grey(90)}.passes());
    EXPECT_TRUE(Blinker{.first = grey(243)}.passes()) << "a change of 0.104, but 1/18.3";
    EXPECT_FALSE(Blinker{.first = grey(242)}.passes());
}

TEST(Flash, TheAreaMustPassAQuarterOfAField) {
    // A field is 69.3 of these pixels each way, and a quarter of it 1,202.
    EXPECT_TRUE((Blinker{.box = {34, 34}}.passes()));
    EXPECT_THAT((Blinker{.box = {36, 35}}.verdict()),
                testing::AnyOf(ContainsRegex(R"(26% .* to \(320, 180\))"),
                               ContainsRegex(R"(27% .* to \(320, 180\))")));
    EXPECT_TRUE((Blinker{.box = {320, 16}}.passes()));
    EXPECT_FALSE((Blinker{.box = {320, 19}}.passes()));
}

TEST(Flash, SaturatedRedHasItsOwnRule) {
    const auto verdict = [](Rgba first, Rgba second) { return Blinker{first, second}.verdict(); };
    EXPECT_THAT(verdict(grey(0), {60, 0, 0, 255}), HasSubstr("red flashes"));
    EXPECT_EQ(verdict(grey(0), {30, 0, 0, 255}), "passes") << "noise in a shadow";
    EXPECT_EQ(verdict({20, 60, 60, 255}, {120, 48, 48, 255}), "passes") << "red is 76% of this";
    EXPECT_NE(verdict({20, 60, 60, 255}, {120, 40, 40, 255}), "passes") << "and 82% of this";
    EXPECT_EQ(verdict({60, 0, 0, 255}, {60, 0, 48, 255}), "passes") << "0.19 apart in u'v'";
    EXPECT_NE(verdict({60, 0, 0, 255}, {60, 0, 60, 255}), "passes") << "0.24 apart";
    EXPECT_NE(verdict({0x50, 0x26, 0, 255}, {0x3f, 0, 0x3f, 255}), "passes")
        << "the distance is between the two states";
    EXPECT_NE(verdict({0x59, 0, 0, 255}, {0xaa, 0, 0x5d, 255}), "passes")
        << "a red that pulses, and is saturated at its dimmer end";
    EXPECT_EQ(verdict({89, 0, 0, 255}, {110, 0, 0, 255}), "passes") << "by 0.056";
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

TEST(Flash, TransparencyIsJudgedOverBlackAndOverWhite) {
    constexpr Rgba clear_black{0, 0, 0, 0};
    EXPECT_TRUE((Blinker{.first = clear_black, .second = clear_pixel}.passes()));
    EXPECT_THAT((Blinker{.first = grey(0), .second = clear_pixel}.verdict()),
                HasSubstr("on a light background"));
    EXPECT_THAT((Blinker{.first = clear_black, .second = grey(255)}.verdict()),
                HasSubstr("on a dark background"));
}

TEST(Flash, GrainDoesNotFlash) {
    Image image{{1280, 720}};
    FlashCheck check(image.size);
    for (int frame = 0; frame < 30; ++frame) {
        for (size_t i = 0; i < image.pixels.size(); ++i)
            image.pixels[i] = grey(static_cast<uint8_t>(140 + hash(i, frame) % 41));
        ASSERT_FALSE(check.add(image, frame / 30.0)) << "each pixel alone swings by 0.19";
    }
}

Scene black_and_white(const std::string& overrides) {
    return layer_of("spiral", "colors=black,white " + overrides);
}

TEST(Flash, AFastSpiralIsRefusedHoweverFine) {
    for (const int twist : {1, 12, 40, 64}) {
        const Scene scene = black_and_white(fmt::format("speed=5 twist={}", twist));
        Renderer renderer(scene);
        EXPECT_TRUE(check_flashing(renderer, 1, 0, 1.5, false)) << twist;
        EXPECT_TRUE(FlashLookahead(scene, {}).check_start(0, {})) << twist << ", in a small copy";
    }
}

TEST(Flash, AStrobeIsJudgedAtTheRateShown) {
    Renderer renderer(black_and_white("size=64x36 speed=10 fps=10"));
    EXPECT_FALSE(check_flashing(renderer, 1, 0, 2, false)) << "every frame is the same";
    EXPECT_TRUE(check_flashing(renderer, 0.5, 0, 2, false));
    EXPECT_TRUE(FlashLookahead(renderer.scene(), {}).check_start(0, {.pace = 6}))
        << "60 Hz, for a display whose rate is unknown";
}

// Plays a flat picture through the guard, and counts the changes shown before a refusal.
int changes_seen(const Scene& scene, const std::function<double(double)>& time_at, double pace) {
    FlashGuard guard;
    guard.set_scene(scene, {});
    Renderer renderer(scene);
    Frame frame;
    int changes = -1;
    int shown = -1;
    for (int i = 0; i < 300; ++i) {
        renderer.draw(time_at(i / 60.0), frame);
        if (guard.admit(frame.image(), i / 60.0, time_at(i / 60.0), {.pace = pace})) return changes;
        const int is_light = frame.image().pixels[0].green / 128;
        if (std::exchange(shown, is_light) != is_light) ++changes;
    }
    return INT_MAX;
}

TEST(Flash, TheGuardStopsAStrobeAsItBegins) {
    const Scene scene = black_and_white("size=64x36 arms=0 twist=0 banded=true speed=1");
    for (const double pace : {4.0, -10.0, 25.0})
        EXPECT_LE(changes_seen(
                      scene, [&](double s) { return pace * s; }, pace),
                  1)
            << pace;
    EXPECT_EQ(changes_seen(
                  scene, [](double s) { return 3 * s; }, 3),
              INT_MAX);
    EXPECT_LE(changes_seen(
                  scene, [](double s) { return 10 * s; }, 0),
              6)
        << "seeks cannot be foreseen, but they never complete a hazard";
}

TEST(Flash, LookingAheadRefusesOnlyNearTheFlashing) {
    FlashLookahead lookahead(
        black_and_white("size=64x36 loop=0 speed=8 opacity=[{at=0,value=0,ease='hold'},"
                        "{at=10,value=1,ease='hold'},{at=12,value=0}]"),
        {});
    for (const double time_s : {0.0, 9.0, 15.0, 8.0})
        EXPECT_FALSE(lookahead.check_around(time_s, {})) << time_s;
    for (const double time_s : {10.0, 11.9, 11.0})
        EXPECT_TRUE(lookahead.check_around(time_s, {})) << time_s;
    EXPECT_TRUE(lookahead.check_throughout());
}

TEST(Flash, EveryPresetPassesInASmallCopy) {
    for (const Preset& preset : presets()) {
        EXPECT_FALSE(FlashLookahead(preset_scene(preset.name), {}).check_start(2, {}))
            << preset.name;
    }
}

TEST(Flash, OnlyTheFaithfulSpiralsBreakTheRuleOnStripes) {
    for (const Preset& preset : presets()) {
        const bool is_striped = has_stripes(picture(
            preset_scene(preset.name, preset.kind == "classics" ? "" : "size=960x540 "), 1.3));
        EXPECT_EQ(is_striped, preset.name.starts_with("k29")) << preset.name;
        EXPECT_EQ(preset.has_stripes, is_striped) << preset.name;
    }
    const auto rings = [](int twist) {
        return picture(black_and_white(fmt::format("size=640x360 arms=0 twist={}", twist)), 0);
    };
    EXPECT_TRUE(has_stripes(rings(12)));
    EXPECT_FALSE(has_stripes(rings(1)));
}

using FlashShell = ShellTest;

// A test for each, since the largest take most of a minute.
class PresetShell : public FlashShell, public testing::WithParamInterface<size_t> {};

TEST_P(PresetShell, PassesCheck) {
    const Preset& preset = presets()[GetParam()];
    const Outcome outcome = run(fmt::format("starwheel check {}", preset.name));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("a check, not a certificate"));
    EXPECT_EQ(outcome.err.find("BT.1702") != std::string::npos, preset.has_stripes) << outcome.err;
}
INSTANTIATE_TEST_SUITE_P(Every, PresetShell, testing::Range(size_t{0}, presets().size()));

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
    write("plain.toml", plain_spiral);
    output_of(
        "for fps in 24 29.97 50 60; do starwheel check plain.toml --size 640x360 --loop 2 --fps "
        "$fps "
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

TEST_F(FlashShell, FastCyclesPassIfThePixelsAreCalm) {
    write("specks.toml", "[[layer]]\ncount = 20\nspeed = 0\ntwinkle = 0.1\ntwinkle_rate = 4\n");
    output_of("starwheel check specks.toml --size 320x180 --loop 2");
    output_of("starwheel render rays --set colors=black,white --set speed=4 --time 0 -o o.png");
}

TEST_F(FlashShell, WhatTheFileShowsIsJudged) {
    EXPECT_EQ(
        run("starwheel render " + plain_scene("hyperjump") + " --alpha --size 128x128 -o h.gif")
            .status,
        3);

    // Two flashes, which a sheet repeats.
    write("ends.toml",
          "loop = 0\nsize = '16x16'\n[[layer]]\neffect = 'spiral'\ncolors = ['black', 'white']\n"
          "arms = 0\ntwist = 0\nspeed = 5\n");
    const std::string part = "starwheel render ends.toml --duration 0.4 ";
    output_of(part + "-o part.rgba");
    EXPECT_THAT(run(part + "--sheet -o part.png").err, HasSubstr("across the loop's wrap"));
    EXPECT_EQ(run("starwheel render ends.toml -o all.rgba").status, 3);
    output_of("starwheel render ends.toml --step 12 -o steps.rgba");
}

TEST_F(FlashShell, LateFlashingIsRefusedBeforeEncoding) {
    write("late.toml",
          "size = '720p'\n[[layer]]\neffect = 'spiral'\ncolors = ['black', 'white']\nspeed = 6\n"
          "opacity = [{at = 0, value = 0, ease = 'hold'}, {at = 6.5, value = 1, ease = 'hold'}]");
    const Outcome outcome =
        run("sw=$(command -v starwheel); PATH=/none $sw render late.toml -o a.mp4");
    EXPECT_EQ(outcome.status, 3) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("before 7."));
}

}  // namespace
}  // namespace starwheel::test
