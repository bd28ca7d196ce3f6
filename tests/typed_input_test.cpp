// Colours, sizes and text as people type and paste them.
#include <gmock/gmock.h>

#include "base/color_names.h"
#include "base/slider.h"
#include "base/text.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "support/pictures.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

// The value of a bare layer's parameter after `--set`, or the refusal.
std::string after_set(const char* effect, const std::string& key, const std::string& typed) {
    auto scene = with_override(layer_of(effect, ""), key, typed);
    if (!scene) return describe(scene.error());
    scene = read_scene(scene->source, "");
    return to_flag(
        value_of(*find_param(joined({scene->params(), scene->layers[0].params()}), key)));
}

TEST(TypedColor, EachNotationGivesItsColourAloneAndInAList) {
    const std::pair<const char*, const char*> notations[] = {
        {"255,255,255", "#ffffff"},
        {"255 128 0", "#ff8000"},
        {"(10, 20, 30)", "#0a141e"},
        {"100;200;100", "#64c864"},
        {"0,0,0", "#000000"},
        {"coral", "#ff7f50"},
        {"Hot Pink", "#ff69b4"},
        {"dark-slate-grey", "#2f4f4f"},
        {"RebeccaPurple", "#663399"},
        {"lime green", "#32cd32"},
        {"rgb(1,2,3)", "#010203"},
        {"RGB (1, 1, 1)", "#010101"},
        {"rgb(100% 50% 0% / 100%)", "#ff8000"},
        {"rgba(010, 2, 3, 1.0)", "#0a0203"},
        {"hsl(120, 100%, 25%)", "#008000"},
        {"hsl(-120deg 100 50)", "#0000ff"},
        {"hsla(0.5turn, 100%, 50%, 1)", "#00ffff"},
        {"hsl(210, 80%, 60%)", "#4799eb"},
        {"#12F", "#1122ff"},
        {"#112233ff", "#112233"},
        {"0x112233", "#112233"},
        {"001122", "#001122"},
        {"1e3", "#11ee33"},
        {"333", "#333333"}};
    for (const auto& [typed, color] : notations) {
        EXPECT_EQ(after_set("text", "background", typed), color) << typed;
        EXPECT_EQ(after_set("text", "glow_color", typed), color) << typed;
    }
}

TEST(TypedColor, AllOfTheNamesOfCssAreRead) {
    size_t spellings = 0;
    for (const NamedColor& known : named_colors) {
        const std::string british = replace_all(known.name, "gray", "grey");
        EXPECT_EQ(to_string(*parse_color(british)), fmt::format("#{:06x}", known.rgb));
        spellings += british == known.name ? 1 : 2;
    }
    EXPECT_EQ(spellings, 148U);
}

TEST(TypedColor, WhatCouldBeAnotherColourIsRefused) {
    for (const char* typed : {"255",
                              "255,255",
                              "255,255,255,255",
                              "1,1,1",
                              "1.0, 0.5, 0.0",
                              "111,222,111",
                              "300,100,100",
                              "255,255,255,100,100,100",
                              "rgb(1.0, 0.5, 0)",
                              "rgb(256,0,0)",
                              "rgb(1,2)",
                              "rgba(1,2,3,0.5)",
                              "hsl(0.6, 0.8, 0.5)",
                              "hsl(1e308turn, 1%, 1%)",
                              "#11223380",
                              "ff112233",
                              "navy blue",
                              "oklch(0.7 0.1 200)",
                              "transparent",
                              "rgb(1,2,3"})
        EXPECT_THAT(after_set("text", "background", typed), HasSubstr("is not a colour")) << typed;
}

TEST(TypedColor, APastedPaletteIsReadInAFlagAndInAFile) {
    for (const char* pasted :
         {"#ff0000\n#0000ff\n", "FF0000\r\n0000FF\r\n", "red,\nblue,", "#f00 #00f", "ff0000-0000ff",
          "red\tblue", "red; blue", R"(["#ff0000", "#0000ff"])",
          "rgb(255, 0, 0), hsl(240 100% 50%)", "rgb(255 0 0) rgb(0 0 255)", "255, 0, 0\n0, 0, 255",
          "[[255, 0, 0], [0, 0, 255]]"}) {
        EXPECT_EQ(after_set("text", "colors", pasted), "#ff0000,#0000ff") << pasted;
        EXPECT_EQ(scene_from("background = " + in_quotes(pasted)).background.at(0),
                  (Colors{{255, 0, 0}, {0, 0, 255}}))
            << pasted;
    }
}

