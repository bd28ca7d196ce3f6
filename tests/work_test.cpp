// The limits on one frame's work.
#include "scene/work.h"

#include <gmock/gmock.h>

#include "scene/read.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refusal_of(const std::string& text) {
    try {
        scene_from(text);
    } catch (const std::exception& error) {
        return error.what();
    }
    return "";
}

std::string with_layers(std::string_view size, std::string_view keys, int copies = 1) {
    std::string text = fmt::format("size = '{}'\nlayer = [\n", size);
    for (int i = 0; i < copies; ++i) text += fmt::format("{{{}}},\n", keys);
    return text + "]\n";
}

TEST(Work, AFrameOfMinutesIsRefusedAtItsHeaviestLayer) {
    for (const char* keys :
         {"count = 10000000, star_size = 200",
          "count = 1000000, shape = 'glow', star_size = 30, max_size = 500",
          "count = 10000000, trail = 4, roll = 90",
          "count = 1000000, speed = 8, drift = 4000, trail = 4, fov = 150, center_x = 3, roll = 1",
          "count = 1000000, star_size = 40, brightness = 16, spikes = 40",
          "effect = 'polar', count = 20000, spin = 1800, trail = 4, star_size = 200",
          "count = 10000000, star_size = {wave = 'sine', from = 1, to = 200}",
          "effect = 'polar', count = 1000000, star_size = 200, shape = 'glow'"}) {
        EXPECT_THAT(refusal_of(fmt::format("layer = [\n{{}},\n{{{}}}]", keys)),
                    AllOf(HasSubstr("the limit is 200"), HasSubstr("layer 2"), HasSubstr(":3:")))
            << keys;
    }
}

TEST(Work, LayersAddUpInTimeAndInMemory) {
    EXPECT_EQ(refusal_of(with_layers("8k", "count = 10000000")), "");
    EXPECT_THAT(refusal_of(with_layers("8k", "count = 10000000", 64)), HasSubstr("billion pixels"));
    EXPECT_EQ(refusal_of(with_layers("16384x16384", "effect = 'spiral'")), "");
    EXPECT_THAT(refusal_of(with_layers("16384x16384", "effect = 'spiral'", 8)), HasSubstr("GB"));
}

TEST(Work, AThinRollingFrameCountsTheStarsBesideIt) {
    EXPECT_EQ(refusal_of(with_layers("16x16000", "count = 10000000")), "");
    EXPECT_THAT(refusal_of(with_layers("16x16000", "count = 10000000, roll = 9")),
                HasSubstr("limit"));
}

TEST(Work, TexturesAndPicturesCount) {
    const auto refusal = [](const std::string& text, bool is_shared) {
        // Only their size is read.
        const auto vast = [] { return std::make_shared<Bitmap>(Bitmap{{{8192, 8192}, {}}}); };
        Scene scene = *read_scene(text, "");
        const Failure failure = prepare_scene(
            scene, {.image = [&, one = vast()](
                                 const std::string&) -> Result<std::shared_ptr<const Bitmap>> {
                return {is_shared ? one : vast()};
            }});
        return failure ? failure->message : "";
    };
    const std::string images = with_layers("64x64", "effect = 'image', file = 'a.png'", 3);
    EXPECT_EQ(refusal(images, true), "");
    EXPECT_THAT(refusal(images, false), HasSubstr("134 million pixels"));
    const char* const sprite = "count = 1, shape = 'sprite', sprite = 'a.png', max_size = 500";
    EXPECT_EQ(refusal(with_layers("8k", sprite), true), "");
    EXPECT_THAT(refusal(with_layers("8k", sprite, 16), true), HasSubstr("GB"));
}

TEST(Work, StarsCountAgainForEachTitleAmongThem) {
    const auto with_titles = [](const char* camera) {
        std::string text = "layer = [{name = 'main'},\n";
        for (int i = 0; i < 30; ++i) {
            text += fmt::format(
                "{{camera = 'main', shape = 'bubble', max_size = 500}},\n"
                "{{effect = 'text', font = 'pixel', camera = '{}'}},\n",
                camera);
        }
        return text + ']';
    };
    EXPECT_EQ(refusal_of(with_titles("")), "");
    EXPECT_THAT(refusal_of(with_titles("main")), HasSubstr("GB"));
}

TEST(Work, HeavyRealScenesAreFarInside) {
    for (const Preset& preset : presets())
        EXPECT_FALSE(check_work(preset_scene(preset.name), {max_side, max_side})) << preset.name;
    for (const char* keys : {"count = 1000000, shape = 'glow'", "count = 1000000, trail = 0.05",
                             "count = 10000000, star_size = 200, hidden = true"})
        EXPECT_EQ(refusal_of(with_layers("8k", keys)), "") << keys;
}

}  // namespace
}  // namespace starwheel::test
