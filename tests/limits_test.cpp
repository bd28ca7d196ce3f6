// Each limit of docs/limits.md, just inside it, just past it, and far past it in every front end.
#include <gmock/gmock.h>

#include "assets/scene_file.h"
#include "base/text.h"
#include "support/pictures.h"
#include "support/png_maker.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

struct Limit {
    const char* row;  // How its row on the page starts.
    int most;
    int far_past;
    const char* refusal;
    std::string (*scene)(int amount);
};

const Limit stated_limits[] = {
    {"Frame or canvas", 16384, 2'000'000'000, "from 1 to 16384",
     [](int side) { return fmt::format("size = '{}x2'", side); }},
    {"Frame or canvas", 16384, 2'000'000'000, "from 1 to 16384",
     [](int side) { return fmt::format("canvas = '2x{}'", side); }},
    {"Stars in a `starfield`", 10'000'000, 2'000'000'000, "from 0 to 10000000",
     [](int count) { return fmt::format("[[layer]]\nshape = 'pixel'\ncount = {}", count); }},
    {"Stars in a `polar`", 1'000'000, 2'000'000'000, "from 0 to 1000000,",
     [](int count) { return fmt::format("[[layer]]\neffect = 'polar'\ncount = {}", count); }},
    {"Stars in a classic", 100'000, 2'000'000'000, "from 0 to 100000,",
     [](int count) { return fmt::format("[[layer]]\neffect = 'mac'\ncount = {}", count); }},
    {"Layers", 64, 50'000, "at most 64 layers",
     [](int count) { return repeated("[[layer]]\n", count); }},
    {"Keyframes", 256, 30'000, "1 to 256 keyframes",
     [](int count) { return "[[layer]]\nspeed = [" + repeated("{at=1,value=1},", count) + ']'; }},
    {"Colours", 64, 80'000, "1 to 64 colours",
     [](int count) { return "background = [" + repeated("'red',", count) + ']'; }},
    {"Text", 2000, 150'000, "at most 2000 characters",
     [](int count) {
         return "[[layer]]\neffect = 'text'\nfont = 'pixel'\ntext = '" + repeated("é", count) + "'";
     }},
    {"Scene file", 524'288, 20'000'000, "at most 524288 bytes",
     [](int bytes) { return std::string(size_t(bytes), '#'); }},
    {"Nested brackets", 16, 500'000, "depth of 16",
     [](int depth) {
         return "loop = " + repeated("[", depth) + repeated("]", std::min(depth, 17));
     }},
    {"Dots", 1000, 250'000, "at most 1000 dots",
     [](int dots) { return repeated("a.", dots) + "a = 1"; }},
    {"Colours in `palette`", 5, 80'000, "up to 5 colours",
     [](int count) { return "palette = [" + repeated("'red',", count) + ']'; }},
    {"Stars in a `galaxy`", 2'000'000, 2'000'000'000, "from 0 to 2000000,",
     [](int count) { return fmt::format("[[layer]]\neffect = 'galaxy'\ncount = {}", count); }},
    {"`loop`", 86400, 2'000'000'000, "from 0 to 86400,",
     [](int seconds) {
         return fmt::format("[[layer]]\neffect = 'text'\ncountdown = {}", seconds);
     }},
    {"Picture", 8192, 2'000'000'000, "at most 8192 pixels a side",
     [](int side) { return fmt::format("[[layer]]\neffect = 'image'\nfile = '{}.png'", side); }},
};

class Limits : public ShellTest {
protected:
    Limits() {
        for (const int side : {8192, 8193})
            write(fmt::format("{}.png", side), png_bytes({{side, 1}, 0, 8, std::vector(side, 9)}));
        write("2000000000.png", png_bytes({{2'000'000'000, 2'000'000'000}}));
    }

    [[nodiscard]] std::string verdict(const std::string& text) const {
        write("a.toml", text);
        auto scene = load_scene(path("a.toml"));
        const Failure failure = scene ? Assets().prepare(*scene) : scene.error();
        return failure ? describe(*failure) : "accepted";
    }
};

TEST_F(Limits, EachLiesWhereThePageSays) {
    const std::string page = replace_all(read_file(SOURCE_FOLDER "/docs/limits.md"), ",", "");
    for (const Limit& limit : stated_limits) {
        SCOPED_TRACE(limit.row);
        EXPECT_THAT(page, testing::ContainsRegex(
                              fmt::format("\n[|] {}[^|]*[|] {} ", limit.row, limit.most)));
        // No parameter takes nested lists or a dotted key, however small.
        const bool has_use = !std::set<std::string>{"Nested brackets", "Dots"}.contains(limit.row);
        const std::string inside = verdict(limit.scene(limit.most));
        EXPECT_TRUE(has_use ? inside == "accepted" : inside.find(limit.refusal) == inside.npos)
            << inside;
        EXPECT_THAT(verdict(limit.scene(limit.most + 1)), HasSubstr(limit.refusal));
    }
}

TEST_F(Limits, AHugeFontIsRefusedUnread) {
    write("a.ttf", "");
    std::filesystem::resize_file(path("a.ttf"), 256'000'001);
    EXPECT_THAT(verdict("[[layer]]\neffect = 'text'\nfont_file = 'a.ttf'"),
                HasSubstr("limit of 256 MB"));
}

class LimitsShell : public Limits {
protected:
    void expect_refusals(const std::string& command, int status = 2) const {
#ifdef __SANITIZE_ADDRESS__
        const std::string cap;  // The sanitizer reserves terabytes.
#else
        const std::string cap = "ulimit -v 1000000; ";
#endif
        for (const Limit& limit : stated_limits) {
            // One opens no picture, and the other stays open so that another can be chosen.
            const bool spares_pictures =
                command.find(" show ") != command.npos || command.find(" design ") != command.npos;
            if (spares_pictures && limit.row == std::string_view("Picture")) continue;
            SCOPED_TRACE(command + ": " + limit.row);
            write("a.toml", limit.scene(limit.far_past));
            const Outcome outcome = run(cap + command);
            const std::string said = outcome.out + outcome.err;
            EXPECT_EQ(outcome.status, status);
            EXPECT_THAT(said, testing::AllOf(HasSubstr("a.toml:"), HasSubstr(limit.refusal)));
            EXPECT_LT(said.size(), 500U);
        }
    }
};

TEST_F(LimitsShell, EveryCommandRefuses) {
    for (const char* command :
         {"render a.toml -o a.png", "check a.toml", "show a.toml", "bake a.toml -o a.h",
          "bench a.toml", "play a.toml", "design a.toml", "screensaver a.toml"})
        expect_refusals(fmt::format("SDL_VIDEODRIVER=dummy starwheel {}", command));
    expect_refusals("TERM=xterm script -qec 'starwheel term a.toml' /dev/null");
}

TEST_F(LimitsShell, TheLibraryRefuses) {
    expect_refusals("still a.toml 0");
}

// A plugin cannot stop its host.
TEST_F(LimitsShell, ThePluginRefuses) {
    expect_refusals(
        "FREI0R_PATH=$PROGRAM_FOLDER/../lib/frei0r-1 " AS_HOST
        " ffmpeg -v error -f lavfi -i frei0r_src=64x64:25:starwheel:a.toml -frames:v 1 -f null -",
        0);
}

}  // namespace
}  // namespace starwheel::test