TEST(TypedTime, ItsUnitMayBeSpelledOut) {
    for (const char* text : {"3600 seconds", "3600sec", "60 Minutes", "60min", "1 hour"})
        EXPECT_EQ(scene_from(fmt::format("duration = '{}'", text)).duration.count, 3600) << text;
    for (const char* line : {"duration = 1:30", "duration = 90s"})
        EXPECT_THAT(read_scene(line, "").error().hint, testing::HasSubstr("a time such as"));
}

TEST(TypedSize, HasItsUsualNames) {
    const std::pair<const char*, const char*> names[] = {
        {"480p", "854x480"},    {"360P", "640x360"},      {"240p", "426x240"},
        {"HD", "1280x720"},     {"Full HD", "1920x1080"}, {"UHD", "3840x2160"},
        {"4320p", "7680x4320"}, {"0640*0480", "640x480"}};
    for (const auto& [typed, size] : names) EXPECT_EQ(after_set("text", "size", typed), size);
    EXPECT_THAT(after_set("text", "size", "2K"), HasSubstr("2560x1440"));
    EXPECT_THAT(after_set("text", "size", "6k"), HasSubstr("write one such as"));
    EXPECT_THAT(after_set("text", "size", "16000p"), HasSubstr("from 1 to 16384"));
}

using TypedFlagShell = ShellTest;

TEST_F(TypedFlagShell, ALeadingZeroIsNotOctal) {
    const std::string render = "starwheel render warp --size 8x8 --loop 1 --format rgba -q -o - ";
    EXPECT_EQ(output_of(render + "--step 010 --depth 016 --threads 08").size(), 6U * 8 * 8 * 8);
    EXPECT_EQ(output_of(render + "--frames 0:010").size(), 10U * 8 * 8 * 4);
    EXPECT_THAT(output_of(render + "--step 0x10 2>&1 || true"), HasSubstr("not a whole number"));
}

TEST(TypedText, BackslashNBreaksALineOfProse) {
    EXPECT_EQ(after_set("text", "text", R"(A\nB)"), "A\nB");
    EXPECT_EQ(after_set("text", "text", R"(C:\\new \o/ \\)"), R"(C:\new \o/ \\)");
    EXPECT_EQ(after_set("text", "font_file", R"(art\new.ttf)"), "art/new.ttf");
    std::string text = "\\n \\\\n \n \\";
    const Param param{.key = "text", .field = &text, .help = "", .editor_hint = EditorHint::prose};
    EXPECT_EQ(constant_from_flag(param, to_flag(param)), Constant(text));
}

TEST(TypedMotion, AFixedKeySaysThatItCannotBeAnimated) {
    for (const std::string motion :
         {"{wave = 'sine', from = 200, to = 900}", "{wave = 'sine'}", "[{at = 0, value = 200}]"}) {
        EXPECT_THAT(after_set("nebula", "cloud_size", motion), HasSubstr("cannot be animated"));
        EXPECT_THAT(
            read_scene("[[layer]]\neffect = 'nebula'\ncloud_size = " + motion, "").error().message,
            HasSubstr("cannot be animated"));
    }
    EXPECT_EQ(after_set("text", "text", "{live}"), "{live}");
}

TEST(Slider, ReachesBothEndsOfEveryRangeInOrderWithValuesThatAreTaken) {
    for (size_t effect = 0; effect < effect_names().size(); ++effect) {
        auto values = make_effect(effect);
        for (const Param& param : values->params()) {
            if (!takes_numbers(param)) continue;
            const SliderScale scale = slider_scale(param);
            double last = scale.value_at(0);
            EXPECT_EQ(last, param.range.least) << param.key;
            for (int step = 1; step <= 50; ++step) {
                const double value = scale.value_at(step / 50.0);
                EXPECT_LE(std::exchange(last, value), value) << param.key;
                EXPECT_FALSE(assign(param, Constant(value))) << param.key;
                if (!scale.is_whole) {
                    EXPECT_NEAR(scale.position_of(value), step / 50.0, 0.01) << param.key;
                }
            }
            EXPECT_EQ(last, param.range.most) << param.key;
        }
    }
}

TEST(Slider, FollowsTheCurveOfItsParam) {
    double number = 0;
    Param param{.key = "number", .field = &number, .range = {0, 1000}, .help = ""};
    EXPECT_EQ(slider_scale(param).value_at(0.5), 70);
    param.slider = SliderCurve::linear;
    EXPECT_EQ(slider_scale(param).value_at(0.5), 500);
}

}  // namespace
}  // namespace starwheel::test
