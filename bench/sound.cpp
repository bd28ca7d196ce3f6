#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "audio/recording.h"
#include "commands.h"
#include "measure.h"
#include "tracker_module.h"

namespace starwheel::bench {
namespace {

using test::HitScore;
using test::Song;

std::shared_ptr<const Recording> analysed(const Song& song) {
    RecordingAnalyser analyser({song.rate, 1});
    analyser.push(song.samples);
    return *analyser.finish();
}

// When each kick is reported, not when it is thought to have begun.
std::vector<double> live_kicks(const Song& song) {
    std::vector<double> times_s;
    KickDetector detector(KickDetector::Mode::live);
    double hops = 0;
    SpectrumAnalyser({song.rate, 1}).push(song.samples, [&](const Spectrum& spectrum) {
        ++hops;
        if (detector.push(spectrum)) times_s.push_back(hops / hops_per_second);
    });
    return times_s;
}

std::vector<double> numbers_from(const std::string& command) {
    shell(command + " > numbers.txt")();
    std::ifstream file("numbers.txt");
    return {std::istream_iterator<double>(file), {}};
}

// The median over stretches of 8 beats.
double bpm_of(const std::vector<double>& beats_s) {
    std::vector<double> tempos;
    for (size_t i = 8; i < beats_s.size(); ++i)
        tempos.push_back(480 / (beats_s[i] - beats_s[i - 8]));
    std::ranges::sort(tempos);
    return tempos.empty() ? 0 : tempos[tempos.size() / 2];
}

struct TempoScore {
    int exact = 0;
    int by_octave = 0;  // Also half or double.

    void add(double found, double expected) {
        const auto is_near = [&](double factor) {
            return std::abs(found / expected / factor - 1) <= 0.005;
        };
        exact += is_near(1) ? 1 : 0;
        by_octave += is_near(1) || is_near(2) || is_near(0.5) ? 1 : 0;
    }
};

class Accuracy {
public:
    void add(const Song& song) {
        std::ofstream("song.wav", std::ios::binary) << test::wav_of(song);
        const auto recording = analysed(song);
        if (song.bpm > 0) {
            ++with_tempo_;
            tempo_.add(recording->bpm(), song.bpm);
            aubio_tempo_.add(bpm_of(numbers_from("aubiotrack -i song.wav")), song.bpm);
        }
        if (song.kicks_s.size() < 16) return;
        ++with_kicks_;
        kicks_.add(recording->kicks_s(), song.kicks_s);
        std::vector<double> due_s = song.kicks_s;
        for (double& time_s : due_s) time_s += live_reach_s;
        live_.add(live_kicks(song), due_s, live_reach_s);
        // aubio finds every onset, so it is also given the low end alone, and the better result.
        aubio_[0].add(numbers_from("aubioonset -i song.wav"), song.kicks_s);
        shell("ffmpeg -v error -y -i song.wav -af lowpass=120,lowpass=120 low.wav")();
        aubio_[1].add(numbers_from("aubioonset -i low.wav"), song.kicks_s);
        aubio_[2].add(numbers_from("aubioonset -O energy -H 512 -B 2048 -i low.wav"), song.kicks_s);
    }

    void print(std::string_view name) const {
        fmt::print(
            "| {} | {} | {:.3f} | {:.3f}, after {:.0f} ms | {:.3f} | {} | {} ({}) | {} ({}) |\n",
            name, with_kicks_, kicks_.f_measure(), live_.f_measure(),
            1000 * (live_reach_s + live_.total_lateness_s / static_cast<double>(live_.matched)),
            std::max({aubio_[0].f_measure(), aubio_[1].f_measure(), aubio_[2].f_measure()}),
            with_tempo_, tempo_.exact, tempo_.by_octave, aubio_tempo_.exact,
            aubio_tempo_.by_octave);
    }

private:
    // A live kick counts if it is reported from 0 to twice this after it began.
    static constexpr double live_reach_s = 0.025;

