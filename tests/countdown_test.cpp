#include "effects/text/countdown.h"

#include <gmock/gmock.h>

#include "effects/text/clock_typeface.h"
#include "effects/text/pixel_font.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

// Counts how often the pixel font is asked for anything.
class CountingTypeface final : public Typeface {
public:
    [[nodiscard]] TextTraits inspect(const TextSpec& /*spec*/) const override { return {}; }
    [[nodiscard]] TextMetrics measure(const TextSpec& spec) const override {
        ++calls;
        return font_->measure(spec);
    }
    void draw(const TextSpec& spec, int margin, CoverageMask& mask) const override {
        ++calls;
        font_->draw(spec, margin, mask);
    }

    mutable int calls = 0;

private:
    std::shared_ptr<const Typeface> font_ = pixel_font();
};

Scene pixel_countdown(const std::string& overrides) {
    return layer_of("text", "size=320x90 font=pixel font_size=300 " + overrides);
}

TEST(Countdown, KeepsThePlacesThatItStartedWith) {
    EXPECT_EQ(clock_text(300, 300), "5:00");
    EXPECT_EQ(clock_text(9, 300), "0:09");
    EXPECT_EQ(clock_text(599, 600), "09:59");
    EXPECT_EQ(clock_text(3600, 3600), "60:00");
    EXPECT_EQ(clock_text(3599, 5400), "0:59:59");
    EXPECT_EQ(clock_text(3661, 86400), "01:01:01");
}

TEST(Countdown, WithNoTextItShowsTheClock) {
    const std::string bare =
        "size = '160x90'\n[[layer]]\neffect = 'text'\nfont = 'pixel'\ncountdown = 90\n";
    EXPECT_TRUE(same_pixels(picture(scene_from(bare), 5),
                            picture(scene_from(bare + "text = '{time}'"), 5)));
}

TEST(Countdown, ChangesOnEachSecondWhateverTheLoop) {
    const Scene scene = pixel_countdown("text={time} countdown=90 loop=4 zero_text=GO");
    const auto start_of = [](int from_s) {
        return picture(pixel_countdown(fmt::format("text={{time}} countdown={}", from_s)), 0);
    };
    EXPECT_TRUE(same_pixels(picture(scene, -5), start_of(90)));
    EXPECT_TRUE(same_pixels(picture(scene, 0.99), start_of(90)));
    EXPECT_TRUE(same_pixels(picture(scene, 1), start_of(89)));
    EXPECT_TRUE(same_pixels(picture(scene, 89.99), start_of(1)));
    EXPECT_FALSE(same_pixels(start_of(90), start_of(89)));
    for (const double time_s : {90.0, 1e6})
        EXPECT_TRUE(same_pixels(picture(scene, time_s), picture(pixel_countdown("text=GO"), 0)));
    EXPECT_FALSE(is_still(scene));
}

TEST(Countdown, TheBackgroundLoopsBehindItAndGoesOnAfterIt) {
    const std::string field = "size = '160x90'\nloop = 4\n[[layer]]\nstar_size = 9\n";
    const Scene scene = scene_from(field + "[[layer]]\neffect = 'text'\ntext = ''\ncountdown = 60");
    EXPECT_EQ(timing_of(scene).loop_frames, 0);
    EXPECT_EQ(default_frames(scene), 3600);
    for (const double time_s : {1.5, 41.5, 101.5})
        EXPECT_TRUE(same_pixels(picture(scene, time_s), picture(scene_from(field), 1.5)));
}

TEST(Countdown, AsksItsFontForNothingOnceItHasShownEveryDigit) {
    const auto font = std::make_shared<CountingTypeface>();
    ClockTypeface clock(font);
    const TextSpec spec{.text = "Soon\nin {time} more", .size = 20};
    int calls_for_ten = 0;
    for (int left_s = 700; left_s >= 0; --left_s) {
        clock.set_clock(clock_text(left_s, 700));
        CoverageMask mask{clock.measure(spec).size};
        clock.draw(spec, 0, mask);
        if (left_s == 691) calls_for_ten = font->calls;
    }
    EXPECT_GT(calls_for_ten, 10);
    EXPECT_EQ(font->calls, calls_for_ten);
}

TEST_F(Export, OnlyTheLastDigitOfACountdownChangesInAProportionalFont) {
    write("a.toml",
          "size = '400x60'\nfps = 1\n[[layer]]\neffect = 'text'\nfont = 'Inter Bold'\n"
          "font_size = 700\ntext = 'In {time} s'\ncountdown = 19\n");
    constexpr size_t frame = size_t{400} * 60 * 4;
    const std::string frames = raw("a.toml --frames 0:10");
    size_t left = 400;
    size_t right = 0;
    for (size_t at = frame; at < frames.size(); ++at) {
        if (frames[at] == frames[at % frame]) continue;
        left = std::min(left, at / 4 % 400);
        right = std::max(right, at / 4 % 400);
    }
    ASSERT_LT(left, right);
    constexpr int font_px = 700 * 60 / 1080;
    EXPECT_LT(right - left, font_px * 0.7);
}

TEST_F(Export, ACountdownsVideoHasItsLengthAndEndsOnItsWords) {
    const std::string scene = "countdown --size 64x36 --fps 4 --set countdown=5";
    constexpr size_t frame = size_t{64} * 36 * 4;
    const std::string frames = raw(scene);
    ASSERT_EQ(frames.size(), 20 * frame);
    EXPECT_TRUE(frames.substr(19 * frame) == raw(scene + " --time 5"));
    EXPECT_FALSE(frames.substr(19 * frame) == raw(scene + " --time 5 --set zero_text="));
    EXPECT_THAT(run("starwheel render " + scene + " --set main=Soon --set zero_text= -o a.png").err,
                HasSubstr("has no {time}"));
    EXPECT_TRUE(raw(scene + " --time 1 --set text=Soon") ==
                raw(scene + R"( --time 1 --set 'main.text=Soon\n{time}')"));
}

}  // namespace
}  // namespace starwheel::test
