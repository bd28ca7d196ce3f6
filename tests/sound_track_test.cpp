// Sound in the files that `render` writes, and in playing.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <random>

#include "live/sound_follower.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

class SoundTrack : public Export {
protected:
    void synthesise(const std::string& file, const std::string& formula, double seconds,
                    int rate = 48000) const {
        output_of(fmt::format("ffmpeg -v error -f lavfi -i \"aevalsrc='{0}|{0}':s={1}\" -t {2} {3}",
                              formula, rate, seconds, file));
    }
    // 2.3 s, with a tick at 0.25 s and at 1.5 s.
    void make_ticks(const std::string& file) const {
        synthesise(file, "0.8*sin(2*PI*2000*t)*(between(t,0.25,0.26)+between(t,1.5,1.51))", 2.3,
                   44100);
    }

    // The left channel, laid out by its timestamps.
    [[nodiscard]] std::vector<float> samples_of(const std::string& file) const {
        const std::string bytes = output_of("ffmpeg -v error -copyts -i " + file +
                                            " -af "
                                            "'pan=1c|c0=c0,aresample=48000:async=1:min_comp=0.002:"
                                            "min_hard_comp=0.002:first_pts=0' -f f32le -");
        std::vector<float> samples(bytes.size() / sizeof(float));
        std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
        return samples;
    }
    [[nodiscard]] std::string probe(const std::string& file, const std::string& what) const {
        return output_of(fmt::format("ffprobe -v error -of default=nw=1:nk=1 {} {}", what, file));
    }
    [[nodiscard]] int frames_in(const std::string& file) const {
        return std::stoi(
            probe(file, "-select_streams v -count_packets -show_entries stream=nb_read_packets"));
    }
    // When each tick begins, after the first frame does.
    [[nodiscard]] std::vector<double> ticks_in(const std::string& file) const {
        const double first_frame_s = std::stod(
            probe(file, "-select_streams v -read_intervals %+1 -show_entries packet=pts_time"));
        const std::vector<float> samples = samples_of(file);
        std::vector<double> times_s;
        for (size_t i = 0; i < samples.size(); ++i) {
            if (std::abs(samples[i]) < 0.3F) continue;
            times_s.push_back(static_cast<double>(i) / sound_rate - first_frame_s);
            i += sound_rate / 10;
        }
        return times_s;
    }

    const std::string scene_ = plain_scene("warp") + " --size 64x36 --fps 29.97 --loop 2";
};

// A click is a sharp bend.
float sharpest_bend(std::span<const float> samples) {
    float most = 0;
    for (size_t i = 2; i < samples.size(); ++i)
        most = std::max(most, std::abs(samples[i] - 2 * samples[i - 1] + samples[i - 2]));
    return most;
}

TEST_F(SoundTrack, EveryContainerHoldsItInSyncFromStartToEnd) {
    make_ticks("song.mp3");
    for (const auto& [format, codec] :
         {std::pair{"mp4", "aac"}, {"webm", "opus"}, {"mov", "pcm_s24le"}, {"mkv", "flac"}}) {
        SCOPED_TRACE(format);
        const std::string file = fmt::format("a.{}", format);
        // The loop is copied.
        render(fmt::format("{} --audio song.mp3 --duration 7.5 -o {}", scene_, file));
        EXPECT_EQ(probe(file, "-select_streams a -show_entries stream=codec_name"),
                  codec + std::string("\n"));
        EXPECT_EQ(frames_in(file), 225);
        EXPECT_THAT(ticks_in(file),
                    Pointwise(DoubleNear(0.002), {0.25, 1.5, 2.55, 3.8, 4.85, 6.1, 7.15}));
        EXPECT_NEAR(static_cast<double>(samples_of(file).size()) / sound_rate, 225 / 29.97, 0.03);

        // A part, far in, is encoded together with its sound.
        render(fmt::format("{} --audio song.mp3 --frames 69000:69050 -o {}", scene_, file));
        const double start_s = std::fmod(69000 * 1.001 / 30, 2.3);
        EXPECT_EQ(frames_in(file), 50);
        EXPECT_THAT(ticks_in(file),
                    Pointwise(DoubleNear(0.002), {0.25 - std::remainder(start_s, 2.3),
                                                  1.5 - std::remainder(start_s, 2.3)}));
    }
}

