#include <gmock/gmock.h>
#include <libdeflate.h>

#include <cmath>
#include <limits>
#include <map>

#include "base/text.h"
#include "support/pictures.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using Row = std::map<std::string, std::string>;

// Checksums of the originals' screens, taken by running them.
std::vector<Row> table(const std::string& name) {
    const std::string text = read_file(SOURCE_FOLDER "/tests/data/" + name);
    const auto lines = split(trimmed(text), '\n');
    const auto keys = split(lines[0], '\t');
    std::vector<Row> rows(lines.size() - 1);
    for (size_t i = 0; i < rows.size(); ++i) {
        for (size_t k = 0; k < keys.size(); ++k)
            rows[i][std::string(keys[k])] = split(lines[i + 1], '\t')[k];
    }
    EXPECT_GE(rows.size(), 10U);
    return rows;
}

std::string checksum(std::span<const uint8_t> bytes) {
    return fmt::format("{:08x}", libdeflate_crc32(0, bytes.data(), bytes.size()));
}

IndexedImage screen_of(const Scene& scene, int64_t index, KeyScript script = {}) {
    Renderer renderer(scene);
    renderer.steer({.script = script});
    Frame frame;
    renderer.draw(renderer.timing().time_of(index), frame);
    return *renderer.indexed();
}

void expect_row(const Scene& scene, int64_t index, Row row, KeyScript script = {}) {
    SCOPED_TRACE(fmt::format("frame {} of\n{}", index, scene.source));
    EXPECT_EQ(checksum(screen_of(scene, index, script).indices), row["index_crc32"]);
    std::vector<uint8_t> rgb;
    Renderer renderer(scene);
    renderer.steer({.script = script});
    Frame frame;
    renderer.draw(renderer.timing().time_of(index), frame);
    for (const Rgba p : frame.image().pixels) rgb.insert(rgb.end(), {p.red, p.green, p.blue});
    EXPECT_EQ(checksum(rgb), row["rgb_crc32"]);
}

TEST(Classic, OutlawAndAsphyxiaMatchTheirTables) {
    for (const auto& [preset, file] :
         {std::pair{"outlaw", "outlaw.tsv"}, {"asphyxia", "denthor.tsv"}}) {
        for (Row row : table(file))
            expect_row(preset_scene(preset, "seed=" + row["seed"]), std::stoi(row["frame"]), row);
    }
}

TEST(Classic, AsphyxiaFliesBackwardAsItsSpaceBarDid) {
    // The original turned round after frame 10, by when its first star had come from 1 to 381.
    for (Row row : table("denthor_reverse.tsv")) {
        const int frame = std::stoi(row["frame"]);
        if (frame <= 300)
            expect_row(
                preset_scene("asphyxia", "direction=backward start_depth=381 seed=" + row["seed"]),
                frame - 10, row);
    }
}

TEST(Classic, TheKeyScriptsReplay) {
    const KeyPress turns[] = {{10, ' '}, {300, 'x'}};
    for (Row row : table("denthor_reverse.tsv"))
        expect_row(preset_scene("asphyxia", "seed=" + row["seed"]), std::stoi(row["frame"]), row,
                   turns);
    const std::map<std::string_view, int> named = {{"left", key::left},
                                                   {"right", key::right},
                                                   {"up", key::up},
                                                   {"down", key::down},
                                                   {"space", ' '}};
    for (Row row : table("k29.tsv")) {
        std::vector<KeyPress> script;
        for (const std::string_view name : split(row["keys"], ','))
            script.push_back({std::ssize(script), named.contains(name) ? named.at(name) : name[0]});
        expect_row(preset_scene("k29", "speed=0"), std::stoi(row["frame"]), row, script);
    }
}

TEST(Classic, K29PascalReversesWhereItStands) {
    const Scene scene = preset_scene("k29-pascal");
    const KeyPress script[] = {{20, ' '}};
    EXPECT_EQ(screen_of(scene, 25, script).palette, screen_of(scene, 15).palette);
}