    int with_kicks_ = 0;
    int with_tempo_ = 0;
    HitScore kicks_;
    HitScore live_;
    HitScore aubio_[3];
    TempoScore tempo_;
    TempoScore aubio_tempo_;
};

// From the packages that scripts/bench installs.
std::vector<std::filesystem::path> tracker_modules() {
    std::vector<std::filesystem::path> paths;
    for (const std::string game : {"biniax2", "njam", "pekka-kana-2", "pingus", "tecnoballz"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator("/usr/share/games/" + game)) {
            const std::string type = entry.path().extension();
            if (type == ".mod" || type == ".s3m" || type == ".xm" || type == ".it")
                paths.push_back(entry.path());
        }
    }
    return paths;
}

// As aubio does, this reads the file in pieces and converts its samples.
void analyse_wav() {
    std::ifstream file("song.wav", std::ios::binary);
    file.ignore(44);
    RecordingAnalyser analyser({44100, 1});
    std::vector<int16_t> stored(16384);
    std::vector<float> samples(stored.size());
    while (file.read(reinterpret_cast<char*>(stored.data()), 2 * std::ssize(stored)).gcount() > 0) {
        for (size_t i = 0; i < stored.size(); ++i)
            samples[i] = static_cast<float>(stored[i]) / 32768;
        analyser.push(std::span(samples).first(static_cast<size_t>(file.gcount() / 2)));
    }
    if (!analyser.finish()) throw std::runtime_error("the song was refused");
}

}  // namespace

void compare_sound_accuracy() {
    const ScratchFolder folder;
    fmt::print(
        "| Songs | With known kicks | F-measure | Live | aubio | With known tempo | Within 0.5% "
        "(or half or double) | aubio |\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (uint32_t groove = 0; groove < std::size(test::groove_names); ++groove) {
        Accuracy accuracy;
        for (uint32_t i = 0; i < 10; ++i) {
            accuracy.add(test::synthesise_song({.seed = 100 * groove + i,
                                                .groove = static_cast<test::Groove>(groove),
                                                .seconds = 30,
                                                .first_beat_s = 0.11 * i,
                                                .breakdown_from_s = 14,
                                                .breakdown_to_s = 19,
                                                .rate = 44100}));
        }
        accuracy.print(fmt::format("Synthesised {}", test::groove_names[groove]));
    }
    Accuracy accuracy;
    for (const auto& path : tracker_modules()) {
        if (const auto song = play_module(path)) accuracy.add(*song);
    }
    accuracy.print("Tracker modules");
}

void compare_sound_speed() {
    const ScratchFolder folder;
    std::ofstream("song.wav", std::ios::binary)
        << test::wav_of(test::synthesise_song({.seconds = 300, .rate = 44100}));
    const auto seconds = time_jobs({analyse_wav, shell("aubioonset -i song.wav > /dev/null")}, 5);
    fmt::print(
        "| Job | Starwheel | aubioonset | Ratio | Verdict |\n|---|--:|--:|--:|---|\n"
        "| Analysing five minutes | {:.2f} s | {:.2f} s | {:.1f}x | {} |\n",
        seconds[0], seconds[1], seconds[1] / seconds[0], verdict(seconds[1] >= 2 * seconds[0]));
    shell("ffmpeg -v error -stream_loop 35 -i song.wav -ar 8000 set.wav")();
    const auto megabytes = [](std::string_view flags) {
        return numbers_from(
                   fmt::format("env time -f %M -o /dev/stdout ./starwheel render visualizer "
                               "-q --time 9000 -o still.png {}",
                               flags))
                   .at(0) *
               1024 / 1e6;
    };
    fmt::print(
        "\nA frame of visualizer takes {:.0f} MB with three hours of sound, and {:.0f} MB with "
        "none.\n",
        megabytes("--audio set.wav"), megabytes(""));
}

}  // namespace starwheel::bench
