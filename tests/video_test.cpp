#include <gmock/gmock.h>

#include <sstream>

#include "base/text.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using Video = Export;

struct Codec {
    std::string file;
    std::string flags;
    std::string probed;  // Lines that ffprobe must print.
    double least_db;
};

const std::string bt709 =
    " color_range=tv color_space=bt709 color_transfer=bt709 color_primaries=bt709";

const Codec codecs[] = {
    {"a.mp4", "", "codec_name=h264 pix_fmt=yuv420p" + bt709, 38},
    {"a.mp4", "--codec hevc", "codec_name=hevc codec_tag_string=hvc1 pix_fmt=yuv420p10le" + bt709,
     38},
    {"a.mp4", "--codec av1", "codec_name=av1 pix_fmt=yuv420p10le" + bt709, 38},
    {"a.webm", "", "codec_name=vp9 pix_fmt=yuv420p" + bt709, 38},
    {"a.webm", "--alpha", "codec_name=vp9 TAG:alpha_mode=1" + bt709, 36},
    {"a.mov", "", "codec_name=prores profile=HQ pix_fmt=yuv422p10le" + bt709, 42},
    {"a.mov", "--alpha", "codec_name=prores profile=4444 pix_fmt=yuva444p12le" + bt709, 48},
    {"a.mov", "--codec hap", "codec_tag_string=HapY", 36},
    {"a.mov", "--codec hap --alpha", "codec_tag_string=Hap5", 34},
    {"a.mkv", "", "codec_name=ffv1 color_space=gbr", HUGE_VAL},
    {"a.mkv", "--alpha", "codec_name=ffv1 pix_fmt=bgra", HUGE_VAL},
};

TEST_F(Video, EveryCodecHoldsTheFramesWithItsTags) {
    const std::string scene = "fizz --size 320x180 --fps 29.97 --frames 3:18";
    for (const Codec& codec : codecs) {
        SCOPED_TRACE(codec.file + ' ' + codec.flags);
        const bool alpha = codec.flags.ends_with("--alpha");
        render(fmt::format("{} {} -o {}", scene, codec.flags, codec.file));
        const std::string probe =
            output_of("ffprobe -v error -show_streams -show_format " + codec.file);
        for (const std::string_view line : split(codec.probed, ' '))
            EXPECT_THAT(probe, HasSubstr(fmt::format("\n{}\n", line)));
        EXPECT_THAT(probe, testing::ContainsRegex("\nduration=0.50[01]"));
        EXPECT_THAT(probe, HasSubstr("r_frame_rate=30000/1001"));

        const std::string exact = raw(scene + (alpha ? " --alpha" : ""));
        const std::string decoded =
            decode(codec.file, "rgba", codec.file == "a.webm" ? "-c:v libvpx-vp9" : "");
        for (const int grey : {0, 255})
            EXPECT_GE(psnr(over(grey, decoded), over(grey, exact)), codec.least_db)
                << "over " << grey;
    }
}

TEST_F(Video, EveryCodecKeepsAFlatColour) {
    const std::string scene =
        "warp --size 64x64 --frames 0:2 --set opacity=0 --set background=#c82814";
    for (const Codec& codec : codecs) {
        if (codec.flags.ends_with("--alpha")) continue;
        render(fmt::format("{} {} -o {}", scene, codec.flags, codec.file));
        EXPECT_LE(worst_difference(decode(codec.file, "rgba"), raw(scene)), 3)
            << codec.file << codec.flags;
    }
}

TEST_F(Video, ProResIsFedMoreThanEightBits) {
    render(
        "spiral --size 512x64 --set colors=#101010,#181818 --set arms=0 --set twist=0.1 --set "
        "radius=linear --time 0 -o a.mov");
    const std::string luma = decode("a.mov", "yuv422p10le").substr(0, size_t{512} * 64 * 2);
    std::set<std::string> levels;
    for (size_t i = 0; i < luma.size(); i += 2) levels.insert(luma.substr(i, 2));
    EXPECT_GT(levels.size(), 24U);
}

TEST_F(Video, DeepFfv1EqualsTheDeepFrames) {
    const std::string scene = "fizz --size 99x61 --frames 0:3 --depth 16 --alpha";
    render(scene + " -o a.mkv");
    EXPECT_TRUE(decode("a.mkv", "rgba64le") == raw(scene));
}

