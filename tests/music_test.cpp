// Scenes that follow a sound.

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "audio/live_sound.h"
#include "audio/recording.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "starwheel/starwheel.h"
#include "support/pictures.h"
#include "support/shell.h"
#include "support/synth_song.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

constexpr int song_rate = 16000;
constexpr double song_first_beat_s = 0.31;

// 132 beats a minute, with no drums from 5 s to 8 s.
const Song& house_song() {
    static const Song song = synthesise_song({.seed = 3,
                                              .bpm = 132,
                                              .seconds = 12,
                                              .first_beat_s = song_first_beat_s,
                                              .breakdown_from_s = 5,
                                              .breakdown_to_s = 8,
                                              .rate = song_rate});
    return song;
}

std::shared_ptr<const Recording> recording_of(std::span<const float> samples,
                                              SampleFormat format = {song_rate, 1}) {
    RecordingAnalyser analyser(format);
    EXPECT_FALSE(analyser.push(samples));
    return *analyser.finish();
}

const std::shared_ptr<const Recording>& house() {
    static const auto recording = recording_of(house_song().samples);
    return recording;
}

std::vector<float> sine_tone(double hz, double seconds, double amplitude = 0.5) {
    std::vector<float> samples(static_cast<size_t>(seconds * song_rate));
    for (size_t i = 0; i < samples.size(); ++i) {
        samples[i] = static_cast<float>(
            amplitude * std::sin(2 * std::numbers::pi * hz * static_cast<double>(i) / song_rate));
    }
    return samples;
}

Scene hearing(std::shared_ptr<const Sound> sound, const std::string& text) {
    Scene scene = *read_scene(text, "scene");
    scene.sound = std::move(sound);
    if (const auto failure = prepare_scene(scene, {})) ADD_FAILURE() << failure->message;
    return scene;
}

const Rate& speed_in(Scene& scene) {
    return *std::get<Rate*>(find_scene_param(scene, "speed")->param.field);
}

constexpr const char* surging_stars = R"(size = "160x90"
loop = 2
[[layer]]
count = 300
star_size = 9
speed = {audio = "kick", from = 0.1, to = 1}
colors = {audio = "bass", from = "#4080ff", to = "white"}
)";

TEST(SoundAnalysis, FindsKicksUnderBassLinesAndTheTempo) {
    HitScore score;
    for (uint32_t seed = 0; seed < 8; ++seed) {
        const Song song = synthesise_song({.seed = seed,
                                           .groove = static_cast<Groove>(seed % 4),
                                           .seconds = 9,
                                           .rate = song_rate});
        const auto recording = recording_of(song.samples);
        score.add(recording->kicks_s(), song.kicks_s);
        EXPECT_NEAR(std::remainder(std::log2(recording->bpm() / song.bpm), 1), 0, std::log2(1.005))
            << seed;
    }
    EXPECT_GE(score.f_measure(), 0.9);
    EXPECT_NEAR(score.total_lateness_s / static_cast<double>(score.matched), 0, 0.003);
    EXPECT_NEAR(house()->bpm(), 132, 0.1);
    EXPECT_NEAR(house()->first_beat_s(), song_first_beat_s, 0.012);
}

TEST(SoundAnalysis, FollowsAChangeOfTempo) {
    Song set = synthesise_song({.seed = 3, .bpm = 120, .seconds = 40, .rate = 4000});
    const Song next = synthesise_song({.seed = 3, .bpm = 141, .seconds = 40, .rate = 4000});
    set.samples.insert(set.samples.end(), next.samples.begin(), next.samples.end());
    const auto recording = recording_of(set.samples, {4000, 1});
    EXPECT_NEAR(recording->beats_at(25), 50, 0.06);
    const double later = recording->beats_at(40 + 47 * 60.0 / 141);
    EXPECT_NEAR(later, std::round(later), 0.06);
    EXPECT_NEAR(recording->beats_at(40 + 87 * 60.0 / 141) - later, 40, 0.1);
}

