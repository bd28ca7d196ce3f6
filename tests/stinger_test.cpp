// The wipe, the stinger that is made with it, and the manual's recipe for a whole set.
#include <gmock/gmock.h>

#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Of the pixels whose alpha is within these bounds.
double share_with_alpha(const Image& image, int least, int most) {
    const auto count = std::count_if(image.pixels.begin(), image.pixels.end(), [&](Rgba pixel) {
        return pixel.alpha >= least && pixel.alpha <= most;
    });
    return static_cast<double>(count) / static_cast<double>(image.pixels.size());
}

Image wiped_white(const std::string& overrides, bool has_lens) {
    const std::string text =
        "[[layer]]\neffect = 'gradient'\nbackdrop = false\ncolors = ['white']\n"
        "[[layer]]\nname = 'main'\neffect = 'wipe'\n";
    return picture(
        scene_from(text + (has_lens ? "[[layer]]\neffect = 'lens'\nbloom = 0.1\n" : ""), overrides),
        0, {.transparent = true});
}

TEST(Wipe, IsWhollyClearOrSolidAtItsEndsInAnyFrame) {
    for (const bool has_lens : {false, true}) {
        for (const std::string shape :
             {"size=160x90", "size=45x161 center_x=0 roughness=1 arm_length=1",
              "size=640x36 center_y=2 softness=1", "size=1x1"}) {
            SCOPED_TRACE(shape);
            EXPECT_EQ(share_with_alpha(wiped_white(shape + " cover=0", has_lens), 0, 0), 1);
            EXPECT_EQ(share_with_alpha(wiped_white(shape + " cover=0.9999", has_lens), 255, 255),
                      1);
            EXPECT_EQ(share_with_alpha(wiped_white(shape + " cover=1 reveal=1", has_lens), 0, 0),
                      1);
        }
    }
}

TEST(Wipe, SpreadsAtEveryStep) {
    double before = 0;
    for (const double cover : {0.1, 0.2, 0.4, 0.6, 0.7}) {
        const double solid = share_with_alpha(
            wiped_white(fmt::format("size=320x180 cover={}", cover), false), 255, 255);
        EXPECT_GT(solid, 1.1 * before) << cover;
        before = solid;
    }
}

TEST(Stinger, WipesAndDoesNotDissolve) {
    const Scene scene = preset_scene("stinger", "size=320x180");
    for (const double time_s : {0.3, 1.15}) {
        const Image image = picture(scene, time_s, {.transparent = true});
        EXPECT_GT(share_with_alpha(image, 255, 255), 0.15) << time_s;
        EXPECT_GT(share_with_alpha(image, 0, 63), 0.15) << time_s;
        EXPECT_LT(share_with_alpha(image, 64, 191), 0.25) << time_s;
    }
}

TEST_F(Export, TheStingerIsClearAtItsEndsAndSolidAtItsCutPoint) {
    constexpr size_t frame = size_t{128} * 72;
    for (const auto& [file, decoder] : {std::pair{"a.webm", "-c:v libvpx-vp9"}, {"a.mov", ""}}) {
        const std::string line =
            run(fmt::format("starwheel render stinger --alpha --size 128x72 -o {}", file)).err;
        ASSERT_THAT(line, HasSubstr("90 frames at 60 fps, 1.5 s, played once, cut point "));
        const int cut_ms = std::stoi(line.substr(line.find("cut point ") + 10));
        EXPECT_NEAR(cut_ms, 750, 50);
        const std::string frames = decode(file, "rgba", decoder);
        const auto has_only = [&](int index, char alpha) {
            for (size_t i = 0; i < frame; ++i) {
                if (frames.at(4 * (static_cast<size_t>(index) * frame + i) + 3) != alpha)
                    return false;
            }
            return true;
        };
        EXPECT_TRUE(has_only(0, 0)) << file;
        EXPECT_TRUE(has_only(89, 0)) << file;
        for (int index = cut_ms * 60 / 1000 - 6; index <= cut_ms * 60 / 1000 + 6; ++index)
            EXPECT_TRUE(has_only(index, '\xff')) << file << ' ' << index;
    }
}

TEST_F(Export, OnlyAStingerOrAnOverlayIsToldOfAlpha) {
    const auto said = [&](const std::string& preset) {
        return run("starwheel render " + preset + " --size 64x36 --time 0.2 -o a.png").err;
    };
    EXPECT_THAT(said("stinger"), HasSubstr("--alpha makes it transparent"));
    EXPECT_THAT(said("overlay"), HasSubstr("--alpha makes it transparent"));
    EXPECT_THAT(said("visualizer"), testing::AllOf(HasSubstr("Wrote"), Not(HasSubstr("--alpha"))));
}

TEST_F(Export, AnOverlayIsTransparentWithoutAsking) {
    output_of("starwheel render overlay --size 64x36 --frames 0:2 -o a.mkv");
    EXPECT_EQ(decode("a.mkv", "rgba").at(3), 0);
}

TEST_F(Export, TheStingerPassesTheFlashCheckWithALogo) {
    output_of("ffmpeg -v error -f lavfi -i smptebars=s=64x64 -frames:v 1 logo.png");
    EXPECT_EQ(run("starwheel render stinger --set logo=logo.png --set channel=NAME --palette "
                  "'#2080ff,#ff5c8a' --size 480x270 --alpha -o a.rgba")
                  .status,
              0);
}

TEST_F(Export, TheCutPointIsMeasuredFromTheFrames) {
    write("a.toml", R"(duration = 4
        size = "16x16"
        fps = 10
        [[layer]]
        effect = "gradient"
        backdrop = false
        opacity = [{at = 0, value = 1, ease = "hold"}, {at = 0.2, value = 0, ease = "hold"},
                   {at = 2, value = 1, ease = "hold"}, {at = 3, value = 0}])");
    const auto closing_line = [&](const std::string& flags) {
        return run("starwheel render a.toml -o a.apng " + flags).err;
    };
    EXPECT_THAT(closing_line("--alpha"), HasSubstr("cut point 2500 ms"));
    EXPECT_THAT(closing_line("--alpha --frames 10:40"), HasSubstr("cut point 1500 ms"));
    for (const char* flags : {"", "--alpha --set opacity=0.9", "--alpha --set opacity=1"})
        EXPECT_THAT(closing_line(flags),
                    testing::AllOf(HasSubstr("Wrote"), Not(HasSubstr("cut point"))));
}

TEST_F(Export, TheManualsRecipeMakesAWholeSet) {
    output_of("cp '" SOURCE_FOLDER R"(/tests/data/scenes/v1/arrow.png' logo.png
        set -e
        starwheel() {
            if [ $1 = render ]; then command starwheel "$@" --size 128x72 --fps 5 --duration 1.4
            else command starwheel "$@"; fi
        }
        )" + recipe("The whole set"));
    EXPECT_EQ(files().size(), 13U);
    for (const std::string name :
         {"starting-soon", "countdown", "be-right-back", "ending", "overlay", "stinger"}) {
        const std::string scene = name + ".toml --size 256x144 --time 0.75 ";
        const std::string whole = raw(scene);
        for (const char* without :
             {"--set logo.hidden=true", "--set channel.text=", "--set palette="})
            EXPECT_FALSE(whole == raw(scene + without)) << name << ' ' << without;
    }
}

}  // namespace
}  // namespace starwheel::test
