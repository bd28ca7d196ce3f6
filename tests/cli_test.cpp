#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/presets.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using Cli = ShellTest;
using testing::ContainsRegex;
using testing::HasSubstr;

TEST_F(Cli, BadInputGetsOneMessageAndWritesNothing) {
    write("typo.toml", "[[layer]]\n\nsped = 1\n");
    write("scene.png", "[[layer]]\n");
    write("empty.toml", "");
    write("old.mp4", "precious");
    output_of("mkdir folder.mp4");
    const auto before = files();
    const std::pair<const char*, const char*> mistakes[] = {
        {"render typo.toml -o old.mp4",
         R"(typo.toml:3:1: error: starfield has no parameter "sped"; did you mean "speed"?)"},
        {"render wrap -o old.mp4", "did you mean \"warp\"?"},
        {"render absent.toml -o old.mp4",
         "absent.toml: error: cannot read the scene: No such file"},
        {"render /dev/zero -o old.mp4", "at most"},
        {"render warp -o old.mp4 --set speed=nan", "--set speed=nan: error: speed takes a number"},
        {"render warp -o old.mp4 --set speed=9", "the nearest is 8"},
        {"render warp -o old.mp4 --set speed", "write KEY=VALUE"},
        {"render warp -o old.mp4 --size 1921x1080 --loop 1.001", "the nearest is 1922x1080"},
        {"render warp -o old.mp4 --alpha",
         "these have: webm, mov, mkv, gif, apng, webp, png, exr, rgba"},
        {"render warp -o old.mp4 --frames 5:5", "frame 5 alone is 5:6"},
        {"render warp -o old.mp4 --frames 5", "A:B"},
        {"render warp -o old.mp4 --frames 0:2 --time 1", "excludes"},
        {"render warp -o old.mp4 --time soon", "is not a time"},
        {"render warp -o old.mp4 --threads 0", "--threads"},
        {"render warp -o old.mp4 --sise 4k", "did you mean \"--size\"?"},
        {"render warp -o new.png --frames 0:2", "a PNG holds one frame"},
        {"render warp -o new.avi",
         "choose from: mp4, webm, mov, mkv, gif, apng, webp, png, exr, rgba"},
        {"render warp -o old.mp4 --codec vp9", "it goes in: webm"},
        {"render warp -o old.mp4 --codec theora", "choose from: h264, hevc, av1"},
        {"render warp -o old.mp4 --codec av1 --size 62x64", "the nearest is 64x64"},
        {"render warp -o new.mov --codec hap --size 150x149", "the nearest is 152x148"},
        {"render warp -o old.mp4 --crop 151x150", "the nearest is 152x150"},
        {"render warp -o old.mp4 --crop 100x100+1900+0", "outside the frame, which is 1920x1080"},
        {"render warp -o old.mp4 --crop 1,2,3,4", "WxH+LEFT+TOP"},
        {"render warp -o old.mp4 --depth 16", "these can: mkv, png, exr, rgba"},
        {"render warp -o old.mp4 --quality 101", "--quality"},
        {"render warp -o old.mp4 --max-bytes 1M", "only a GIF"},
        {"render warp -o new.gif --max-bytes lots", "not a number of bytes"},
        {"render warp -o new.gif --size 64x64 --max-bytes 200", "this GIF takes about"},
        {"render warp -o new.png --sheet --max-texture 200", "the nearest is 200x200"},
        {"render warp -o absent/%d.png", "No such file"},
        {"render spiral -o old.mp4 --duration 1000h", "at most 50000000 frames"},
        {"render warp -o -", "--format"},
        {"render warp -o absent/new.mp4", "absent/new.mp4: error: cannot write here: No such file"},
        {"render warp -o folder.mp4", "Is a directory"},
        {"render ./scene.png -o scene.png", "the scene's own files"},
        {"render warp -o - --format indexed", "only the classics"},
        {"render outlaw -o - --format indexed --size 640x400", "own size, 320x200"},
        {"render outlaw -o new.png --time 1e9", "replays from its start"},
        {"render k29 -o new.png --set channels=xy", "r, g and b"},
        {"render fizz -o new.png --set shape=sprite", "needs a picture"},
        {"render fizz -o new.png --set shape=sprite --set sprite=typo.toml",
         "as a picture: it is not a PNG"},
        {"render stos -o new.png --set clip_left=1", "clip_right must be more"},
        {"render empty.toml -o old.mp4", "the scene is empty"},
        {"render warp", "--output is required"},
        {"rendr warp", "did you mean \"render\"?"},
    };
    for (const auto& [arguments, words] : mistakes) {
        const Outcome outcome = run(fmt::format("starwheel {}", arguments));
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(words));
        EXPECT_THAT(outcome.err,
                    testing::MatchesRegex("[^\n]*error: [^\n]*\n( +[0-9]* \\| [^\n]*\n)*"));
    }
    EXPECT_EQ(files(), before);
    EXPECT_EQ(read_file(path("old.mp4")), "precious");
}

