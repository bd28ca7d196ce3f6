#include <gmock/gmock.h>

#include "export/clip.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

Scene with_layer(const std::string& top, const std::string& layer) {
    return scene_from(fmt::format("size = \"160x90\"\n{}\n[[layer]]\n{}\n", top, layer));
}

double number_at(Scene scene, const char* key, double time_s) {
    return std::get<double>(value_of(*find_param(scene.layers[0].params(), key), time_s));
}

std::string refusal(const std::string& text) {
    const auto scene = read_scene(text, "a.toml");
    return scene ? "" : describe(scene.error());
}

TEST(Timeline, KeyframesEaseAndWrapInAnyUnit) {
    const Scene scene = with_layer("bpm = 120\nbeats = 16", R"(halo = [
        {at = 1, value = 0, ease = "linear"}, {at = "6 beats", value = 1, ease = "hold"},
        {at = "50%", value = 0.5, ease = "in"}, {at = "5s", value = 1}])");
    const std::pair<double, double> expected[] = {
        {1, 0}, {1.5, 0.25}, {3.99, 1}, {4, 0.5}, {4.5, 0.5625}, {7, 0.5}, {9.5, 0.25}, {-1, 0.5}};
    for (const auto& [time_s, value] : expected)
        EXPECT_NEAR(number_at(scene, "halo", time_s), value, 1e-9) << time_s;
}

TEST(Timeline, WithoutALoopKeyframesPlayOnce) {
    Scene scene = with_layer(
        "loop = 0", R"(speed = [{at = 2, value = 1, ease = "linear"}, {at = 12, value = 3}])");
    const Rate& speed = *std::get<Rate*>(find_param(scene.layers[0].params(), "speed")->field);
    EXPECT_NEAR(speed.integral(0, 100), 2 + 20 + 88 * 3, 1e-9);
}

