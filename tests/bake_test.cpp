#include <gmock/gmock.h>

#include <map>

#include "base/text.h"
#include "effects/polar/atari.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

size_t word_at(const std::string& bytes, size_t at) {
    return size_t{static_cast<uint8_t>(bytes.at(at))} << 8 | static_cast<uint8_t>(bytes.at(at + 1));
}

class Bake : public Export {
protected:
    static constexpr size_t screen_pixels = 64000;

    [[nodiscard]] std::string table(const std::string& arguments) const {
        return output_of(fmt::format("starwheel bake {} --format bin -o -", arguments));
    }
    [[nodiscard]] std::string indices(const std::string& arguments) const {
        return output_of(fmt::format("starwheel render {} --format indexed -o -", arguments));
    }
    [[nodiscard]] std::string played_on_st(const std::string& arguments, const std::string& kind,
                                           size_t frames) const {
        return output_of(fmt::format(
            "starwheel bake {0} -o t.json\n"
            "/usr/bin/python3 {1}/tests/retro/st_machine.py {1}/retro/st_{2}.s {2} t.json {3}",
            arguments, SOURCE_FOLDER, kind, frames));
    }

    // Calls `visit(pixel, index, rgb)` for each shown record, numbering pixels through all frames.
    template <class Visit>
    static void for_each_plain(const std::string& bytes, size_t frames, const Visit& visit) {
        for (size_t at = 0; at < bytes.size(); at += 8) {
            if (bytes[at + 4] == 0) continue;
            visit(at / (bytes.size() / frames) * screen_pixels + word_at(bytes, at + 2) * 320 +
                      word_at(bytes, at),
                  bytes[at + 4], bytes.substr(at + 5, 3));
        }
    }
};

TEST_F(Bake, TablesHaveTheirStatedSizes) {
    const Outcome stars = run("starwheel bake stos -o T.BIN");
    EXPECT_THAT(stars.err, HasSubstr("25600 bytes"));
    EXPECT_EQ(read_file(path("T.BIN")).size(), 4 * 100 * 64);
    EXPECT_EQ(table("bubbles").size(), 80 * 128 + 2048);
    EXPECT_LE(table("stos --layout compact").size(), 4 * 100 * 64 / 2);
    EXPECT_EQ(table("stos --layout plain").size(), 8 * 100 * 64);
    for (const std::string loop : {"0", "5"})
        EXPECT_EQ(table("stos --set lifetime=20 --loop " + loop).size(), 4 * 100 * 1000);
}

TEST_F(Bake, The68000RoutinesShowWhatRenderDoes) {
    // The last has bubbles in the screen's last row and column.
    for (const auto& [scene, kind] : std::initializer_list<std::array<std::string, 2>>{
             {"stos", "stars"},
             {"stos --set spin=100 --set clip_left=0.3 --seed 5", "stars"},
             {"bubbles", "bubbles"},
             {"bubbles --set center_x=0.975 --set center_y=0.96 --set min_radius=0 --set "
              "max_radius=9 --set lifetime=1",
              "bubbles"}}) {
        const std::string loop = indices(scene);
        ASSERT_NE(loop.find('\2'), std::string::npos);
        EXPECT_TRUE(played_on_st(scene, kind, loop.size() / screen_pixels + 1) ==
                    loop + loop.substr(0, screen_pixels))
            << scene;
    }
}

TEST_F(Bake, CompactPathsGiveTheSameFrames) {
    for (const std::string scene : {"stos", "stos --set speed=0 --set depth_cue=0"}) {
        const std::string expected = indices(scene);
        const std::string bytes = table(scene + " --layout compact");
        std::string frames(expected.size(), 0);
        size_t at = 0;
        for (; word_at(bytes, at) != 0xffff; at += 6 + 2 * word_at(bytes, at + 2)) {
            for (size_t age = 0; age < word_at(bytes, at + 2); ++age) {
                char& pixel = frames.at((word_at(bytes, at) + age) % 64 * screen_pixels +
                                        word_at(bytes, at + 6 + 2 * age));
                pixel = static_cast<char>(pixel | bytes[at + 5]);
            }
        }
        EXPECT_EQ(at + 2, bytes.size());
        EXPECT_TRUE(frames == expected) << scene;
    }
    const std::string sprites = table("bubbles").substr(size_t{80} * 128);
    EXPECT_TRUE(table("bubbles --layout compact").ends_with("\xff\xff" + sprites));
}

