#include <gmock/gmock.h>

#include <cmath>

#include "scene/read.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Export, RawFramesAreTheRenderersOnAnyNumberOfThreads) {
    const Scene scene = preset_scene("vortex", "size=201x113");
    std::string expected;
    for (int frame = 477; frame < 484; ++frame) expected += bytes_of(picture(scene, frame / 60.0));
    for (const int threads : {1, 2, 5}) {
        EXPECT_TRUE(expected ==
                    output_of(fmt::format("starwheel render vortex --size 201x113 --frames 477:484 "
                                          "--threads {} --format rgba -o -",
                                          threads)));
    }
}

TEST_F(Export, TheLengthIsOneLoopUnlessAskedOtherwise) {
    const auto frames = [&](const char* flags) {
        return output_of(
                   fmt::format("starwheel render warp --size 1x1 --fps 10 {} --format rgba -o -",
                               flags))
                   .size() /
               4;
    };
    EXPECT_EQ(frames("--loop 2.5"), 25U);
    EXPECT_EQ(frames("--loop 0"), 80U);
    EXPECT_EQ(frames("--duration 1m"), 600U);
    EXPECT_EQ(frames("--time 3"), 1U);
}

TEST_F(Export, APngDecodesToTheFrame) {
    const Scene scene = preset_scene("warp", "size=333x201");
    output_of(
        "starwheel render warp --size 333x201 --time 1.5 -o a.PNG; starwheel render warp --size "
        "333x201 --alpha -o b.png");
    EXPECT_TRUE(decode("a.PNG", "rgba") == bytes_of(picture(scene, 1.5)));
    EXPECT_TRUE(decode("b.png", "rgba") == bytes_of(picture(scene, 0, {.transparent = true})));
}

TEST_F(Export, AnMp4IsTaggedAndHasItsIndexInFront) {
    output_of("starwheel render warp --size 320x180 --fps 29.97 --loop 1 -o a.mp4");
    const std::string probe = output_of("ffprobe -v error -count_frames -show_streams a.mp4");
    for (const char* line :
         {"codec_name=h264", "width=320", "pix_fmt=yuv420p", "color_range=tv", "color_space=bt709",
          "color_transfer=bt709", "color_primaries=bt709", "avg_frame_rate=30000/1001",
          "nb_read_frames=30", "duration=1.001000"}) {
        EXPECT_THAT(probe, HasSubstr(fmt::format("\n{}\n", line)));
    }
    const std::string file = read_file(path("a.mp4"));
    EXPECT_LT(file.find("moov"), file.find("mdat"));
}

TEST_F(Export, AnMp4KeepsItsColours) {
    output_of("starwheel render " + plain_scene("warp") +
              " --size 64x64 --loop 0.5 --set opacity=0 --set background=#c82814 -o a.mp4");
    const std::string pixels = decode("a.mp4", "rgb24");
    ASSERT_EQ(pixels.size(), 64U * 64 * 3 * 30);
    const int expected[] = {200, 40, 20};
    for (size_t i = 0; i < pixels.size(); ++i) ASSERT_NEAR(uint8_t(pixels[i]), expected[i % 3], 2);
}

TEST_F(Export, EveryFrameOfAnMp4IsCloseToItsY4m) {
    output_of(
        "for out in a.mp4 a.y4m; do starwheel render warp --size 640x360 --loop 0.5 -o $out; done");
    const std::string exact = decode("a.y4m", "yuv420p");
    const std::string lossy = decode("a.mp4", "yuv420p");
    constexpr size_t frame_bytes = 640 * 360 * 3 / 2;
    ASSERT_EQ(exact.size(), frame_bytes * 30);
    ASSERT_EQ(lossy.size(), exact.size());
    for (size_t start = 0; start < exact.size(); start += frame_bytes) {
        double squares = 0;
        for (size_t i = start; i < start + frame_bytes; ++i)
            squares += std::pow(uint8_t(exact[i]) - uint8_t(lossy[i]), 2);
        EXPECT_GT(10 * std::log10(255.0 * 255 * frame_bytes / squares), 42)
            << "dB in frame " << start / frame_bytes;
    }
}

TEST_F(Export, AnyNameIsOnlyAName) {
    output_of(
        R"(for name in 'a b' 'c:d' '%d' '-e' '$(f)' 'звезда'; do starwheel render retro --size 32x32 --time 0 "--output=$name.mp4"; done)");
    EXPECT_THAT(files(),
                ElementsAre("$(f).mp4", "%d.mp4", "-e.mp4", "a b.mp4", "c:d.mp4", "звезда.mp4"));
}

