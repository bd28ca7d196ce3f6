#include <gmock/gmock.h>

#include "base/text.h"
#include "scene/edit.h"
#include "scene/presets.h"
#include "scene/read.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string complaint(const std::string& text) {
    const auto scene = read_scene(text, "a.toml");
    return scene ? "accepted" : describe(scene.error());
}

// Every value of a scene, as text.
std::string values_of(const std::string& text, const std::string& overrides = "") {
    Scene scene = scene_from(text, overrides);
    std::string values;
    for (const Param& param : scene.params())
        values += fmt::format("{}={} ", param.key, to_toml(value_of(param)));
    for (Layer& layer : scene.layers) {
        for (const Param& param : layer.params())
            values += fmt::format("{}={} ", param.key, to_toml(value_of(param)));
    }
    return values;
}

TEST(Scene, AMessageShowsThePlaceAndTheFix) {
    EXPECT_EQ(complaint("loop = 2\n[[layer]]\n  sped = 2.0\n"),
              "a.toml:3:3: error: starfield has no parameter \"sped\"; did you mean \"speed\"?\n"
              "    3 |   sped = 2.0\n"
              "      |   ^");
}

TEST(Scene, EachMistakeIsNamedWithItsLine) {
    const struct {
        const char* text;
        const char* place;
        const char* words;
    } mistakes[] = {
        {"lop = 3", "1:1", "did you mean \"loop\"?"},
        {"[[layers]]", "1:3", "did you mean \"layer\"?"},
        {"speed = 1", "1:1", "belongs in a layer"},
        {"[[layer]]\nloop = 3", "2:1", "belongs at the top"},
        {"[[layer]]\nspeed = \"fast\"", "2:9", "speed takes a number from -8 to 8, not \"fast\""},
        {"[[layer]]\nspeed = \"2\"", "2:9", "leave out the quotes"},
        {"[[layer]]\nspeed = 99", "2:9", "the nearest is 8"},
        {"[[layer]]\nspeed = nan", "2:9", "not nan"},
        {"[[layer]]\nspeed = -inf", "2:9", "the nearest is -8"},
        {"[[layer]]\nspeed = 0,4", "2:10", "use a decimal point"},
        {"[[layer]]\nspeed = 1979-05-27", "2:9", "speed takes a number"},
        {"[[layer]]\nspeed = 1\nSpeed = 2", "3:1", "speed is set twice"},
        {"[[layer]]\ncount = 2.5", "2:9", "a whole number"},
        {"[[layer]]\ncount = -1", "2:9", "the nearest is 0"},
        {"[[layer]]\nshape = \"glw\"", "2:9", "did you mean \"glow\"?"},
        {"[[layer]]\nshape = glow", "2:9", "go in quotes"},
        {"[[layer]]\nshape = “glow”", "2:9", "straight quotes"},
        {"[[layer]]\ncount = 1\neffect = \"starfeild\"", "3:10", "did you mean \"starfield\"?"},
        {"[[layer]]\ncolors = []", "2:10", "1 to 64 colours"},
        {"[[layer]]\ncolors = [\"red\", \"blu\"]", "2:10", "did you mean \"blue\"?"},
        {"[[layer]]\nname = \"a\"\n[[layer]]\nname = \"A\"", "4:8", "two layers are named"},
        {"[[layer]]\nname = \"2\"", "2:8", "cannot be a number"},
        {"layer = 3", "1:1", "[[layer]]"},
        {"background = \"#12345\"", "1:14", "3 or 6 hex digits"},
        {"size = \"0x10\"", "1:8", "the nearest is 1x10"},
        {"size = \"1080\"", "1:8", "did you mean \"1080p\"?"},
        {"fps = 0", "1:7", "the nearest is 1"},
        {"loop = -1", "1:8", "the nearest is 0"},
        {"future = 1\nversion = 2", "2:11", "upgrade Starwheel"},
    };
    for (const auto& mistake : mistakes) {
        EXPECT_THAT(complaint(mistake.text),
                    StartsWith(fmt::format("a.toml:{}: error: ", mistake.place)));
        EXPECT_THAT(complaint(mistake.text), HasSubstr(mistake.words));
    }
}