TEST_F(SoundTrack, APipeHoldsItInSyncToo) {
    make_ticks("song.flac");
    for (const char* format : {"mp4", "webm"}) {
        output_of(
            fmt::format("starwheel render {} -q --audio song.flac --format {} -o - | cat > piped",
                        scene_, format));
        EXPECT_THAT(ticks_in("piped"), Pointwise(DoubleNear(0.002), {0.25, 1.5})) << format;
    }
}

TEST_F(SoundTrack, ThePictureMovesOnTheFrameWhereTheSoundIsHeard) {
    make_ticks("song.ogg");
    write("a.toml",
          "background = {audio = 'level', from = 'black', to = '#404040', attack = 0, release = "
          "0.05}\n");
    render("a.toml --audio song.ogg --size 16x16 --fps 25 --frames 30:80 -o a.mkv");
    const std::string frames = decode("a.mkv", "gray");
    std::vector<double> lit_s;
    for (size_t frame = 1; frame < 50; ++frame) {
        if (frames[256 * frame] > 20 && frames[256 * (frame - 1)] <= 20)
            lit_s.push_back(static_cast<double>(frame) / 25);
    }
    ASSERT_EQ(lit_s.size(), 2U);
    EXPECT_THAT(lit_s, Pointwise(DoubleNear(1.0 / 25), ticks_in("a.mkv")));
}

TEST_F(SoundTrack, TheVideoIsAsLongAsTheSoundUnlessItHasALengthOfItsOwn) {
    synthesise("song.wav", "0.5*sin(2*PI*440*t)", 4.51);
    render(scene_ + " --audio song.wav -o a.mkv");
    EXPECT_EQ(frames_in("a.mkv"), 136);
    // The song does not start again within the last frame.
    const std::vector<float> samples = samples_of("a.mkv");
    ASSERT_GT(samples.size(), 216'480U + 1000);
    EXPECT_TRUE(std::all_of(samples.begin() + 216'480, samples.end(),
                            [](float sample) { return sample == 0; }));
    render(scene_ + " --audio song.wav --set duration=1 -o a.mkv");
    EXPECT_EQ(frames_in("a.mkv"), 30);
}

TEST_F(SoundTrack, ASceneThatDoesNotListenIsEncodedForOneLoop) {
    synthesise("song.wav", "0.5*sin(2*PI*440*t)", 6);
    render(scene_ + " --audio song.wav -o a.mp4");
    const std::string packets =
        "ffmpeg -v error -i a.mp4 -map v -c copy -f framemd5 - | awk '!/^#/ { print $NF }'";
    EXPECT_EQ(output_of(packets + " | wc -l"), "180\n");
    EXPECT_EQ(output_of(packets + " | sort -u | wc -l"), "60\n");
}

TEST_F(SoundTrack, AShortSoundRepeatsWithoutAClickAndASeamlessOneIsLeftAlone) {
    // It starts at the top of its wave, and is cut at the bottom.
    synthesise("cut.wav", "0.8*cos(2*PI*101*t)", 0.5);
    render(scene_ + " --audio cut.wav --duration 1.7 -o a.mkv");
    const std::vector<float> cut = samples_of("a.mkv");
    EXPECT_GT(cut[sound_rate], -0.01F);
    EXPECT_GT(cut[sound_rate + 475], 0.75F);
    EXPECT_LT(sharpest_bend(cut), 0.001F);

    synthesise("loop.wav", "0.8*cos(2*PI*100*t)", 0.5);
    render(scene_ + " --audio loop.wav --duration 1.7 -o a.mkv");
    const std::vector<float> loop = samples_of("a.mkv");
    ASSERT_GT(loop.size(), size_t{sound_rate});
    for (size_t i = 0; i < loop.size(); ++i)
        ASSERT_NEAR(loop[i], 0.8 * std::cos(2 * M_PI * 100 * static_cast<double>(i) / sound_rate),
                    1e-3)
            << i;
}

TEST_F(SoundTrack, LosslessPartsJoinToTheSample) {
    synthesise("song.flac", "0.5*sin(2*PI*440*t*t)", 1.3, 44100);
    output_of(fmt::format(R"(for frames in 0:61 0:17 17:39 39:61; do
            starwheel render {} -q --audio song.flac --frames $frames -o part.mov
            ffmpeg -v error -i part.mov -f s24le - >> $([ $frames = 0:61 ] && echo whole || echo joined)
        done; [ -s whole ]; cmp whole joined)",
                          scene_));
}