TEST(Timeline, ARatesIntegralIsTheSumOfItsValues) {
    for (const std::string_view shape : wave_names) {
        for (const std::string_view ease : ease_names) {
            Scene scene = with_layer(
                "loop = 5",
                fmt::format(
                    "speed = {{wave = '{0}', from = -1, to = 2, period = 1.7, phase = 0.3}}\n"
                    "roll = [{{at = 1, value = 9, ease = '{1}'}}, {{at = 3.5, value = -4, ease = "
                    "'{1}'}}]",
                    shape, ease));
            for (const char* key : {"speed", "roll"}) {
                const Rate& rate =
                    *std::get<Rate*>(find_param(scene.layers[0].params(), key)->field);
                double sum = 0;
                for (int i = 0; i < 14'300; ++i)
                    sum += rate.curve().at(-2 + (i + 0.5) / 1000) / 1000;
                EXPECT_NEAR(rate.integral(-2, 12.3), sum, 0.01)
                    << shape << ' ' << ease << ' ' << key;
            }
        }
    }
}

TEST(Timeline, AnOvershootGoesATenthTooFarAndItsExtremesSaySo) {
    Scene scene =
        with_layer("loop = 0",
                   "speed = [{at = 0, value = 2, ease = 'overshoot'}, {at = 1, value = -3}]\n"
                   "star_size = [{at = 0, value = 10, ease = 'overshoot'}, {at = 1, value = 20}]");
    const Params params = scene.layers[0].params();
    const Curve<double>& size = *std::get<Curve<double>*>(find_param(params, "star_size")->field);
    EXPECT_NEAR(size.most(), 21, 1e-3);
    EXPECT_NEAR(size.at(size.time_of_most()), size.most(), 1e-9);
    EXPECT_EQ(size.least(), 10);
    EXPECT_EQ(size.at(1), 20);
    EXPECT_NEAR(std::get<Rate*>(find_param(params, "speed")->field)->fastest(), 3.5, 1e-3);
}

TEST(Timeline, AnOvershootStaysInRangeAndKeepsColoursValid) {
    Scene scene = with_layer("loop = 2", R"(
        opacity = [{at = 0, value = 0, ease = "overshoot"}, {at = 1, value = 0.97, ease = "overshoot"}]
        colors = [{at = 0, value = "red", ease = "overshoot"}, {at = 1, value = "blue"}])");
    EXPECT_GT(scene.layers[0].opacity.most(), 0.99);
    for (int step = 0; step <= 200; ++step) {
        const double opacity = number_at(scene, "opacity", step / 100.0);
        EXPECT_THAT(opacity, testing::AllOf(testing::Ge(0), testing::Le(1))) << step;
    }
    EXPECT_EQ(to_flag(value_of(*find_param(scene.layers[0].params(), "colors"), 0.6)), "#0000ff");
}

TEST(Timeline, ARampNeverJumpsOrBlanksAndItsLoopCloses) {
    for (const char* layer :
         {"effect = 'starfield'\ncount = 300\nstar_size = 12\ntrail = 0.1\nroll = {wave = 'sine', "
          "from = 0, to = 30}",
          "effect = 'polar'\ncount = 300\nstar_size = 12\ntrail = 0.1", "effect = 'spiral'"}) {
        for (const char* speed :
             {"[{at = '10%', value = 0.01}, {at = '60%', value = 1.3, ease = 'hold'}]",
              "{wave = 'saw', from = -1, to = 1}"}) {
            Renderer renderer(
                with_layer("loop = 2.345", fmt::format("{}\nspeed = {}", layer, speed)));
            Frame frame;
            for (int step = 0; step <= 50; ++step) {
                const double time_s = renderer.timing().loop_s() * step / 50;
                renderer.draw(time_s - 1e-5, frame);
                const Image before = frame.image();
                renderer.draw(time_s + 1e-5, frame);
                const double instant = difference(before, frame.image());
                renderer.draw(time_s + 0.1, frame);
                EXPECT_LE(instant, 0.05 * difference(before, frame.image()))
                    << layer << speed << time_s;
                EXPECT_GT(total_light(before), 2) << layer << speed << time_s;
            }
        }
    }
}

TEST(Timeline, CountTwistAndFontSizeFollowTheirCurves) {
    for (const char* effect : {"starfield", "polar"}) {
        const std::string layer = fmt::format("effect = '{}'\nstar_size = 5\ncount = ", effect);
        const Scene scene = with_layer("", layer + "{wave = 'triangle', from = 0, to = 2000}");
        const Scene full = with_layer("", layer + "2000");
        EXPECT_EQ(total_light(picture(scene, 0)), 0) << effect;
        EXPECT_NEAR(total_light(picture(scene, 2)) / total_light(picture(full, 2)), 0.5, 0.12)
            << effect;
        EXPECT_TRUE(same_pixels(picture(scene, 4), picture(full, 4), 1)) << effect;
    }
    for (const char* rest : {"", "\n[[layer]]\ncount = 9"}) {
        Renderer renderer(with_layer(
            "",
            fmt::format("effect = 'spiral'\ntwist = {{wave = 'sine', from = 1, to = 3}}{}", rest)));
        Frame frame;
        for (const double time_s : {0.0, 4.0}) renderer.draw(time_s, frame);
        EXPECT_TRUE(same_pixels(
            frame.image(),
            picture(with_layer("", fmt::format("effect = 'spiral'\ntwist = 3{}", rest)), 4)));
    }
    const Scene title =
        with_layer("", "effect = 'text'\nfont_size = {wave = 'sine', from = 100, to = 200}");
    EXPECT_NEAR(total_light(picture(title, 0)) / total_light(picture(title, 4)), 0.25, 0.06);
}

TEST(Timeline, StreaksStretchWithTheSpeed) {
    const Scene scene = with_layer(
        "",
        "star_size = 8\ncount = 60\ntrail = 0.2\nspeed = {wave = 'square', from = 0.02, to = 0.8}");
    const auto lit = [&](double time_s) {
        return std::ranges::count_if(picture(scene, time_s).pixels,
                                     [](Rgba pixel) { return pixel.green > 0; });
    };
    EXPECT_GT(lit(6), 1.5 * double(lit(2)));
}

TEST(Timeline, MistakesAreNamed) {
    const std::pair<const char*, const char*> mistakes[] = {
        {"speed = [{at = 9, value = 1}]", "outside the loop of 8 s"},
        {"speed = [{at = 1, value = 9}]", "the nearest is 8"},
        {"speed = [{at = 1}]", "keyframe 1 needs \"value\""},
        {"speed = [{at = 1, value = 1, ease = 'smoth'}]", "did you mean \"smooth\""},
        {"speed = {wave = 'sine', from = 0, to = 1, period = 'soon'}", "is not a time"},
        {"tunnel = {wave = 'sine', from = 10, to = 90}", "tunnel is fixed"},
        {"speed.wave = 'sine'", "in braces"}};
    for (const auto& [line, words] : mistakes)
        EXPECT_THAT(refusal(fmt::format("[[layer]]\n{}\n", line)),
                    testing::AllOf(HasSubstr("a.toml:2:"), HasSubstr(words)));
    EXPECT_THAT(refusal("loop = 4\nbpm = 120\n"), HasSubstr("keep one"));
}

TEST(Timeline, MotionCanBeSetAndReplacedLikeAnyValue) {
    const Scene start = scene_from("[[layer]]\nspeed = 0.8\nhalo = 0.2\n");
    auto scene = with_override(start, "speed", "[{at='0%',value=0.1},{at='1b',value=1,ease='in'}]");
    scene = with_override(*scene, "halo", "{wave='pulse', from=0, to=0.5, period='2 beats'}");
    EXPECT_EQ(number_at(*scene, "speed", 0.5), 1);
    EXPECT_EQ(number_at(*scene, "halo", 1), 0.5);
    scene = with_override(*with_override(*scene, "halo", "0.2"), "speed", "0.8");
    EXPECT_EQ(scene->source, start.source);
}

TEST(Tempo, SetsTheLoopAndEachReplacesTheOther) {
    EXPECT_EQ(timing_of(preset_scene("warp", "bpm=128 fps=30")).loop_frames, 225);
    EXPECT_EQ(timing_of(preset_scene("warp", "beats=8 bpm=120")).loop_frames, 240);
    EXPECT_EQ(timing_of(preset_scene("pulse", "loop=3")).loop_frames, 180);
}

TEST(Tempo, ALongClipStaysWithinAFrameOfTheBeat) {
    for (const double bpm : {127.0, 128.0, 93.7, 174.0}) {
        const Scene scene = preset_scene("pulse", fmt::format("bpm={} fps=29.97", bpm));
        const auto whole = plan_clip(scene, {.path = "a.mp4", .duration_s = 36'000});
        const auto part = plan_clip(scene, {.path = "a.mp4", .frames = FrameRange{0, 2'000'000}});
        EXPECT_LT(whole->period(), whole->frames / 20);
        for (const Clip* clip : {&*whole, &*part}) {
            for (int64_t frame = 0; frame < clip->frames; frame += 997) {
                const double shown_s = clip->timing.reduce(clip->time_of(frame % clip->period()));
                ASSERT_LT(std::abs(std::remainder(shown_s - scene.fps.seconds(frame), 960 / bpm)),
                          scene.fps.seconds(1))
                    << bpm;
            }
        }
    }
}

using TempoShell = Export;

TEST_F(TempoShell, TheManualsPackHasTwentyDifferentLoops) {
    output_of("starwheel() { command starwheel \"$@\" --size 64x36; }\n" +
              recipe("A pack of clips"));
    EXPECT_EQ(output_of("md5sum pack/*.mov | cut -c1-32 | sort -u | wc -l"), "20\n");
    EXPECT_EQ(
        output_of("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 pack/pulse-2.mov"),
        "225\n");
}

}  // namespace
}  // namespace starwheel::test