TEST_F(Cli, FastFlashingIsRefusedUnlessAllowed) {
    const std::string command =
        "starwheel render spiral --size 64x36 --loop 1 --set colors=black,white --set speed=9 -o "
        "a.rgba";
    const Outcome refused = run(command);
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.err, HasSubstr("--allow-flashing"));
    EXPECT_TRUE(files().empty());
    EXPECT_EQ(run(command + " --allow-flashing").status, 0);
}

TEST_F(Cli, WhatShowPrintsRendersTheSameBytes) {
    const char* const render = "--size 320x180 --frames 7:9 --format rgba -o -";
    for (const Preset& preset : presets()) {
        const std::string direct =
            output_of(fmt::format("starwheel render {} {}", preset.name, render));
        EXPECT_EQ(direct.size(), 320U * 180 * 4 * 2);
        for (const char* flag : {"", "--all"}) {
            EXPECT_TRUE(direct ==
                        output_of(fmt::format(
                            "starwheel show {} {} > mine.toml; starwheel render mine.toml {}",
                            preset.name, flag, render)));
        }
    }
    const char* const changes =
        "--set speed=0.123456789 --seed 5 --fps 29.97 --set colors=red,#48f";
    EXPECT_TRUE(output_of(fmt::format("starwheel render warp {} {}", changes, render)) ==
                output_of(fmt::format("starwheel show warp {} > mine; starwheel render mine {}",
                                      changes, render)));
}

TEST_F(Cli, ShowSavesOverTheSceneThatItRead) {
    output_of("starwheel show warp -o mine.toml; starwheel show mine.toml --seed 99 -o mine.toml");
    EXPECT_EQ(run("starwheel show mine.toml --set sped=1 -o mine.toml").status, 2);
    EXPECT_EQ(output_of("cat mine.toml"), output_of("starwheel show warp --seed 99"));
}

TEST_F(Cli, WordsAndALogoNeedOneFlagEach) {
    output_of("starwheel render spiral --size 64x64 --time 0 -o logo.png");
    const auto frame = [&](const std::string& scene) {
        return output_of("starwheel render --size 256x144 --time 1 --format rgba -o - " + scene);
    };
    const std::string branded =
        frame("ending --set logo.hidden=false --set logo.file=logo.png --set channel.text=Mine");
    EXPECT_TRUE(branded == frame("ending --set logo=logo.png --set channel=Mine"));
    EXPECT_TRUE(branded == frame("ending --set logo.file=logo.png --set channel=Mine"));
    output_of("mkdir set; starwheel show ending -o set/ending.toml");
    EXPECT_TRUE(branded == frame("set/ending.toml --set logo=logo.png --set channel=Mine"));
    EXPECT_FALSE(branded ==
                 frame("ending --set logo=logo.png --set logo.hidden=true --set channel=Mine"));
    // These layers are added where the scene has none.
    EXPECT_FALSE(frame("warp") == frame("warp --set text=Hello --set font=pixel"));
    EXPECT_FALSE(frame("warp") == frame("warp --set logo=logo.png"));
    EXPECT_THAT(run("starwheel show k29 --set text=Hello").err, HasSubstr("has no parameter"));
}

TEST_F(Cli, TheLastOfSeveralFlagsWins) {
    EXPECT_THAT(
        output_of("starwheel show --set seed=4 warp --seed 5 --loop 1 --set loop=2 --set loop=3"),
        ContainsRegex("loop = 3[^0-9].*seed = 5"));
}

TEST_F(Cli, ListNamesEveryPreset) {
    const std::string plain = output_of("starwheel list");
    const std::string json = output_of("starwheel list --json");
    for (const char* name : {"cruise", "warp", "tunnel", "parallax", "vortex", "retro"}) {
        EXPECT_THAT(plain, HasSubstr(name));
        EXPECT_THAT(
            json,
            ContainsRegex(fmt::format(
                R"(\{{"name": "{}", "kind": "stars", "description": "[A-Z][^"]+\."\}})", name)));
    }
}

TEST_F(Cli, BenchReportsMillisecondsAFrame) {
    EXPECT_THAT(output_of("starwheel bench retro --size 320x200 --threads 1"),
                ContainsRegex("^[0-9.]+ ms a frame .* 320x200 on 1 thread;"));
}

TEST_F(Cli, ProgressShowsOnlyOnATerminal) {
    const std::string command = "starwheel render warp --size 64x36 -o a.y4m";
    EXPECT_THAT(output_of(fmt::format("script -qec '{}' /dev/null", command)),
                ContainsRegex("100%  480/480  [0-9]+ fps  0:00 left.*Wrote a.y4m"));
    EXPECT_THAT(
        run(command).err,
        testing::MatchesRegex(
            "Wrote a.y4m: 64x36 y4m, 480 frames at 60 fps, 8 s, looping, 1.7 MB [^\r\n]*\n"));
    EXPECT_EQ(output_of(fmt::format("script -qec '{} --quiet' /dev/null", command)), "");
    EXPECT_THAT(run("script -qec 'starwheel render warp --format rgba -o -' /dev/null").out,
                HasSubstr("this is a terminal"));
}

}  // namespace
}  // namespace starwheel::test