TEST(Classic, K29MatchesItsTable) {
    for (Row row : table("k29.tsv")) {
        std::string channels;
        for (size_t c = 0; c < 3; ++c)
            channels += row["rgb_mask"][c] == '1' ? std::string(1, "rgb"[c]) : "";
        // Frame 9 at speed 7 has moved on by 70.
        expect_row(preset_scene("k29", fmt::format("arms={} scale={} channels={} speed=7 phase={}",
                                                   row["arms"], row["scale"], channels,
                                                   (std::stoi(row["phase"]) + 186) % 256)),
                   9, row);
    }
}

TEST(Classic, K29PascalMatchesItsTable) {
    if (std::numeric_limits<long double>::digits != 64)
        GTEST_SKIP() << "this CPU has no 80-bit floats";
    for (Row row : table("k29_pascal.tsv"))
        expect_row(preset_scene("k29-pascal"), std::stoi(row["frame"]), row);
}

// The original's loop, step by step, which the engine's skipping must equal.
struct PlainOutlaw {
    struct Star {
        int x, y, z, last;
    };

    int random(int limit) {
        state = (state + 1234) & 0xffff;
        int high = state >> 8;
        int low = (state ^ high) & 0xff;
        state = (256 * ((high << 1 | high >> 7) & 0xff) + low + 4321) & 0xffff;
        low = (state >> 1 & 0x7f) | (state & 1) << 7;
        high = state >> 8 ^ low;
        state = 256 * high + low;
        return state % limit;
    }
    void spawn(Star& star) {
        star.x = random(320) - 160;
        star.y = random(rows) - rows / 2;
        star.z = depth;
    }
    void update() {
        for (Star& star : stars) {
            if (star.z > 0) screen[star.last] = 0;
            const int x = star.z > 0 ? 256 * star.x / star.z + 160 : -1;
            const int y = star.z > 0 ? 256 * star.y / star.z + rows / 2 : -1;
            if (x < 0 || x >= 320 || y < 0 || y >= rows) {
                spawn(star);
                continue;
            }
            star.last = 320 * y + x;
            screen[star.last] = uint8_t(std::min(star.z >> 4, 16));
            star.z -= speed;
        }
    }

    int state, count, speed, depth, rows;
    std::vector<Star> stars = std::vector<Star>(count);
    std::vector<uint8_t> screen = std::vector<uint8_t>(Size{320, rows}.area());
};

TEST(Classic, OutlawEqualsAPlainReplayWithOtherConstants) {
    for (PlainOutlaw plain : {PlainOutlaw{7, 9000, 1, 256, 200},
                              {105, 250, 3, 256, 200},
                              {9, 5000, 40, 100, 200},
                              {3, 900, 2, 700, 400},
                              {4, 900, 0, 90, 200}}) {
        const Scene scene = preset_scene(
            "outlaw", fmt::format("seed={} count={} speed={} start_depth={} canvas=320x{}",
                                  plain.state, plain.count, plain.speed, plain.depth, plain.rows));
        for (auto& star : plain.stars) plain.spawn(star);
        Renderer renderer(scene);
        Frame frame;
        for (int index = 0; index < 900; ++index) {
            plain.update();
            if (index > 5 && index % 37 > 2) continue;
            renderer.draw(index / 70.0, frame);
            ASSERT_TRUE(renderer.indexed()->indices == plain.screen) << "frame " << index << " of\n"
                                                                     << scene.source;
        }
    }
}

double change_of_distance(const Scene& scene) {
    const auto distance = [&](int64_t index) {
        IndexedImage screen = screen_of(scene, index);
        for (int y = 0; y < screen.size.height; ++y) {
            for (int x = 0; x < screen.size.width; ++x) {
                if (screen.at(x, y) != 0)
                    return std::hypot(x - screen.size.width / 2, y - screen.size.height / 2);
            }
        }
        return std::nan("");
    };
    return distance(12) - distance(2);
}

TEST(Classic, OutlawRunsBackward) {
    EXPECT_GT(change_of_distance(preset_scene("outlaw", "count=1 seed=1")), 0);
    EXPECT_LT(change_of_distance(preset_scene("outlaw", "count=1 seed=1 direction=backward")), 0);
}