TEST_F(Video, HigherQualityIsCloserAndLarger) {
    const std::string scene = "cruise --size 320x180 --frames 0:4";
    for (const Codec& codec : {codecs[0], codecs[1], codecs[2], codecs[3], codecs[5]}) {
        double last_db = 0;
        size_t last_bytes = 0;
        for (const int quality : {10, 75, 100}) {
            render(
                fmt::format("{} {} --quality {} -o {}", scene, codec.flags, quality, codec.file));
            const double db = psnr(decode(codec.file, "rgba"), raw(scene));
            EXPECT_GT(db, std::exchange(last_db, db)) << codec.probed;
            const size_t bytes = read_file(path(codec.file)).size();
            EXPECT_GT(bytes, std::exchange(last_bytes, bytes)) << codec.probed;
        }
    }
}

TEST_F(Video, ALongVideoRepeatsOneLoopWithoutDrift) {
    constexpr size_t frame_bytes = size_t{64} * 64 * 4;
    const std::string scene = "warp --size 64x64 --fps 29.97 --loop 2.1";
    for (const Codec& codec : codecs) {
        SCOPED_TRACE(codec.file + ' ' + codec.flags);
        const std::string decoder = codec.file == "a.webm" ? "-c:v libvpx-vp9" : "";
        render(fmt::format("{} {} -o {}", scene, codec.flags, codec.file));
        const std::string loop = decode(codec.file, "rgba", decoder);
        ASSERT_EQ(loop.size(), 63 * frame_bytes);
        render(fmt::format("{} {} --duration 1m -o {}", scene, codec.flags, codec.file));
        const std::string whole = decode(codec.file, "rgba", decoder);
        ASSERT_EQ(whole.size(), 1798 * frame_bytes);
        for (size_t at = 0; at < whole.size(); at += loop.size())
            ASSERT_TRUE(loop.starts_with(whole.substr(at, loop.size())));

        std::istringstream times(output_of(
            "ffprobe -v error -show_entries packet=pts_time -of default=nw=1:nk=1 " + codec.file));
        int frame = 0;
        for (double time_s = 0; times >> time_s; ++frame)
            ASSERT_NEAR(time_s, frame * 1.001 / 30, 0.00101);
        EXPECT_EQ(frame, 1798);
        const std::string file = read_file(path(codec.file));
        EXPECT_TRUE(file.substr(4, 4) != "ftyp" || file.find("moov") < file.find("mdat"));
    }
    EXPECT_THAT(files(), testing::ElementsAre("a.mkv", "a.mov", "a.mp4", "a.webm"));
}

TEST_F(Video, TheShortestPeriodIsTheTrueOne) {
    EXPECT_EQ(shortest_period(preset_scene("warp"), 100'000), 480);
    EXPECT_EQ(shortest_period(preset_scene("warp", "loop=0"), 100'000), 0);
    EXPECT_EQ(shortest_period(preset_scene("outlaw"), 100'000), 0);
    EXPECT_EQ(shortest_period(preset_scene("spiral"), 100'000), 160);
    EXPECT_EQ(shortest_period(preset_scene("spiral", "loop=0"), 100'000), 160);
    EXPECT_EQ(shortest_period(preset_scene("spiral", "fps=50"), 100'000), 400);
    EXPECT_EQ(shortest_period(preset_scene("k29", "fps=60"), 100'000), 1536);
    for (const char* scene : {"k29 --fps 60", "spiral", "stos --step 3"}) {
        const std::string flags = fmt::format("{} --size 32x24 --duration 1m", scene);
        render(flags + " -o a.mkv");
        EXPECT_LE(worst_difference(decode("a.mkv", "rgba"), raw(flags)), 1) << scene;
    }
}

TEST_F(Video, TheManualsFarmRecipeGivesTheFramesOfOneRun) {
    output_of("starwheel show vortex --size 96x54 > scene.toml; export HOME=$PWD\n" +
              recipe("A render farm"));
    EXPECT_TRUE(decode("whole.mkv", "rgba") == raw("scene.toml"));
}

}  // namespace
}  // namespace starwheel::test