TEST_F(Bake, PlainRecordsAreAClassicsPixels) {
    for (const std::string scene :
         {"stos", "outlaw --loop 1", "asphyxia", "mac --set canvas=320x200"}) {
        const std::string expected = indices(scene);
        std::string frames(expected.size(), 0);
        for_each_plain(table(scene + " --layout plain"), expected.size() / screen_pixels,
                       [&](size_t pixel, char index, const std::string& /*rgb*/) {
                           frames.at(pixel) = static_cast<char>(frames.at(pixel) | index);
                       });
        EXPECT_TRUE(frames == expected) << scene;
    }
}

TEST_F(Bake, ModernStarsHaveTheirRenderedPlacesAndColours) {
    for (const std::string effect : {"starfield", "polar"}) {
        write("s.toml", fmt::format("loop = 1\n[[layer]]\neffect = '{}'\ncount = 40\ntrail = 0.1\n"
                                    "shape = 'glow'\ncolors = ['orange', 'skyblue']\n",
                                    effect));
        const std::string rgba = raw(
            "s.toml --size 320x200 --fps 50 --set canvas=320x200 --set shape=pixel --set trail=0");
        std::multimap<size_t, std::string> colors;
        for_each_plain(table("s.toml"), 50, [&](size_t pixel, char /*index*/, std::string rgb) {
            colors.emplace(pixel, std::move(rgb));
        });
        EXPECT_GT(colors.size(), 500);
        const std::string on_st = played_on_st("s.toml --layout st", "stars", 50);
        ASSERT_EQ(on_st.size() * 4, rgba.size());
        for (size_t pixel = 0; pixel < on_st.size(); ++pixel) {
            const size_t stars = colors.count(pixel);
            ASSERT_EQ(on_st[pixel] != 0, stars > 0) << pixel;
            if (stars > 1) continue;  // Their light adds up.
            const std::string baked = stars == 1 ? colors.find(pixel)->second : std::string(3, 0);
            // The rasteriser rounds light in its own steps.
            ASSERT_LE(worst_difference(baked, rgba.substr(4 * pixel, 3)), 1) << effect << pixel;
        }
    }
}

TEST_F(Bake, ModernBubblesPlayOnTheSt) {
    const std::string scene = plain_scene("fizz") + " --set count=8 --loop 2";
    IndexedImage screen{{320, 200 * 100}};
    for_each_plain(table(scene), 100,
                   [&](size_t pixel, char /*index*/, const std::string& /*rgb*/) {
                       const auto x = static_cast<int>(pixel % 320);
                       const auto y = static_cast<int>(pixel / 320);
                       if (bubble_fits(x, y % 200, st_screen)) draw_bubble(x, y, screen);
                   });
    const std::string played = played_on_st(scene + " --layout bubbles", "bubbles", 100);
    EXPECT_NE(played.find('\3'), std::string::npos);
    EXPECT_TRUE(played == std::string(screen.indices.begin(), screen.indices.end()));
}

TEST_F(Bake, ASkyAndALensAreLeftOut) {
    EXPECT_TRUE(table("cruise --loop 1") == table("cruise --loop 1 --layer main"));
}

TEST_F(Bake, ThreadsChangeNoByte) {
    for (const std::string scene : {"stos --set count=600", "outlaw", "warp --loop 2"})
        EXPECT_TRUE(table(scene + " --threads 1") == table(scene + " --threads 5")) << scene;
}