TEST(Scene, LimitsAreRefused) {
    std::string layers;
    for (size_t i = 0; i <= max_layers; ++i) layers += "[[layer]]\n";
    EXPECT_THAT(complaint(layers), HasSubstr("at most 64 layers"));
    EXPECT_THAT(complaint(std::string(max_scene_bytes + 1, '#')), HasSubstr("bytes"));
    std::string nested = "a";
    while (nested.size() < max_scene_bytes - 10) nested += ".a";
    EXPECT_THAT(complaint(nested + " = 1"), StartsWith("a.toml:1:"));
}

TEST(Scene, TextInAMessageCannotDriveTheTerminal) {
    EXPECT_THAT(complaint("\"\\u001b[2J\\u009b\" = 1 # \xc2\x9b"),
                testing::Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\xc2\x9b"))));
}

TEST(Scene, AFileAsPeopleSaveItReadsLikeACleanOne) {
    const std::string clean =
        "size = \"1280x720\"\nloop = 90\n[[layer]]\ncount = 20\nspeed = 2.0\nshape = "
        "\"disc\"\ncenter_x = 1\ncolors = [\"#ffffff\"]\n";
    const std::pair<const char*, const char*> changes[] = {{"size", "\xef\xbb\xbfsize"},
                                                           {"\n", "\r\n"},
                                                           {"1280x720", "1280 × 720"},
                                                           {"1280x720", "720P"},
                                                           {"90", "\"1:30\""},
                                                           {"[[layer]]", "[[Layer]]"},
                                                           {"[[layer]]", "[layer]"},
                                                           {"20\n", "20.0\n"},
                                                           {"2.0", "2"},
                                                           {"disc", "Disk"},
                                                           {"center_x", "Centre-X"},
                                                           {"colors", "colours"},
                                                           {"#ffffff", "#FFF"},
                                                           {"[\"#ffffff\"]", "'White'"}};
    for (const auto& [from, to] : changes) {
        EXPECT_EQ(values_of(replace_all(clean, from, to)), values_of(clean)) << to;
        EXPECT_EQ(values_of(replace_all(clean, from, to), "size=4k center_x=0 roll=1"),
                  values_of(clean, "size=4k center_x=0 roll=1"))
            << to;
    }
}

TEST(Scene, OverridesKeepCommentsAndOrder) {
    const std::string text =
        "# Ünï\r\nloop = 4 # ★\r\n\r\n[[layer]] # one\r\nname = \"é★\"  # é\r\ncolors = [\r\n  "
        "\"red\", # warm\r\n]\r\n\r\n[[layer]]";
    EXPECT_EQ(
        scene_from(text, "loop=0.4 seed=9 1.colors=red,blue é★.name=x\"y 1.speed=.5 2.count=1e3")
            .source,
        "# Ünï\r\nloop = 0.4 # ★\r\nseed = 9\r\n\r\n[[layer]] # one\r\nname = \"x\\\"y\"  # "
        "é\r\ncolors = [\"red\", \"blue\"]\r\nspeed = 0.5\r\n\r\n[[layer]]\r\ncount = 1000");
    EXPECT_EQ(
        scene_from("layer = [{name = \"★\", count = 1}, {}]", "1.count=22 1.roll=3 2.roll=4 seed=5")
            .source,
        "seed = 5\nlayer = [{roll = 3, name = \"★\", count = 22}, {roll = 4}]");
    EXPECT_EQ(scene_from("loop = 4", "loop=12").source, "loop = 12");
}

TEST(Scene, ABareKeyOfSeveralLayersGoesWhereItIsWrittenOrBelongs) {
    const auto layer_for = [](const std::string& layers, const char* key) {
        Scene scene = *read_scene("layer = [" + layers + "]", "a.toml");
        const auto target = find_scene_param(scene, key);
        return target ? target->layer : std::nullopt;
    };
    const std::string both = "{effect = 'image'}, {effect = 'text'}";
    EXPECT_EQ(layer_for(both, "scale"), 0U);
    for (const char* key : {"glow", "glow_size", "glow-colour"})
        EXPECT_EQ(layer_for(both, key), 1U);
    EXPECT_EQ(layer_for(both, "rotation"), std::nullopt);
    EXPECT_EQ(layer_for("{effect = 'image'}, {effect = 'text', scale = 2}", "scale"), 1U);
    EXPECT_EQ(layer_for("{effect = 'image'}, {effect = 'text', name = 'main'}", "scale"), 0U);
    EXPECT_EQ(layer_for("{effect = 'spiral'}, {}", "bend"), 1U);
    EXPECT_EQ(layer_for("{}, {count = 5}", "count"), 1U);
    EXPECT_EQ(layer_for("{count = 5}, {name = 'stars'}", "count"), 1U);
    for (const char* preset : {"cracktro", "starting-soon"})
        EXPECT_NO_THROW(preset_scene(preset, "speed=0.1 count=50 twinkle=1")) << preset;
}

TEST(Scene, ABareKeyGoesToTheTopThenMainThenTheOnlyLayer) {
    EXPECT_EQ(scene_from("[[layer]]\n[[layer]]\nname = 'main'\n", "seed=2 count=3").source,
              "seed = 2\n[[layer]]\n[[layer]]\nname = 'main'\ncount = 3\n");
    EXPECT_EQ(scene_from("[[layer]]\n", "count=3").source, "[[layer]]\ncount = 3\n");
    const Scene two = scene_from("[[layer]]\nname = 'far'\n[[layer]]\n");
    const auto hint = [&](const char* path) { return with_override(two, path, "1").error().hint; };
    EXPECT_EQ(hint("count"), "choose from: far.count, 2.count");
    EXPECT_EQ(hint("cuont"), "did you mean \"count\"?");
    EXPECT_EQ(hint("fra.count"), "did you mean \"far\"?");
    EXPECT_EQ(hint("3.count"), "it has 2, counted from 1");
}

TEST(Scene, SpellingOutEveryKeyChangesNothing) {
    for (const Preset& preset : presets()) {
        const std::string full = *source_with_all_keys(preset_scene(preset.name));
        EXPECT_THAT(full, HasSubstr("allow_flashing = false"));
        EXPECT_THAT(full, HasSubstr("backdrop = false"));
        EXPECT_EQ(values_of(full), values_of(std::string(preset.source)));
        EXPECT_EQ(*source_with_all_keys(scene_from(full)), full);
    }
}

TEST(Scene, RatesAndTimesHaveTheirNotations) {
    for (const char* ntsc : {"29.97", "30000/1001", "60000/2002"})
        EXPECT_EQ(*parse_frame_rate(ntsc), (FrameRate{30000, 1001}));
    EXPECT_EQ(*parse_frame_rate("23.976"), (FrameRate{24000, 1001}));
    EXPECT_EQ(*parse_frame_rate("12.5"), (FrameRate{25, 2}));
    for (const char* time : {"5400", "5400s", "90m", "1.5h", "1:30:00", "90:00"})
        EXPECT_EQ(*parse_seconds(time), 5400) << time;
    for (const char* bad : {"", "nan", "1/0", "1/2/3", "6o", "1e99"})
        EXPECT_FALSE(parse_frame_rate(bad)) << bad;
    for (const char* bad : {"", "nan", "1:99", "1:2:3:4", "s", "1,5", "1e99"})
        EXPECT_FALSE(parse_seconds(bad)) << bad;
}

}  // namespace
}  // namespace starwheel::test
