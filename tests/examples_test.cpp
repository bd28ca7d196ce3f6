// The programs in examples/, judged by their pictures.
#include <gmock/gmock.h>

#include "support/export_test.h"

namespace starwheel::test {
namespace {

using Examples = Export;

TEST_F(Examples, TheStillInCIsWhatRenderWrites) {
    output_of("still warp 2.5 colors=gold,orange > warp.pam");
    EXPECT_EQ(worst_difference(decode("warp.pam", "rgba"),
                               raw("warp --size 640x360 --time 2.5 --set colors=gold,orange")),
              0);
    const Outcome misspelt = run("still warp 0 sped=2");
    EXPECT_EQ(misspelt.status, 2);
    EXPECT_THAT(misspelt.err, testing::HasSubstr("did you mean"));
}

TEST_F(Examples, TheFramesFromPythonAreWhatRenderWrites) {
    const std::string frames = "LD_LIBRARY_PATH=" BUILD_FOLDER "/lib " AS_HOST
                               " python3 " SOURCE_FOLDER "/examples/frames.py ";
    EXPECT_EQ(
        worst_difference(output_of(frames + "warp 160 90 5"), raw("warp --size 160x90 --fps 5")),
        0);
    const Outcome misspelt = run(frames + "wrap 160 90 5");
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_THAT(misspelt.err, testing::HasSubstr("did you mean"));
}

class TitleScreen : public Export {
protected:
    static constexpr size_t row_bytes = 4 * size_t{1280};

    // Opens it with its clock stopped, presses the keys, and keeps the screen as NAME.
    [[nodiscard]] std::string choice_after(const std::string& keys, double time_s,
                                           const std::string& name) const {
        write("play", fmt::format(R"sh(set -e
            grab() {{ ffmpeg -v error -f x11grab -draw_mouse 0 -i $DISPLAY -frames:v 1 -f rawvideo -pix_fmt rgba -y $1; }}
            changes() {{ for _ in $(seq 100); do grab {2}; cmp -s before {2} || {{ grab before; cp before {2}; return; }}; done; echo "the screen never changed" >&2; false; }}
            grab before
            SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 timeout 60 title-screen {1} &
            xdotool search --sync --onlyvisible --name 'Void Runner' windowfocus
            changes
            for key in {0}; do xdotool key $key; changes; done
            xdotool key Return; wait $!)sh",
                                  keys, time_s, name));
        return output_of("xvfb-run -a -s '-screen 0 1280x720x24 -noreset -nocursor' bash play");
    }

    // Pixels of those rows that are like the colour and not the sky's.
    static int marks(const std::string& screen, const std::string& sky, size_t top, size_t foot,
                     bool (*is_like)(int red, int green, int blue)) {
        int count = 0;
        for (size_t i = top * row_bytes; i < foot * row_bytes; i += 4) {
            count += screen.compare(i, 4, sky, i, 4) != 0 &&
                     is_like(uint8_t(screen[i]), uint8_t(screen[i + 1]), uint8_t(screen[i + 2]));
        }
        return count;
    }
};

TEST_F(TitleScreen, HasAMenuAndASpinningShipInFrontOfTheStars) {
    EXPECT_EQ(choice_after("", 1, "first"), "NEW GAME\n");
    EXPECT_EQ(choice_after("Up Up", 2, "second"), "OPTIONS\n");
    const auto is_gold = [](int red, int, int blue) { return red > 240 && blue < 120; };
    const auto is_green = [](int red, int green, int) { return green > red + 60; };
    std::vector<std::string> screens;
    std::vector<std::string> skies;
    for (const auto& [name, time_s, row] :
         {std::tuple{"first", 1, size_t{540}}, {"second", 2, 594}}) {
        const std::string& screen = screens.emplace_back(read_file(path(name)));
        const std::string& sky = skies.emplace_back(
            raw(fmt::format("cruise --set brightness=0.5 --size 1280x720 --time {}", time_s)));
        ASSERT_EQ(screen.size(), sky.size());
        for (size_t y = 240; y < 720; ++y)
            ASSERT_EQ(screen.compare(y * row_bytes, 1600, sky, y * row_bytes, 1600), 0) << y;
        EXPECT_GT(marks(screen, sky, 40, 170, [](int, int, int blue) { return blue > 240; }),
                  10000);
        EXPECT_GT(marks(screen, sky, 180, 490, is_green), 3000) << name;
        const int chosen = marks(screen, sky, row - 25, row + 25, is_gold);
        EXPECT_GT(chosen, 1000) << name;
        EXPECT_EQ(marks(screen, sky, 500, 720, is_gold), chosen) << name;
    }
    // Most of the ship's lines lie where the other picture shows bare sky.
    int moved = 0;
    for (size_t i = 200 * row_bytes; i < 490 * row_bytes; i += 4)
        moved += screens[0].compare(i, 4, skies[0], i, 4) != 0 &&
                 screens[1].compare(i, 4, skies[1], i, 4) == 0;
    EXPECT_GT(moved, 3000);
}

}  // namespace
}  // namespace starwheel::test