TEST_F(Export, AMissingOrDyingEncoderLosesNothing) {
    expect_nothing_lost("PATH=$PROGRAM_FOLDER starwheel render warp -o old.mp4", 2,
                        "cannot run ffmpeg");
    output_of("mkdir fake");
    const std::pair<const char*, const char*> encoders[] = {
        {"echo no such codec >&2; exit 1", "ffmpeg failed with status 1: no such codec"},
        {"head -c 999999 >/dev/null; kill -9 $$", "ffmpeg was ended by signal 9"},
        {"cat >/dev/null; echo disk full >&2", "disk full"},
        {"cat >/dev/null", "ffmpeg wrote nothing"},
        {"cat >/dev/null; for out; do :; done; echo x >${out#file:}; echo '[error] cut short' >&2",
         "ffmpeg failed: cut short"},
        {"exit 0", "stopped reading"}};
    for (const auto& [body, words] : encoders) {
        write("fake/ffmpeg", fmt::format("#!/bin/sh\n{}\n", body));
        expect_nothing_lost(
            "chmod +x fake/ffmpeg; PATH=fake:$PATH starwheel render warp --size 320x180 -o old.mp4",
            1, words);
    }
}

TEST_F(Export, AHarmlessLineFromTheEncoderIsNoFailure) {
    output_of(
        "LD_PRELOAD=libabsent.so.0 ASAN_OPTIONS=verify_asan_link_order=0 starwheel render warp "
        "--size 64x36 --frames 0:3 -o a.mp4");
    EXPECT_EQ(output_of("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 a.mp4"),
              "3\n");
}

TEST_F(Export, AMissingEncoderIsNamed) {
    output_of("mkdir fake");
    write("fake/ffmpeg", R"(#!/bin/sh
case $* in *-encoders) printf 'Encoders:\n V..... libx264  H.264\n';; *) exit 8;; esac)");
    const std::string command =
        "chmod +x fake/ffmpeg; PATH=fake:$PATH starwheel render warp --size 64x36 -o old.mp4";
    expect_nothing_lost(command + " --format mov --codec hap", 2, "has no hap encoder");
    expect_nothing_lost(command + " --codec hevc", 2, "has no libx265 encoder");
    expect_nothing_lost(command, 1, "failed with status 8");
}

#ifndef __SANITIZE_ADDRESS__  // It needs more address space than the limit.
TEST_F(Export, RunningOutOfThreadsLosesNothing) {
    for (const char* output : {"old.mp4 --format rgba", "f%d.png"}) {
        expect_nothing_lost(
            fmt::format("ulimit -v 400000; starwheel render warp --size 720p --threads 200 -o {}",
                        output),
            1, "out of memory");
    }
}
#endif

TEST_F(Export, ShowEscapesControlsAndKeepsTheirValues) {
    for (const char* text : {"\"a\\\"'\xc2\x9b\"", "'a\\#\xc2\x9b'", "'''\na\"\xc2\x9b''''"}) {
        const std::string source =
            fmt::format("# it's\n[[layer]]\neffect = 'starfield'\nname = {}\n", text);
        write("a.toml", source);
        const std::string shown = output_of("starwheel show a.toml");
        EXPECT_THAT(shown, HasSubstr("\\u009b"));
        EXPECT_EQ(read_scene(shown, "a")->layers[0].name, read_scene(source, "a")->layers[0].name);
    }
}

TEST_F(Export, AFullDiskOrAClosedPipeLosesNothing) {
    expect_nothing_lost("ulimit -f 64; starwheel render warp --format y4m -o old.mp4", 1,
                        "File too large");
    expect_nothing_lost("ulimit -f 64; starwheel render warp --size 640x360 -o old.mp4", 1,
                        "ffmpeg");
    expect_nothing_lost("starwheel render warp --format rgba -o - | head -c 10 >/dev/null", 1,
                        "Broken pipe");
}

TEST_F(Export, AnEncoderThatHangsAfterItsErrorIsEnded) {
    expect_nothing_lost(
        "starwheel render cruise --size 320x180 --codec av1 --format mp4 -o /dev/full", 1,
        "No space left");
}

TEST_F(Export, ClosedDescriptorsSpoilNoFile) {
    output_of(
        "starwheel render outlaw --duration 1 -o a.gif 2>&-; starwheel render cruise --size 32x32 "
        "--duration 30 -o a.webm <&- >&-");
    EXPECT_THAT(read_file(path("a.gif")), testing::StartsWith("GIF89a"));
}

TEST_F(Export, ARepeatedStreamDeclaresItsWholeLength) {
    EXPECT_EQ(
        output_of(
            "starwheel render cruise --size 32x32 --duration 60 --format webm -o - | cat > a.webm\n"
            "ffprobe -v error -count_packets -show_entries stream=nb_read_packets:format=duration "
            "-of csv=p=0 a.webm"),
        "3600\n60.000000\n");
}