TEST_F(SoundTrack, TheSoundCountsTowardTheCapOnTheBitRate) {
    synthesise("noise.wav", "random(0)-0.5", 4);
    render(plain_scene("warp") +
           " --size 320x180 --fps 30 --audio noise.wav --max-bitrate 300k -o a.mp4");
    EXPECT_LT(8 * read_file(path("a.mp4")).size() / 4, 300'000U);
}

TEST_F(SoundTrack, ATrackerModulePlays) {
    if (run("ffmpeg -v error -demuxers | grep -E 'openmpt|modplug'").status != 0) GTEST_SKIP();
    // One pattern of 64 rows, which last 7.68 s, with a square wave that starts on row 25.
    std::string module(1084 + 1024, '\0');
    module[43] = module[49] = 16;  // The sample's length and its loop's, in words.
    module[45] = 64;               // Its volume.
    module[950] = 1;
    module.replace(1080, 4, "M.K.");
    module.replace(1084 + 25 * 16, 3, "\x01\xac\x10");
    write("song.mod", module + std::string(16, '\x7f') + std::string(16, '\x80'));
    render(scene_ + " --audio song.mod -o a.mkv");
    EXPECT_NEAR(frames_in("a.mkv") / 29.97, 7.68, 0.15);
    const std::vector<float> samples = samples_of("a.mkv");
    const auto start = std::ranges::find_if(samples, [](float sample) { return sample > 0.02F; });
    EXPECT_NEAR(static_cast<double>(start - samples.begin()) / sound_rate, 3, 0.005);
}

TEST_F(SoundTrack, OneThatCannotBeUsedIsRefusedWhereTheSceneNamesIt) {
    // After some minutes of sound, its timestamps leap past the limit. Only a seek finds that, as
    // it finds the end of a long file without decoding it.
    output_of(
        "ffmpeg -v error -f lavfi -i anullsrc=r=8000:cl=mono:n=8000:d=500 "
        "-af 'asetpts=PTS+gte(T\\,450)*43200/TB' -c:a pcm_u8 long.mka\n"
        "ffmpeg -v error -f u8 -ac 11 -i /dev/zero -t 1 -c:a copy many.mka");
    write("live.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:100000\n");
    const std::pair<const char*, const char*> cases[] = {{"long.mka", "at most 12 hours"},
                                                         {"many.mka", "mixed to stereo"},
                                                         {"live.m3u8", "is a playlist"},
                                                         {"gone.mp3", "No such file"}};
    for (const auto& [file, cause] : cases) {
        write("a.toml", fmt::format("loop = 1\naudio = '{}'", file));
        const Outcome outcome = run("starwheel render a.toml -o a.png");
        EXPECT_EQ(outcome.status, 2) << file;
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("a.toml:2:9"), HasSubstr(cause)));
    }
}

TEST_F(SoundTrack, AFormatWithNoSoundSaysSoAndKeepsToOneLoop) {
    make_ticks("song.wav");
    const Outcome outcome = run("starwheel render " + scene_ + " --audio song.wav -o a.gif");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("note: gif has no sound"), HasSubstr(" 60 frames")));
}

TEST_F(SoundTrack, TheSongIsNeverReplaced) {
    make_ticks("song.mp4");
    expect_nothing_lost("starwheel render " + scene_ + " --audio song.mp4 -o song.mp4", 2,
                        "the scene's own files");
}

// A device of the test's own, which plays a sound whose level tells its time.
class SoundFollowing : public SoundTrack {
protected:
    SoundFollowing() {
        synthesise("-c:a pcm_f32le ramp.wav", "0.1+t/50", 40);
        sound_ = std::move(*DecodedSound::open({path("ramp.wav"), 40}));
        EXPECT_FALSE(sound_->finish(Cancel()));
        follower_.emplace(*sound_);
    }

    // Returns how far the sound is then ahead of the clock. The device asks up to 8 ms early or
    // late.
    double play(double seconds, double pace, double device_speed = 1) {
        std::vector<StereoSample> block(512);
        const double block_s = 512 / (device_speed * sound_rate);
        for (int i = 0; i < std::lround(seconds / block_s); ++i) {
            const double jitter_s = 0.008 * (static_cast<double>(random_() % 2001) / 1000 - 1);
            follower_->fill(block, time_s_ + pace * jitter_s, pace);
            for (const StereoSample& sample : block) heard_.push_back(sample.left);
            time_s_ += pace * block_s;
        }
        return 50 * (heard_.back() - 0.1) - time_s_;
    }