TEST_F(Bake, EachTextFormCompilesToTheSameBytes) {
    const std::string name = "9 *\"\n%define db;\xc3\xa9\\";
    write(name + ".toml", "# */ #error\n" + preset_scene("bubbles", "name=*/x").source);
    write("main.c", R"(#include <stdio.h>
        #include "t.h"
        #include "t.h"
        int main(void) { return !fwrite(TABLE, sizeof TABLE, 1, stdout); })");
    for (const auto& [scene, symbol] : std::initializer_list<std::array<std::string, 2>>{
             {"stos", "stos"},
             {"stos --layout compact", "stos"},
             {"stos --layout plain --set count=131", "stos"},
             {"./9*.toml", "scene_9_____define_db____"}}) {
        output_of(fmt::format(R"(
            for form in bin h s asm json; do starwheel bake {0} -o t.$form; done
            cc -std=c89 -Wall -Wextra -pedantic -Werror -DTABLE={1}_table main.c -o main
            ./main | cmp - t.bin
            m68k-linux-gnu-as --mri --fatal-warnings t.s -o t.o
            m68k-linux-gnu-objcopy -O binary t.o s.bin
            cmp s.bin t.bin
            nasm -Werror -f bin t.asm -o asm.bin
            cmp asm.bin t.bin
            python3 -c 'import json, sys; sys.stdout.buffer.write(bytes(json.load(sys.stdin)["table"]))' \
                <t.json | cmp - t.bin)",
                              scene, symbol));
    }
    EXPECT_THAT(read_file(path("t.h")), HasSubstr(fmt::format("_COLOR2 {}\n", 0x357)));
}

TEST_F(Bake, OnlyTextGoesToATerminal) {
    EXPECT_THAT(output_of("script -qec 'starwheel bake stos --format h -o -' /dev/null"),
                testing::HasSubstr("stos_table"));
    EXPECT_EQ(run("script -qec 'starwheel bake stos --format bin -o -' /dev/null").status, 2);
}

TEST_F(Bake, WhatATableCannotHoldIsRefused) {
    write("t.bin", "old");
    write("scene.json", preset_scene("stos").source);
    for (const auto& [arguments, words] : std::initializer_list<std::array<const char*, 2>>{
             {"k29", "DOS program"},
             {"spiral", "stars or bubbles"},
             {"cracktro", "--layer"},
             {"mac --layout st", "640x480"},
             {"bubbles --layout st", "it has bubbles"},
             {"stos --layout bubbles", "not bubbles"},
             {"warp --layout compact", "atari = true"},
             {"stos --layout compakt", "compact"},
             {"stos --set count=0", "no stars"},
             {"stos --set center_x=3", "in any frame"},
             {"stos --no-keys", "DOS program"},
             {"stos --format mp4", "no format"},
             {"warp --loop 600 --fps 240", "65535"},
             {"warp --set count=1000000", "50000000"}}) {
        expect_nothing_lost(fmt::format("starwheel bake {} -o t.bin", arguments), 2, words);
    }
    expect_nothing_lost("starwheel bake stos -o table", 2, "no extension");
    expect_nothing_lost("starwheel bake ./scene.json -o scene.json", 2, "scene.json");
}

TEST_F(Bake, FlashingTablesAreRefused) {
    expect_nothing_lost("starwheel bake bubbles --set count=200 -o t.bin", 3, "seizures");
    EXPECT_EQ(table("bubbles --set count=200 --allow-flashing").size(), 800 * 128 + 2048);
}

TEST_F(Bake, EveryCommandInTheManualRuns) {
    const std::string text = read_file(SOURCE_FOLDER "/docs/classics.md");
    int commands = 0;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.starts_with("starwheel bake ")) continue;
        const Outcome outcome = run(std::string(line));
        EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
        if (line.ends_with(" bytes")) {
            EXPECT_THAT(outcome.err, HasSubstr(std::string(line.substr(line.find("# ") + 1))));
        }
        ++commands;
    }
    EXPECT_GT(commands, 8);
}

}  // namespace
}  // namespace starwheel::test