TEST_F(Export, AnInterruptionLosesNothing) {
    for (const char* signal : {"INT", "TERM", "HUP"}) {
        for (const char* format : {"mp4", "y4m", "gif", "webp"}) {
            expect_nothing_lost(
                fmt::format(
                    "env --default-signal starwheel render warp --size 320x180 --loop 10m "
                    "--fps 50 --format {} -o old.mp4 &\n"
                    "until [ -s .starwheel-*.part ]; do sleep 0.02; done; kill -{} $!; wait $!",
                    format, signal),
                1, "interrupted");
        }
    }
}

TEST_F(Export, AnInterruptedSequenceLeavesTheOldFrames) {
    write("f0000.png", "precious");
    expect_nothing_lost(
        "starwheel render warp --size 320x180 --duration 10m -o f%04d.png &\n"
        "until [ -s .starwheel-*.part/f0001.png ]; do sleep 0.02; done; kill $!; wait $!",
        1, "interrupted");
    EXPECT_EQ(read_file(path("f0000.png")), "precious");
}

TEST_F(Export, AnInterruptedCopyLeavesNoChild) {
    output_of("mkdir fake");
    write("fake/ffmpeg",
          "#!/bin/sh\ncase $* in *stream_loop*) echo $$ > fake/pid; exec sleep 100;; esac\n"
          "cat >/dev/null\n");
    expect_nothing_lost(
        "chmod +x fake/ffmpeg; PATH=fake:$PATH starwheel render warp --size 64x36 --duration 1h -o "
        "old.mp4 &\n"
        "until [ -s fake/pid ]; do sleep 0.02; done; kill $!; wait $!",
        1, "interrupted");
    EXPECT_NE(run("kill -0 $(cat fake/pid)").status, 0);
}

TEST_F(Export, WhatTheDiskCannotHoldIsRefusedEarly) {
    expect_nothing_lost("starwheel render warp --duration 100000h --format rgba -o old.mp4", 2,
                        "the disk has");
    // This encoder makes a terabyte of each loop, without using the space.
    output_of("mkdir fake");
    write("fake/ffmpeg",
          "#!/bin/bash\ncat >/dev/null; out=${*: -1}; truncate -s 1T \"${out#file:}\"\n");
    expect_nothing_lost(
        "chmod +x fake/ffmpeg; PATH=fake:$PATH starwheel render warp --size 64x36 --duration 10h "
        "-o old.mp4",
        2, "the disk has");
}

TEST_F(Export, NoFrameOfASequenceReplacesAnInput) {
    output_of("starwheel render retro --size 8x8 -o f2.png");
    const std::string sprite = read_file(path("f2.png"));
    expect_nothing_lost(
        "starwheel render fizz --size 32x32 --set shape=sprite --set sprite=f2.png -q -o f%d.png",
        2, "the scene's own files");
    EXPECT_EQ(read_file(path("f2.png")), sprite);
}

TEST_F(Export, AnInterruptionEndsABlockedWrite) {
    output_of("mkfifo pipe");
    expect_nothing_lost(
        "starwheel render warp --format rgba -o pipe &\n"
        "exec 3<pipe; head -c 1 <&3 >/dev/null; sleep 0.2; kill $!; wait $!",
        1, "interrupted");
}

TEST_F(Export, FifosAndDevicesAreWrittenInPlace) {
    for (const char* format : {"mp4", "y4m"}) {
        output_of(
            fmt::format("rm -f pipe; mkfifo pipe; cat pipe > copy &\nstarwheel render warp --size "
                        "64x36 --loop 0.5 --format {} -o pipe; wait; test -p pipe",
                        format));
        EXPECT_EQ(decode("copy", "gray").size(), 64U * 36 * 30);
    }
    // Root gets a device of its own, so that a fault here could not replace the system's.
    output_of(
        "mknod sink c 1 3 2>/dev/null && : > sink || ln -sf /dev/null sink\n"
        "for format in mp4 png; do starwheel render warp --size 64x36 --time 0 --format $format -o "
        "sink; test -c sink; done");
    EXPECT_THAT(files(), ElementsAre("copy", "pipe", "sink"));
}

TEST_F(Export, ReplacingAFileKeepsItsLinkAndItsMode) {
    write("real.png", "old");
    EXPECT_EQ(output_of("chmod 640 real.png; ln -s real.png link.png; starwheel render retro -o "
                        "link.png; test -L link.png; stat -c %a real.png"),
              "640\n");
    EXPECT_THAT(read_file(path("real.png")), testing::StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace starwheel::test
