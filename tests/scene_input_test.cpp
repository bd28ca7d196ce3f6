// Scene files as people really save and type them, and what the fuzzers found.
#include <gmock/gmock.h>

#include "base/text.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"
#include "scene/read.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string first_line_of_refusal(const Result<Scene>& scene) {
    const std::string message = scene ? "accepted" : describe(scene.error());
    return message.substr(0, message.find('\n'));
}

std::string refusal_of_text(const std::string& text) {
    return first_line_of_refusal(read_scene(text, "a.toml"));
}

TEST(SceneInput, WhatIsNoTomlGetsTheHintThatFits) {
    const std::pair<const char*, const char*> mistakes[] = {
        {"# caf\xe9", "save the scene as UTF-8 text"},
        {"loop = 2\rseed = 3\r", "LF or CRLF line endings"},
        {"```toml\nloop = 2\n```", "lines of backticks"},
        {"loop\u00a0= 2", "with a plain one"},
        {"size = „4k“", "straight quotes"},
        {"size = \"4k”", "straight quotes"},
        {"size = ‘4k’", "straight quotes"},
        {"size = \"4k\nloop = 2", "close the quotes on the same line"},
        {"size = 1920×1080", "go in quotes"},
        {"background = #FFF", "go in quotes"},
        {"background = [red, blue]", "go in quotes"},
        {"fps = 29,97 # “NTSC”", "no thousands separator"},
        {"[[layer]]\nspeed = [{at = 0, value = 0,5}]", "no thousands separator"},
        {"[[layer]]\nspeed = −1", "plain minus sign, -"},
        {"loop = .5", "such as 7 or 0.5"},
        {"allow_flashing = True", "in lower case"},
        {"[layer]\n[layer]", "the line [[layer]]"},
        {"loop = 1\nloop = 2", "'loop')"},
        {"[[layer]]\nname = 2024", "put it in quotes"},
    };
    for (const auto& [text, hint] : mistakes) EXPECT_THAT(refusal_of_text(text), EndsWith(hint));
}

TEST(SceneInput, Utf16IsNamedWithOrWithoutItsMark) {
    std::string little;
    for (const char letter : std::string_view("loop = 2\r\n")) little += {letter, '\0'};
    const std::string big = '\0' + little.substr(0, little.size() - 1);
    for (const std::string& text : {little, big, "\xff\xfe" + little, "\xfe\xff" + big})
        EXPECT_THAT(refusal_of_text(text), EndsWith("save the scene as UTF-8 text"));
}

TEST(SceneInput, TextOverSeveralLinesIsTheSameFromWindows) {
    const std::string text =
        "size = '160x90'\n[[layer]]\neffect = 'text'\nfont = 'pixel'\ntext = '''\none\ntwo'''\n";
    EXPECT_TRUE(
        same_pixels(picture(scene_from(text), 0),
                    picture(scene_from("\xef\xbb\xbf" + replace_all(text, "\n", "\r\n")), 0)));
}

TEST(SceneInput, ANewerVersionIsRefusedAheadOfWhatItChanged) {
    for (const char* rest : {"", "warp = 9", "loop = {bars = 4}", "layer = ['a.toml']",
                             "[[layer]]\neffect = 'comet'"}) {
        EXPECT_EQ(refusal_of_text(fmt::format("version = 2\n{}", rest)),
                  "a.toml:1:11: error: this scene has version 2, and this Starwheel reads up to 1; "
                  "upgrade Starwheel");
    }
}

TEST(SceneInput, AHugeValueGetsAShortMessage) {
    std::string word;
    while (word.size() < max_scene_bytes - 100) word += "★";
    const std::string message = refusal_of_text("background = '#" + word + "'");
    EXPECT_LT(message.size(), 1000U);
    EXPECT_THAT(message, HasSubstr("★...★"));
    EXPECT_THAT(message, HasSubstr("is not a colour"));
}

TEST(FuzzFind, BrokenHeadersAndListsAreOnlyErrors) {
    for (const char* text : {"[[\x18layer]]", "[=]", "loop = [1,}"})
        EXPECT_THAT(refusal_of_text(text), HasSubstr("not valid TOML"));
}

TEST(FuzzFind, ALetterBeyondAsciiIsNoWhiteSpace) {
    for (const char* text : {"loop = 8Ŕ", "loop é= 8", "скорость = 1"})
        EXPECT_THAT(refusal_of_text(text), HasSubstr("not valid TOML"));
    EXPECT_EQ(scene_from("[[layer]]\nname = \"\"\"\\\n  été\"\"\"").layers[0].name, "été");
}

TEST(FuzzFind, ALayerIsAddedHoweverTheOthersAreHeaded) {
    for (const char* header : {"[[Layer]]", "[[ 'LAYER' ]] # one", "[Layer]"}) {
        const auto scene = with_layer_added(scene_from(header), "polar");
        ASSERT_EQ(first_line_of_refusal(scene), "accepted");
        EXPECT_EQ(scene->layers.size(), 2U);
    }
}

TEST(FuzzFind, ASecondByteOrderMarkMovesNoValue) {
    EXPECT_EQ(scene_from("\xef\xbb\xbf\xef\xbb\xbfloop = 4", "loop=12").source, "loop = 12");
}

TEST(FuzzFind, AnOverrideThatIsNoUtf8IsNotBlamedOnTheFile) {
    EXPECT_EQ(first_line_of_refusal(with_override(stars(""), "name", "caf\xe9")),
              "error: the value of name is not UTF-8 text");
}

}  // namespace
}  // namespace starwheel::test
