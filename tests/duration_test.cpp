// Scenes that play once.
#include <gmock/gmock.h>
#include <starwheel/starwheel.h>

#include "scene/read.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view fade_in_scene = R"(loop = 0
duration = 2
size = "32x18"
fps = 10
background = [{at = "0%", value = "black", ease = "linear"}, {at = "100%", value = "white"}]
[[layer]]
count = 20
)";

TEST(Duration, SharesAreOfItAndNothingWraps) {
    const Scene scene = scene_from(R"(duration = 5
        [[layer]]
        opacity = [{at = "20%", value = 0, ease = "linear"}, {at = "60%", value = 1}])");
    const Curve<double>& opacity = scene.layers[0].opacity;
    for (const auto& [time_s, value] : {std::pair{0.0, 0.0}, {2.0, 0.5}, {4.99, 1.0}, {6.0, 1.0}})
        EXPECT_NEAR(opacity.at(time_s), value, 1e-9) << time_s;
    EXPECT_EQ(timing_of(scene).loop_frames, 0);
    EXPECT_EQ(default_frames(scene), 300);
    EXPECT_EQ(flash_check_frames(scene), 300);
}

TEST(Duration, HoldsItsStartAndItsEnd) {
    for (const Scene& scene :
         {stars("duration=2 size=160x90"), preset_scene("k29", "duration=2")}) {
        EXPECT_TRUE(same_pixels(picture(scene, 2), picture(scene, 77.7)));
        EXPECT_TRUE(same_pixels(picture(scene, 0), picture(scene, -3)));
        EXPECT_FALSE(same_pixels(picture(scene, 2), picture(scene, 1.9)));
    }
}

TEST(Duration, ReplacesALoopAndIsReplacedByOne) {
    EXPECT_EQ(default_frames(stars("loop=4 duration=1:30")), 5400);
    EXPECT_EQ(timing_of(stars("duration=3 loop=4")).loop_frames, 240);
    EXPECT_EQ(stars("bpm=100 duration=3").time_base.beat_s, 0.6);
    const auto both = read_scene("loop = 4\nduration = 3\n", "a.toml");
    ASSERT_FALSE(both);
    EXPECT_THAT(describe(both.error()), HasSubstr("a.toml:2"));
}

TEST(Duration, IsToldToHosts) {
    starwheel_scene* scene = nullptr;
    starwheel_renderer* renderer = nullptr;
    ASSERT_EQ(starwheel_scene_parse(fade_in_scene.data(), fade_in_scene.size(), nullptr, &scene),
              nullptr);
    ASSERT_EQ(starwheel_renderer_new(scene, nullptr, &renderer), nullptr);
    EXPECT_EQ(starwheel_renderer_duration(renderer), 2);
    EXPECT_EQ(starwheel_renderer_info(renderer)->loop_seconds, 0);
    starwheel_renderer_free(renderer);
    starwheel_scene_free(scene);
}

TEST_F(Export, ASceneThatPlaysOnceEndsOnItsEnd) {
    write("a.toml", std::string(fade_in_scene));
    constexpr size_t frame = size_t{32} * 18 * 4;
    const std::string frames = raw("a.toml");
    ASSERT_EQ(frames.size(), 20 * frame);
    EXPECT_EQ(frames.substr(19 * frame), raw("a.toml --time 2"));
    EXPECT_EQ(frames.substr(18 * frame, frame), raw("a.toml --time 1.8"));
    EXPECT_EQ(raw("a.toml --duration 3").substr(29 * frame), frames.substr(19 * frame));
    EXPECT_EQ(raw("a.toml --step 5").substr(3 * frame), frames.substr(19 * frame));
}

TEST_F(Export, AnimatedPicturesOfASceneThatPlaysOnceAskForOnePlay) {
    write("a.toml", std::string(fade_in_scene));
    EXPECT_THAT(run("starwheel render a.toml -o a.gif").err, HasSubstr("2 s, played once"));
    EXPECT_THAT(read_file(path("a.gif")), Not(HasSubstr("NETSCAPE")));
    render("a.toml -o a.apng");
    EXPECT_THAT(read_file(path("a.apng")), HasSubstr(std::string("acTL\0\0\0\x14\0\0\0\1", 12)));
    render("a.toml -o a.webp");
    EXPECT_THAT(read_file(path("a.webp")),
                HasSubstr(std::string("ANIM\6\0\0\0\0\0\0\xff\1\0", 14)));
}

}  // namespace
}  // namespace starwheel::test
