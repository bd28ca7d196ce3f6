#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "scene/presets.h"
#include "support/any_scene.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

const Image white_dot{{1, 1}, {{255, 255, 255, 255}}};

// Any modern layer that the parameter table allows, with few enough stars to be quick.
Scene any_scene() {
    const std::string_view name =
        *rc::gen::element("starfield", "starfield", "starfield", "polar", "spiral", "nebula",
                          "nebula3d", "text", "sky", "galaxy", "wormhole", "planet");
    std::string overrides = fmt::format("size=96x54 allow_flashing=true seed={} loop={} fps={}",
                                        any_below(1000), 0.5 * std::pow(1200, any_share()),
                                        *rc::gen::element("24", "29.97", "60", "144"));
    if (name == "starfield" || name == "polar")
        overrides += fmt::format(" count={} star_size={} sprite=any.png", 20 + any_below(200),
                                 10 + any_below(20));
    // An aperture cannot have 1 or 2.
    if (name == "starfield" || name == "nebula3d")
        overrides += fmt::format(" blades={}", *rc::gen::element(0, 3, 6));
    const int rarity = 2 + any_below(8);
    Scene bare = layer_of(name, "");
    for (const Param& param : bare.layers[0].effect->params()) {
        if (param.key == "colors") overrides += " colors=white,red,#48f";
        const bool has_range = param.range.most > param.range.least || !param.choices.empty();
        // A scene with a countdown has no loop.
        if (param.key == "countdown") continue;
        // A text either rises or scrolls.
        if (param.key == "rise" && overrides.find(" scroll=") != std::string::npos) continue;
        if (!has_range || param.key == "colors" || param.key == "count" || param.key == "blades" ||
            param.key.starts_with("clip"))
            continue;
        if (param.key == "speed" || any_below(rarity) == 0)
            overrides += fmt::format(" {}={}", param.key, to_flag(any_constant(param)));
    }
    RC_LOG() << name << ' ' << overrides;
    return layer_of(name, overrides, white_dot);
}

// Time is reduced before effects see it, so equal pictures a loop apart prove little. The proof of
// closing is that the last instant of a loop runs on into the first.
RC_GTEST_PROP(Loop, ClosesForAnyParametersAndLength, ()) {
    const Scene scene = any_scene();
    const auto instant = wraps_smoothly(scene, 2e-6);
    RC_LOG() << instant.message();
    RC_ASSERT(bool(instant));
    const auto frame = wraps_smoothly(scene, scene.fps.seconds(1));
    RC_LOG() << frame.message();
    RC_ASSERT(bool(frame));
}

RC_GTEST_PROP(Loop, AFrameDependsOnlyOnSceneAndTime, ()) {
    const Scene scene = any_scene();
    const Timing timing = timing_of(scene);
    const int64_t index = any_below(int(timing.loop_frames));
    const Image fresh = picture(scene, timing.time_of(index));

    Renderer used(scene, {.workers = real_threads(3)});
    Frame frame;
    used.draw(any_share() * 100, frame);
    const int64_t weeks_later = index + timing.loop_frames * int64_t(3e6 / timing.loop_s());
    used.draw(timing.time_of(weeks_later), frame);
    RC_ASSERT(bool(same_pixels(fresh, frame.image())));
    RC_ASSERT(bool(same_pixels(
        fresh, picture(scene_from(scene.source, "", white_dot), timing.time_of(index)))));
}

TEST(Loop, PresetsCloseAtEveryLengthWithoutARepeatedFrame) {
    for (const Preset& preset : looping_presets()) {
        for (const double loop_s : {0.5, 1.0, 3.7, 8.0, 61.0, 600.0}) {
            SCOPED_TRACE(fmt::format("{} in {} s", preset.name, loop_s));
            const Scene scene = preset_scene(
                preset.name, fmt::format("size=480x270 allow_flashing=true loop={}", loop_s));
            Renderer renderer(scene);
            EXPECT_TRUE(wraps_smoothly(renderer, 2e-6));
            EXPECT_TRUE(wraps_smoothly(renderer, 1.0 / 60));
            const Image first = picture(renderer, 0);
            EXPECT_GT(difference(picture(renderer, loop_s - 1.0 / 60), first),
                      0.6 * difference(first, picture(renderer, 1.0 / 60)));
        }
    }
}

TEST(Loop, ThePictureAtOneSecondIsTheSameAtAnyFrameRate) {
    for (const Preset& preset : modern_presets()) {
        const Scene slow = preset_scene(preset.name, "size=480x270 fps=30");
        const Scene fast = preset_scene(preset.name, "size=480x270 fps=144");
        const Image image = picture(slow, timing_of(slow).time_of(30));
        ASSERT_GT(total_light(image), 10);
        EXPECT_TRUE(same_pixels(image, picture(fast, timing_of(fast).time_of(144)))) << preset.name;
    }
}

TEST(Loop, ATimeWeeksInEqualsItsTwin) {
    for (const Preset& preset : looping_presets()) {
        const Scene scene = preset_scene(preset.name, "size=480x270 loop=7.3");
        EXPECT_TRUE(same_pixels(picture(scene, 1.1), picture(scene, 1.1 + 7.3 * 400'000)))
            << preset.name;
        EXPECT_TRUE(same_pixels(picture(scene, 0), picture(scene, 7.3 * 400'001))) << preset.name;
    }
}

TEST(Loop, FrameZeroHasFullTrails) {
    for (const char* loop : {"0", "0.5", "8"}) {
        const std::string common =
            fmt::format("size=640x360 star_size=3 count=2000 brightness=0.2 loop={} ", loop);
        const Scene scene = stars(common + "trail=0.4");
        const double first = total_light(picture(scene, 0));
        EXPECT_NEAR(first / total_light(picture(scene, 0.45)), 1, 0.15) << loop;
        EXPECT_GT(first, 3 * total_light(picture(stars(common), 0))) << loop;
    }
}

TEST(Loop, AStillFieldNeverFades) {
    const Scene scene = stars("size=320x180 speed=0 star_size=6 loop=1");
    ASSERT_GT(total_light(picture(scene, 0)), 100);
    EXPECT_TRUE(same_pixels(picture(scene, 0), picture(scene, 0.37)));
}

TEST(Loop, IsFittedToWholeFramesAndSaysSo) {
    const Scene scene = stars("loop=8 fps=29.97");
    EXPECT_EQ(timing_of(scene).loop_frames, 240);
    EXPECT_EQ(notes_on(scene),
              std::vector<std::string>{"the loop is 8.008 s, to make a whole 240 frames"});
    EXPECT_EQ(notes_on(stars("loop=1 speed=0.05 twinkle=0.5 twinkle_rate=1.7 sway=50")).size(), 3U);
    for (const Preset& preset : modern_presets())
        EXPECT_TRUE(notes_on(preset_scene(preset.name)).empty()) << preset.name;
}

}  // namespace
}  // namespace starwheel::test