TEST(SoundAnalysis, PiecesChannelsAndVolumeChangeNothing) {
    std::vector<float> quiet_stereo;
    for (const float sample : house_song().samples)
        quiet_stereo.insert(quiet_stereo.end(), 2, sample / 32);
    RecordingAnalyser analyser({song_rate, 2});
    for (std::span<const float> rest = quiet_stereo; !rest.empty();) {
        const size_t count = std::min<size_t>(rest.size(), 2 * (1 + rest.size() % 997));
        ASSERT_FALSE(analyser.push(rest.first(count)));
        rest = rest.subspan(count);
    }
    const auto quiet = *analyser.finish();
    for (int feature = 0; feature < 6; ++feature) {
        const EnvelopeSpec spec{static_cast<SoundFeature>(feature), 0.01, 0.3};
        const double loud = house()->envelope(spec)->integral(12);
        EXPECT_GT(loud, 1) << feature;
        EXPECT_NEAR(quiet->envelope(spec)->integral(12), loud, 0.03 * loud) << feature;
    }
}

TEST(SoundAnalysis, EachBandHearsItsOwnTone) {
    const double tones_hz[] = {70, 900, 6000};
    for (int tone = 0; tone < 3; ++tone) {
        const auto recording = recording_of(sine_tone(tones_hz[tone], 3));
        for (int band = 0; band < 3; ++band) {
            EXPECT_NEAR(recording->envelope({static_cast<SoundFeature>(band + 1)})->at(1.5),
                        band == tone, 0.15)
                << tone << band;
        }
        EXPECT_EQ(recording->bpm(), 0);
        EXPECT_THAT(recording->kicks_s(), testing::IsEmpty());
    }
}

TEST(SoundAnalysis, SilenceAndNonsenseAreCalm) {
    for (const float sample : {0.0F, 1e-5F, 1e-40F, NAN, INFINITY}) {
        const auto recording = recording_of(std::vector<float>(song_rate, sample));
        EXPECT_TRUE(recording->is_silent()) << sample;
        EXPECT_EQ(recording->bpm(), 0);
        for (int feature = 0; feature < 6; ++feature)
            EXPECT_EQ(recording->envelope({static_cast<SoundFeature>(feature), 1, 1})->integral(5),
                      0);
    }
    EXPECT_EQ(RecordingAnalyser({song_rate, 1}).finish().error().message, "the sound is empty");
}

TEST(Follower, AHitPeaksOnTheFrameWhereItIsHeard) {
    for (const int fps : {24, 30, 60}) {
        Scene scene = hearing(house(), fmt::format("fps = {}\n{}", fps, surging_stars));
        const Curve<double>& speed = speed_in(scene).curve();
        for (const double kick_s : house()->kicks_s()) {
            const double frame = std::floor(kick_s * fps);
            EXPECT_GT(speed.at(frame / fps), 0.55) << kick_s;
            EXPECT_LT(speed.at((frame - 2) / fps), 0.11) << kick_s;
        }
        EXPECT_EQ(speed.at(0), 0.1);
        EXPECT_EQ(speed.at(6.5), 0.1);
    }
}

TEST(Follower, AttackAndReleaseTakeTheirTimes) {
    const auto envelope = house()->envelope({SoundFeature::kick, 0.2, 2});
    const std::vector<double>& kicks_s = house()->kicks_s();
    const auto after_rest = std::upper_bound(kicks_s.begin(), kicks_s.end(), 6);
    EXPECT_NEAR(envelope->at(after_rest[-1] + 1), 0.125, 0.01);
    EXPECT_EQ(envelope->at(after_rest[-1] + 2.01), 0);
    EXPECT_NEAR(envelope->at(*after_rest - 0.1), 0.5, 0.03);
    EXPECT_NEAR(envelope->at(*after_rest), 1, 0.01);
}

TEST(Follower, ASongsEndDoesNotRiseToItsFirstHit) {
    const auto envelope = make_envelope({SoundFeature::kick, 0.1, 0.5, 0.02}, 2, true,
                                        [](double from_s, double) { return from_s == 0 ? 1 : 0; });
    EXPECT_EQ(envelope->at(0), 1);
    for (const double end_s : {2.0, 4.0, 200.0}) {
        EXPECT_EQ(envelope->at(end_s - 0.005), 0);
        EXPECT_LT(envelope->at(end_s + 0.005), 0.2);
        EXPECT_NEAR(envelope->at(end_s + 0.07), envelope->at(0.07), 1e-3);
    }
}