    std::unique_ptr<DecodedSound> sound_;
    std::optional<SoundFollower> follower_;
    std::vector<float> heard_;
    double time_s_ = 0;
    std::mt19937 random_{1};
};

TEST_F(SoundFollowing, ItKeepsToTheClockThroughPausesSeeksAndPacesWithoutAClick) {
    EXPECT_NEAR(play(2, 1), 0, 0.01);
    play(0.1, 0);
    EXPECT_EQ(heard_.back(), 0);
    EXPECT_NEAR(play(0.1, 1), 0, 0.01);
    time_s_ = 20;
    EXPECT_NEAR(play(0.05, 1), 0, 0.01);
    EXPECT_NEAR(play(1, 2), 0, 0.02);
    EXPECT_NEAR(play(1, -1), 0, 0.01);
    EXPECT_NEAR(play(1, 0.25), 0, 0.01);
    EXPECT_LT(sharpest_bend(heard_), 0.005F);
}

TEST_F(SoundFollowing, ADeviceWhoseClockIsOffIsFollowedWithoutAGap) {
    EXPECT_NEAR(play(18, 1, 1.001), 0, 0.008);
    EXPECT_NEAR(play(18, 1, 0.999), 0, 0.008);
    EXPECT_GE(*std::min_element(heard_.begin() + 1000, heard_.end()), 0.1F);
}

TEST_F(SoundTrack, MonoKeepsItsLevelOnBothSides) {
    output_of("ffmpeg -v error -f lavfi -i 'aevalsrc=0.5*sin(2*PI*440*t):s=44100' -t 1 mono.wav");
    const auto sound = DecodedSound::open({path("mono.wav").string(), 1});
    ASSERT_TRUE(sound);
    ASSERT_FALSE((*sound)->finish(Cancel()));
    std::vector<StereoSample> samples(4800);
    (*sound)->read(4800, samples);
    EXPECT_NEAR(std::ranges::max(samples, {}, &StereoSample::left).left, 0.5, 0.002);
    EXPECT_NEAR(std::ranges::max(samples, {}, &StereoSample::right).right, 0.5, 0.002);
}

TEST_F(SoundTrack, ChannelsThatCancelAreStillFollowed) {
    output_of("ffmpeg -v error -f lavfi -i 'aevalsrc=sin(999*t)/2|-sin(999*t)/2' -t 1 a.wav");
    write("a.toml", "background = {audio = 'level', from = '#000', to = '#fff'}\n");
    EXPECT_GT(static_cast<uint8_t>(raw("a.toml --audio a.wav --size 16x16 --time 0.5").at(0)), 100);
}

TEST_F(SoundTrack, TitlesStillPassOnceInEachLoop) {
    synthesise("a.wav", "sin(999*t)/2", 9);
    for (const char* keys : {"camera = 'main', depth = 0.9, center_y = 0.3", "rise = 400"}) {
        write("a.toml",
              fmt::format("loop = 4\nsize = '96x54'\nfps = 1\nlayer = [{{name = 'main', speed = "
                          "0.36, roll = 9, "
                          "count = 0, brightness = {{audio = 'level', from = 1, to = 2}}}}, "
                          "{{effect = 'text', text = 'OWL', {}}}]",
                          keys));
        const std::string looped = raw("a.toml --duration 9");
        EXPECT_GT(worst_difference(looped, raw("a.toml --duration 9 --set 2.opacity=0")), 100);
        EXPECT_LE(worst_difference(looped, raw("a.toml --audio a.wav")), 2) << keys;
    }
}

TEST_F(SoundTrack, AGifKeepsShortHits) {
    synthesise("a.wav", "0.8*sin(999*t)*between(t,1.2,1.3)", 8);
    write("a.toml",
          "size = '16x16'\nfps = 25\n"
          "background = {audio = 'level', from = '#000', to = '#fff', release = 0.08}\n");
    render("a.toml --audio a.wav -o a.gif");
    EXPECT_LT(worst_difference(decode("a.gif", "rgba"), raw("a.toml --audio a.wav")), 40);
}

}  // namespace
}  // namespace starwheel::test
