#include <cmath>
#include <complex>
#include <numbers>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

using SourceLocation = std::complex<double>;

// The lit pixels, from the middle of the frame.
std::vector<SourceLocation> lit(const Image& image) {
    std::vector<SourceLocation> places;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (image.row(y)[x].green > 0)
                places.emplace_back(x + 0.5 - image.size.width / 2.0,
                                    y + 0.5 - image.size.height / 2.0);
        }
    }
    return places;
}

Scene polar(const std::string& overrides) {
    return layer_of("polar", "shape=pixel " + overrides);
}

TEST(Polar, AStarFollowsItsPath) {
    const std::string one =
        "count=1 stagger=0 min_radius=50 max_radius=50 min_angle=30 max_angle=30 spin=40 ";
    const auto expect_at = [&](const char* overrides, double radius) {
        const auto places = lit(picture(polar(one + overrides), 1.5));
        ASSERT_EQ(places.size(), 1U);
        EXPECT_LT(std::abs(places[0] - SourceLocation(0, radius)), 1) << overrides;
    };
    expect_at("speed=2", 400);
    expect_at("speed=0.5 growth=arithmetic", 50 + 405);
    expect_at("speed=2 loop=600", 400);
}

TEST(Polar, FansAndTheClipBoxHoldTheStars) {
    const auto fan = lit(picture(polar("min_angle=180 max_angle=270"), 1));
    EXPECT_GT(fan.size(), 500U);
    for (const SourceLocation place : fan) ASSERT_TRUE(place.real() < 1 && place.imag() < 1);

    const auto boxed = lit(picture(polar("clip_left=0.5 clip_bottom=0.75"), 1));
    SourceLocation sum;
    for (const SourceLocation place : boxed) {
        ASSERT_TRUE(place.real() > 0 && place.imag() < 270);
        sum += place;
    }
    EXPECT_LT(std::abs(sum / double(boxed.size()) - SourceLocation(480, -135)), 25)
        << "the centre is the middle of the box";
}

TEST(Polar, TrailsAndBubblesStayInTheClipBox) {
    for (const char* overrides : {"shape=disc trail=0.5 speed=2", "shape=bubble"}) {
        const auto places =
            lit(picture(polar(fmt::format("clip_left=0.4 clip_right=0.6 {}", overrides)), 1));
        EXPECT_GT(places.size(), 20000U) << overrides;
        for (const SourceLocation place : places)
            ASSERT_LT(std::abs(place.real()), 192 + 2) << overrides;
    }
}

TEST(Polar, StarsAreDimUntilTheDepthCue) {
    const auto level = [](double time_s) {
        const Image image =
            picture(polar("count=1 stagger=0 speed=0 depth_cue=0.5 far_brightness=0.5"), time_s);
        return total_light(image);
    };
    EXPECT_NEAR(level(1) / level(3), 0.3, 0.03);
    EXPECT_EQ(level(0), 0) << "and fade in";
}

TEST(Polar, ALifeLongerThanTheLoopStillFillsTheFrame) {
    const auto far_out = [](const char* loop) {
        const auto places = lit(picture(polar(fmt::format("count=4000 loop={}", loop)), 0.2));
        return double(std::count_if(places.begin(), places.end(),
                                    [](SourceLocation place) { return std::abs(place) > 400; }));
    };
    EXPECT_NEAR(far_out("0.5") / far_out("8"), 1, 0.15);
}

// The designer's stages in its own units, with Turbo Pascal's generator.
std::vector<uint8_t> plain_stos(int frame) {
    uint32_t state = 1991;
    const auto next = [&] { return (state = state * 134775813U + 1) * 0x1p-32; };
    std::vector<uint8_t> screen(64000);
    for (int star = 0; star < 100; ++star) {
        const double angle = next() * 2 * std::numbers::pi;
        const double radius = 4 + 16 * next();
        const int age = (frame + int(next() * 64)) % 64;
        const SourceLocation at =
            SourceLocation(160.5, 100.5) + std::polar(radius * std::pow(1.06, age), angle);
        if (at.real() >= 0 && at.real() < 320 && at.imag() >= 0 && at.imag() < 200)
            screen[320 * int(at.imag()) + int(at.real())] |= age < 32 ? 1 : 2;
    }
    return screen;
}

TEST(Polar, StosIsTheDesignersDefaultField) {
    Renderer renderer(preset_scene("stos"));
    Frame frame;
    for (int index = 0; index < 64; ++index) {
        renderer.draw(index / 50.0, frame);
        ASSERT_TRUE(renderer.indexed()->indices == plain_stos(index)) << index;
    }
}

TEST(Polar, ABubbleIsSixteenPixelsInThreeColours) {
    const Image image = picture(
        preset_scene("bubbles",
                     "count=1 speed=0 min_radius=0 max_radius=0 colors=#010100,#020200,#030300"),
        0);
    const auto places = lit(image);
    EXPECT_EQ(places.front().imag(), -7.5);
    EXPECT_EQ(places.back().imag(), 7.5);
    EXPECT_EQ(image.row(100)[152].red, 2);
    EXPECT_EQ(image.row(100)[153].red, 1);
    EXPECT_EQ(image.row(97)[157].red, 3);
    EXPECT_EQ(image.row(100)[160].red, 0);
}

}  // namespace
}  // namespace starwheel::test