TEST(Follower, ARateIsItsValuesIntegralAcrossRepeatsOfTheSound) {
    Scene scene =
        hearing(house(), "[[layer]]\nspeed = {audio = 'level', from = -1, to = 2, release = 20}");
    const Rate& speed = speed_in(scene);
    double sum = 0;
    for (int step = 0; step < 50'000; ++step) {
        sum += speed.curve().at((step + 0.5) / 1000) / 1000;
        if (step % 500 == 499) {
            ASSERT_NEAR(speed.integral(0, (step + 1) / 1000.0), sum, 1e-3) << step;
        }
    }
    EXPECT_NEAR(speed.curve().at(40), speed.curve().at(40 + 12'000), 1e-6);
}

TEST(Follower, StarsFlyOnPastTheLoopAndTheSoundsEnd) {
    const Scene scene = hearing(house(), surging_stars);
    EXPECT_EQ(timing_of(scene).loop_frames, 0);
    EXPECT_EQ(default_frames(scene), 12 * 60);
    Renderer used(scene);
    Frame frame;
    for (const double seam_s : {24.0, 2.0, 12.0}) {
        const Image before = picture(scene, seam_s - 1e-3);
        EXPECT_LT(5 * difference(before, picture(scene, seam_s + 1e-3)),
                  difference(before, picture(scene, seam_s + 1)))
            << seam_s;
        used.draw(seam_s - 1e-3, frame);
        EXPECT_TRUE(same_pixels(frame.image(), before));
    }
}

TEST(Follower, WithoutSoundItRestsOrKeepsToTheTempo) {
    Scene resting = scene_from(surging_stars);
    EXPECT_TRUE(same_pixels(picture(resting, 1),
                            picture(scene_from(surging_stars, "speed=0.1 colors=#4080ff"), 1)));
    Scene pulsing = scene_from(surging_stars, "bpm=auto beats=4");
    EXPECT_EQ(timing_of(pulsing).loop_frames, 120);
    EXPECT_EQ(speed_in(pulsing).curve().at(1.5), 1);
    EXPECT_EQ(speed_in(pulsing).curve().at(1.9), 0.1);
    EXPECT_TRUE(same_pixels(picture(pulsing, 0.7), picture(pulsing, 2.7)));
    Scene looped = scene_from(surging_stars, "bpm=150 loop=5 loop=3");
    EXPECT_EQ(speed_in(looped).curve().at(2.5), 1);
    EXPECT_EQ(speed_in(looped).curve().at(2.9), 0.1);
}

TEST(Follower, TheScenesOwnTempoDoesNotListen) {
    const std::string layer = "[[layer]]\nspeed = {audio = 'tempo', from = 0.1, to = 1}";
    Scene scene = hearing(house(), "bpm = 100\n" + layer);
    EXPECT_FALSE(scene.listens());
    EXPECT_EQ(speed_in(scene).curve().at(0.6), 1);
    scene = hearing(house(), "bpm = 'auto'\n" + layer);
    EXPECT_GT(speed_in(scene).curve().at(song_first_beat_s + 4 * 60.0 / 132), 0.8);
}

TEST(AutoTempo, WavesAndKeyframesInBeatsKeepToTheSong) {
    for (const std::string motion : {"{wave = 'triangle', from = 1, to = 0, period = '2 beats'}",
                                     "[{at = 0, value = 1}, {at = '1 beat', value = 0}]"}) {
        Scene scene = hearing(house(), "bpm = 'auto'\nbeats = 2\n[[layer]]\nspeed = " + motion);
        for (int beat = 0; beat < 25; ++beat) {
            EXPECT_NEAR(speed_in(scene).curve().at(song_first_beat_s + beat * 60.0 / 132),
                        beat % 2 == 0, 0.04)
                << motion << beat;
        }
    }
    // The count neither jumps nor drifts when the sound repeats.
    EXPECT_NEAR(house()->beats_at(12 - 1e-6), house()->beats_at(12 + 1e-6), 1e-4);
    EXPECT_NEAR(std::remainder(house()->beats_at(1200 + song_first_beat_s), 1), 0, 0.03);
}

TEST(Follower, IsWrittenBackAndCheckedLikeAWave) {
    const Scene scene = scene_from(surging_stars);
    const std::string written = R"({audio = "treble", from = 1, to = 2, release = "2 beats"})";
    EXPECT_THAT(with_override(scene, "star_size", written)->source,
                HasSubstr("star_size = " + written));
    const auto refusal = [&](const std::string& key, const std::string& value) {
        return describe(with_override(scene, key, value).error());
    };
    EXPECT_THAT(refusal("speed", "{audio='kik',from=0,to=1}"), HasSubstr("\"kick\""));
    EXPECT_THAT(refusal("speed", "{audio='kick',from=0,to=99}"), HasSubstr("not 99"));
    EXPECT_THAT(refusal("speed", "{audio='kick',from=0}"), HasSubstr("needs \"to\""));
    EXPECT_THAT(refusal("speed", "{audio='kick',from=0,to=1,attack=-1}"), HasSubstr("0 to 60 s"));
    EXPECT_THAT(refusal("rings", "{audio='kick',from=0,to=1}"), HasSubstr("is fixed"));
    EXPECT_THAT(refusal("bpm", "fast"), HasSubstr("or \"auto\""));
}

TEST(LiveSound, AnswersWithin50MsAndKeepsItsPast) {
    const auto live = std::make_shared<LiveSound>(SampleFormat{song_rate, 1});
    Scene scene = hearing(live, surging_stars);
    const Rate& speed = speed_in(scene);
    const std::span<const float> samples = house_song().samples;
    std::vector<double> peaks_s;
    std::vector<double> travel{0};
    for (size_t step = 1; step <= 1200; ++step) {
        const double now_s = static_cast<double>(step) / 100;
        live->push(samples.subspan((step - 1) * 160, 160));
        live->advance(now_s);
        if (speed.curve().at(now_s) > 0.99 && speed.curve().at(now_s - 0.01) <= 0.99)
            peaks_s.push_back(now_s - 0.025);
        travel.push_back(speed.integral(0, now_s));
        ASSERT_GT(travel[step], travel[step - 1]);
    }
    HitScore score;
    score.add(peaks_s, house_song().kicks_s, 0.025);
    EXPECT_GE(score.f_measure(), 0.9);
    EXPECT_EQ(speed.integral(0, 3), travel[300]);
    EXPECT_NEAR(live->present_bpm(), 132, 1);
    EXPECT_NEAR(std::remainder(live->beats_at(12) - (12 - song_first_beat_s) * 132 / 60, 1), 0,
                0.08);
    // A source that stops is calm.
    for (int step = 1; step <= 60; ++step) live->advance(12 + step / 60.0);
    EXPECT_EQ(speed.curve().at(13), 0.1);
}

TEST(SoundApi, ALentRecordingDrawsAsTheEngineDoes) {
    const auto said = [](starwheel_error* error) {
        std::string message = error != nullptr ? error->message : "";
        starwheel_error_free(error);
        return message;
    };
    starwheel_sound* sound = nullptr;
    EXPECT_THAT(said(starwheel_sound_new(0, 1, &sound)), HasSubstr("sample rate"));
    ASSERT_EQ(said(starwheel_sound_new(song_rate, 1, &sound)), "");
    starwheel_scene* scene = nullptr;
    ASSERT_EQ(
        said(starwheel_scene_parse(surging_stars, std::strlen(surging_stars), nullptr, &scene)),
        "");
    EXPECT_TRUE(starwheel_scene_follows_sound(scene));
    EXPECT_THAT(said(starwheel_scene_lend_sound(scene, sound)), HasSubstr("not finished"));
    const std::vector<float>& samples = house_song().samples;
    EXPECT_EQ(said(starwheel_sound_push(sound, samples.data(), samples.size())), "");
    EXPECT_EQ(said(starwheel_sound_finish(sound)), "");
    EXPECT_THAT(said(starwheel_sound_push(sound, samples.data(), 1)), HasSubstr("finished"));
    EXPECT_EQ(starwheel_sound_describe(sound)->seconds, 12);
    float heights[2];
    EXPECT_EQ(said(starwheel_sound_waveform(sound, 0, 0.5, heights, 2)), "");
    EXPECT_THAT(heights, testing::ElementsAre(0, testing::Gt(0.5)));
    EXPECT_EQ(said(starwheel_scene_lend_sound(scene, sound)), "");
    starwheel_sound_free(sound);
    EXPECT_EQ(said(starwheel_scene_set(scene, "seed", "1")), "");

    starwheel_renderer* renderer = nullptr;
    ASSERT_EQ(said(starwheel_renderer_new_unchecked(scene, nullptr, &renderer)), "");
    Image image{Size{160, 90}};
    const starwheel_buffer buffer{image.pixels.data(), 160, 90, 0, STARWHEEL_RGBA};
    EXPECT_EQ(said(starwheel_draw(renderer, 9, &buffer)), "");
    EXPECT_TRUE(same_pixels(image, picture(hearing(house(), surging_stars), 9)));
    starwheel_renderer_free(renderer);
    starwheel_scene_free(scene);
}

TEST(Presets, FeelATempoOnlyWhenGivenOne) {
    for (const char* name : {"warp", "tunnel", "vortex", "spiral", "rings", "rays", "wormhole"}) {
        const Scene plain = preset_scene(name);
        EXPECT_FALSE(plain.follows_sound) << name;
        const Scene scene = preset_scene(name, "size=160x90 bpm=120");
        EXPECT_GT(scene.moving.size(), plain.moving.size()) << name;
        const auto step = [&](double time_s) {
            return difference(picture(scene, time_s), picture(scene, time_s + 0.05));
        };
        EXPECT_GT(step(1.96), 1.1 * step(1.9)) << name;
    }
}

class MusicShell : public ShellTest {};

TEST_F(MusicShell, ASoundsPathStartsFromTheFlagsFolderOrTheScenes) {
    write("my:song.wav", wav_of(synthesise_song({.seed = 3, .seconds = 2, .rate = song_rate})));
    output_of("mkdir in");
    write("in/a.toml", surging_stars);
    write("in/b.toml", std::string("audio = '../my:song.wav'\n") + surging_stars);
    const std::string frame = " --time 1 --format rgba -o - | cksum";
    const std::string heard = output_of("starwheel render in/a.toml --audio my:song.wav" + frame);
    EXPECT_EQ(output_of("starwheel render in/b.toml" + frame), heard);
    EXPECT_NE(output_of("starwheel render in/a.toml" + frame), heard);
}

TEST_F(MusicShell, BadFilesAreNamedWithTheirFault) {
    write("a.toml", surging_stars);
    write("empty.mp3", "");
    write("text.mp3", "This is no song.\n");
    write("none.wav", wav_of({song_rate, 0, {}, {}}));
    write("silent.wav", wav_of({song_rate, 0, std::vector<float>(song_rate), {}}));
    output_of("starwheel render a.toml -o picture.png");
    for (const auto& [file, fault] : {std::pair{"missing.mp3", "No such file"},
                                      {".", "not a file"},
                                      {"empty.mp3", "empty"},
                                      {"none.wav", "empty"},
                                      {"text.mp3", "not a sound file"},
                                      {"picture.png", "no sound track"}}) {
        const Outcome outcome =
            run(std::string("starwheel render a.toml -o out.png --audio ") + file);
        EXPECT_EQ(outcome.status, 2) << file;
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(file), HasSubstr(fault)));
    }
    EXPECT_FALSE(files().contains("out.png"));
    EXPECT_THAT(run("starwheel render a.toml -o out.png --audio silent.wav").err,
                HasSubstr("silent"));
}

TEST_F(MusicShell, DrumAndBassPassesTheFlashCheck) {
    write("song.wav", wav_of(synthesise_song({.seed = 5,
                                              .groove = Groove::drum_and_bass,
                                              .bpm = 174,
                                              .seconds = 4,
                                              .rate = song_rate})));
    for (const std::string name : {"visualizer", "pulse"})
        output_of("starwheel check --size 320x180 --fps 30 --audio song.wav " + name);
}

}  // namespace
}  // namespace starwheel::test
