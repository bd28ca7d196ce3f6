#include <gmock/gmock.h>

#include <numeric>
#include <sstream>

#include "base/text.h"
#include "support/export_test.h"
#include "support/plain_spirals.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

class Video : public Export {
protected:
    // The most bits in any run of that many frames.
    [[nodiscard]] double peak_bits(const std::string& file, size_t frames) const {
        std::istringstream text(
            output_of("ffprobe -v error -show_entries packet=size -of default=nw=1:nk=1 " + file));
        const std::vector<double> sizes(std::istream_iterator<double>(text), {});
        double peak = 0;
        for (size_t first = 0; first + frames <= sizes.size(); ++first) {
            const auto run = std::span(sizes).subspan(first, frames);
            peak = std::max(peak, 8 * std::accumulate(run.begin(), run.end(), 0.0));
        }
        return peak;
    }
};

struct Codec {
    std::string file;
    std::string flags;
    std::string probed;  // Lines that ffprobe must print.
    double least_db;
};

const std::string bt709 =
    " color_range=tv color_space=bt709 color_transfer=bt709 color_primaries=bt709";

const Codec codecs[] = {
    {"a.mp4", "", "codec_name=h264 pix_fmt=yuv420p chroma_location=center" + bt709, 38},
    {"a.mp4", "--codec hevc", "codec_name=hevc codec_tag_string=hvc1 pix_fmt=yuv420p10le" + bt709,
     38},
    {"a.mp4", "--codec av1", "codec_name=av1 pix_fmt=yuv420p10le" + bt709, 38},
    {"a.webm", "", "codec_name=vp9 pix_fmt=yuv420p chroma_location=center" + bt709, 38},
    {"a.webm", "--alpha", "codec_name=vp9 TAG:alpha_mode=1" + bt709, 36},
    {"a.mov", "", "codec_name=prores profile=HQ pix_fmt=yuv422p10le" + bt709, 42},
    {"a.mov", "--alpha", "codec_name=prores profile=4444 pix_fmt=yuva444p12le" + bt709, 48},
    {"a.mov", "--codec hap", "codec_tag_string=HapY", 36},
    {"a.mov", "--codec hap --alpha", "codec_tag_string=Hap5", 34},
    {"a.mkv", "", "codec_name=ffv1 color_space=gbr", HUGE_VAL},
    {"a.mkv", "--alpha", "codec_name=ffv1 pix_fmt=bgra", HUGE_VAL},
};

TEST_F(Video, EveryCodecHoldsTheFramesWithItsTags) {
    const std::string scene = plain_scene("fizz") + " --size 320x180 --fps 29.97 --frames 3:18";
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

class Draft : public Video, public testing::WithParamInterface<size_t> {};

TEST_P(Draft, KeepsTheTagsTheRepeatsAndTheCap) {
    const Codec& codec = codecs[GetParam()];
    const bool alpha = codec.flags.ends_with("--alpha");
    const bool has_cap = codec.file != "a.mov";
    const std::string scene = plain_scene("fizz") + " --size 128x72 --fps 10 --loop 2 --duration 4";
    const Outcome outcome =
        run(fmt::format("starwheel render {} {} --draft {} -o {}", scene, codec.flags,
                        has_cap ? "--max-bitrate 300k" : "", codec.file));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("--draft")));
    const std::string probe = output_of("ffprobe -v error -show_streams " + codec.file);
    for (const std::string_view line : split(codec.probed, ' ')) {
        if (line.starts_with("color_")) {
            EXPECT_THAT(probe, HasSubstr(line));
        }
    }
    const std::string decoded =
        decode(codec.file, "rgba", alpha && has_cap ? "-c:v libvpx-vp9" : "");
    EXPECT_GT(psnr(over(0, decoded), over(0, raw(scene + (alpha ? " --alpha" : "")))), 30);
    if (has_cap) {
        EXPECT_LE(peak_bits(codec.file, 10), 300e3);
    }
}

// All but FFV1.
INSTANTIATE_TEST_SUITE_P(Codecs, Draft, testing::Range(size_t{0}, std::size(codecs) - 2));

TEST_F(Video, ADraftIsCheckedForFlashingAndSaysWhereItChangesNothing) {
    const std::string scene = plain_scene("warp") + " --size 64x64 --draft";
    render(scene + " --frames 0:2 -o a.mp4");
    EXPECT_THAT(output_of("ffprobe -v error -show_streams a.mp4"), HasSubstr("Baseline"));
    expect_nothing_lost(
        "starwheel render " + scene +
            R"( -q --set 'background=[{at=0,value="black"},{at=0.1,value="white"}]' --loop 0.2 -o old.mp4)",
        3, "flashes");
    for (const char* file : {"a.gif", "a.mkv"}) {
        EXPECT_THAT(run(fmt::format("starwheel render {} --frames 0:2 -o {}", scene, file)).err,
                    HasSubstr("--draft changes nothing in"));
    }
}

TEST_F(Video, AStingerHasAlphaUnlessToldOtherwise) {
    for (const auto& [flag, pixels] : {std::pair{"", "bgra"}, {"--no-alpha", "bgr0"}}) {
        render(fmt::format("stinger --size 64x36 --frames 0:2 {} -o a.mkv", flag));
        EXPECT_THAT(output_of("ffprobe -v error -show_streams a.mkv"), HasSubstr(pixels));
    }
}

TEST_F(Video, EveryCodecKeepsAFlatColour) {
    const std::string scene =
        plain_scene("warp") + " --size 64x64 --frames 0:2 --set opacity=0 --set background=#c82814";
    for (const Codec& codec : codecs) {
        if (codec.flags.ends_with("--alpha")) continue;
        render(fmt::format("{} {} -o {}", scene, codec.flags, codec.file));
        EXPECT_LE(worst_difference(decode(codec.file, "rgba"), raw(scene)), 3)
            << codec.file << codec.flags;
    }
}