TEST(Classic, MacFollowsItsDescription) {
    // From seed 1, QuickDraw's generator gives 16807, 282475249 and 1622650073.
    const int x = (16807 & 1023) - 512;
    const int y = (282475249 & 1023) - 512;
    const int z = (1622650073 & 511) + 1;
    const int frame = 130;
    const int now = z - 2 * frame + 512;
    EXPECT_EQ(screen_of(preset_scene("mac", "count=1"), frame)
                  .at(256 * x / now + 320, 256 * y / now + 240),
              255 - (now - 3) / 2);
    EXPECT_EQ(screen_of(preset_scene("mac", "count=1 order=move-first canvas=1280x960"), frame)
                  .at(512 * x / (now - 2) + 640, 512 * y / (now - 2) + 480),
              255 - (now - 3) / 2);
    const auto lit = [](const char* overrides) {
        return std::ranges::count_if(screen_of(preset_scene("mac", overrides), 0).indices,
                                     std::identity());
    };
    EXPECT_GT(lit("trail=8"), 3 * lit(""));
    EXPECT_FALSE(screen_of(preset_scene("mac", "roll=0.3"), 50).indices ==
                 screen_of(preset_scene("mac"), 50).indices);
}

TEST(Classic, EachRepeatsAfterItsOwnPeriod) {
    const std::tuple<const char*, const char*, int64_t> periods[] = {
        {"asphyxia", "", 200},  {"asphyxia", "speed=3", 400},
        {"mac", "", 256},       {"mac", "roll=0.35 trail=4", 1024},
        {"stos", "", 64},       {"bubbles", "", 128},
        {"k29", "", 256},       {"k29", "speed=-4", 64},
        {"k29-pascal", "", 256}};
    for (const auto& [name, overrides, frames] : periods) {
        const Scene scene = preset_scene(name, overrides);
        const Timing timing = timing_of(scene);
        EXPECT_EQ(timing.loop_frames, frames) << name;
        EXPECT_TRUE(same_pixels(picture(scene, timing.time_of(3)),
                                picture(scene, timing.time_of(3 + frames))))
            << name;
        EXPECT_FALSE(same_pixels(picture(scene, timing.time_of(3)),
                                 picture(scene, timing.time_of(3 + frames / 2))))
            << name;
    }
}

TEST(Classic, KeepsItsOwnRateAtAnyFps) {
    for (const char* name : {"outlaw", "asphyxia", "stos", "k29"}) {
        const Scene fast = preset_scene(name, "fps=144");
        EXPECT_TRUE(same_pixels(picture(preset_scene(name), 10),
                                picture(fast, timing_of(fast).time_of(1440))))
            << name;
    }
}

TEST(Classic, OtherSizesAreLetterboxedAtFourByThree) {
    const Image native = picture(preset_scene("k29"), 1);
    const Image wide = picture(preset_scene("k29", "size=2000x1200"), 1);
    for (int y = 0; y < 1200; ++y) {
        for (int x = 0; x < 2000; ++x)
            ASSERT_EQ(wide.row(y)[x], x < 200 || x >= 1800 ? (Rgba{0, 0, 0, 255})
                                                           : native.row(y / 6)[(x - 200) / 5]);
    }
    EXPECT_EQ(timing_of(sized_for_video(preset_scene("bubbles"))).size, (Size{1600, 1200}));
    EXPECT_EQ(timing_of(sized_for_video(preset_scene("k29-pascal"))).size, (Size{1280, 960}));
    EXPECT_THROW(scene_from("[[layer]]\neffect = 'k29'\n[[layer]]\n"), std::runtime_error);
}

using ClassicShell = ShellTest;

TEST_F(ClassicShell, IndicesComeOutOfAPipe) {
    const Outcome outcome =
        run("starwheel render outlaw --seed 1996 --frames 100:101 --format indexed -o -");
    EXPECT_EQ(checksum(std::vector<uint8_t>(outcome.out.begin(), outcome.out.end())), "e8e87268");
    EXPECT_THAT(outcome.err, testing::ContainsRegex("no period.*retro"));
}

}  // namespace
}  // namespace starwheel::test