TEST_F(Video, ProResIsFedMoreThanEightBits) {
    write("plain.toml", plain_spiral);
    render(
        "plain.toml --size 512x64 --set colors=#101010,#181818 --set arms=0 --set twist=0.1 --set "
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

TEST_F(Video, NoSecondPassesTheCapEvenAcrossRepeats) {
    for (const Codec& codec : std::span(codecs).first(4)) {
        render(fmt::format(
            "warp --size 320x180 --fps 30 --loop 2 --duration 6 --max-bitrate 400k {} -o {}",
            codec.flags, codec.file));
        EXPECT_LE(peak_bits(codec.file, 30), 400e3) << codec.probed;
        EXPECT_GT(peak_bits(codec.file, 30), 250e3) << codec.probed;
    }
    expect_nothing_lost("starwheel render warp --max-bitrate 25M -o a.mov", 2,
                        "h264, hevc, av1, vp9");
    expect_nothing_lost("starwheel render warp --max-bitrate 25 -o a.mp4", 2, "such as 25M");
    expect_nothing_lost(
        "starwheel render warp --size 640x360 --loop 2 --max-bitrate 10k --format webm -q -o "
        "old.mp4",
        2, "could not bring");
}

TEST_F(Video, AStreamKeepsToItsLevel) {
    // What each level allows, in Mbit/s: H.264's High profile, HEVC's high tier, AV1's main tier.
    const std::map<int, double> limits[] = {{{41, 62.5}, {42, 62.5}, {50, 168.75}, {51, 300}},
                                            {{123, 50}, {150, 100}, {153, 160}, {156, 240}},
                                            {{13, 40}, {14, 60}, {17, 100}, {18, 160}}};
    for (size_t i = 0; i < std::size(limits); ++i) {
        for (const int quality : {75, 100}) {
            render(
                fmt::format("warp --size 256x144 --fps 240 --frames 0:240 --set count=30000 --set "
                            "star_size=4 --allow-flashing --quality {} {} -o a.mp4",
                            quality, codecs[i].flags));
            const int level = std::stoi(
                output_of("ffprobe -v error -show_entries stream=level -of csv=p=0 a.mp4"));
            ASSERT_TRUE(limits[i].contains(level)) << codecs[i].probed << level;
            EXPECT_LE(peak_bits("a.mp4", 240), 1e6 * limits[i].at(level)) << codecs[i].probed;
        }
    }
}

TEST_F(Video, ACalmSceneDoesNotJumpAtAKeyframe) {
    render("deep-space --size 720p --fps 30 --frames 0:121 -o a.mp4");
    // Frames 117 to 120, of which the last is a keyframe.
    const std::string planes = decode("a.mp4", "yuv420p", "-ss 3.9");
    constexpr size_t area = size_t{1280} * 720;
    ASSERT_EQ(planes.size(), 4 * area * 3 / 2);
    const auto step_to = [&](size_t frame) {
        double sum = 0;
        for (size_t at = frame * area * 3 / 2, end = at + area; at < end; ++at)
            sum += std::abs(uint8_t(planes.at(at)) - uint8_t(planes[at - area * 3 / 2]));
        return sum / area;
    };
    EXPECT_LT(step_to(3) - step_to(2), 0.3);
}

TEST_F(Video, AStingerIsExactlyClearAndExactlySolid) {
    write("a.toml", R"(loop = 0
size = "320x180"
fps = 30
allow_flashing = true
[[layer]]
effect = "starfield"
opacity = [{at = 0, value = 0}, {at = 0.1, value = 1}, {at = 0.7, value = 1}, {at = 0.9, value = 0}]
[[layer]]
effect = "gradient"
backdrop = false
colors = ["#2040ff", "white"]
opacity = [{at = 0.1, value = 0}, {at = 0.4, value = 1}, {at = 0.6, value = 1}, {at = 0.8, value = 0}]
)");
    const auto alphas = [](const std::string& rgba, size_t frame) {
        constexpr size_t frame_bytes = size_t{320} * 180 * 4;
        std::set<int> found;
        for (size_t at = 3; at < frame_bytes; at += 4)
            found.insert(uint8_t(rgba.at(frame * frame_bytes + at)));
        return found;
    };
    for (const char* flags : {"", "--quality 0"}) {
        render(fmt::format("a.toml --alpha --duration 1.1 {} -o a.webm", flags));
        const std::string decoded = decode("a.webm", "rgba", "-c:v libvpx-vp9");
        for (const size_t frame : {0U, 27U, 32U})
            EXPECT_EQ(alphas(decoded, frame), std::set{0}) << frame << flags;
        for (const size_t frame : {12U, 15U, 18U})
            EXPECT_EQ(alphas(decoded, frame), std::set{255}) << frame << flags;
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
    EXPECT_EQ(shortest_period(scene_from(plain_spiral), 100'000), 160);
    EXPECT_EQ(shortest_period(scene_from(plain_spiral, "loop=0"), 100'000), 160);
    EXPECT_EQ(shortest_period(scene_from(plain_spiral, "fps=50"), 100'000), 400);
    EXPECT_EQ(shortest_period(preset_scene("k29", "fps=60"), 100'000), 1536);
    EXPECT_EQ(shortest_period(preset_scene("spiral"), 100'000), 600);
    write("plain.toml", plain_spiral);
    for (const char* scene : {"k29 --fps 60", "plain.toml", "stos --step 3"}) {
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
