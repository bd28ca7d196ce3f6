// Ranks the scenes of wide_cases.h by their time.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "base/text.h"
#include "commands.h"
#include "measure.h"
#include "rivals/rivals.h"
#include "synth_song.h"
#include "wide_cases.h"

namespace starwheel::bench {
namespace {

constexpr int song_s = 1800;

bool listens(const WideCase& test) {
    return test.layer.find("audio") != std::string_view::npos;
}

void make_files() {
    shell("'" STARWHEEL_PROGRAM
          "' render fizz -q --alpha --size 512x512 --time 1 -o '" BENCH_PICTURES "/wide.png'")();
    test::Song song = test::synthesise_song({.seconds = 20, .rate = 16000});
    const std::vector<float> verse = song.samples;
    while (std::ssize(song.samples) < int64_t{song_s} * song.rate)
        song.samples.insert(song.samples.end(), verse.begin(), verse.end());
    std::ofstream(BENCH_PICTURES "/wide.wav", std::ios::binary) << test::wav_of(song);
}

// Writes the scene to the build folder, where it stays for `starwheel bench` and a profiler.
std::string save(const WideCase& test) {
    std::string words;
    while (words.size() < 1900) words += "Greetings to all who still count cycles. ";
    const std::string keys =
        replace_all(replace_all(test.layer, "LONG", words), "SPRITE", "wide.png");
    std::string path = fmt::format("{}/wide-{:03}.toml", BENCH_PICTURES, &test - wide_cases);
    std::ofstream file(path);
    if (listens(test)) file << "audio = 'wide.wav'\n";
    file << fmt::format("size = '{}'\nallow_flashing = true\nlayer = [\n", test.size);
    for (int i = 0; i < test.copies; ++i) file << '{' << keys << "},\n";
    file << test.last_layer << "\n]\n";
    return path;
}

// Processor time, which other programs hardly disturb, so a few frames are enough.
double median_ms(const Draw& draw, int least, double enough_ms) {
    std::vector<double> times;
    for (double spent = 0; std::ssize(times) < least || spent < enough_ms; spent += times.back()) {
        const std::clock_t start = std::clock();
        draw(static_cast<int>(times.size()) + 1);
        times.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

// A unit is for 1080p. A small frame has as many stars as a large one, so it counts as a tenth.
double frames_in(Size size) {
    return std::max(static_cast<double>(size.area()) / (1920 * 1080), 0.1);
}

}  // namespace

void time_wide() {
    make_files();
    rivals::Target target{1920, 1080, 20'000};
    const double unit_ms = median_ms(rivals::plainShapes(target, true), 3, 300);
    std::vector<std::pair<double, std::string>> rows;
    for (const WideCase& test : wide_cases) {
        std::optional<Player> player;
        const int first = listens(test) ? 60 * (song_s - 10) : 0;
        const double first_ms =
            median_ms([&](int) { player.emplace(save(test), Overrides{})(first); }, 1, 0);
        const double ms = median_ms([&](int frame) { (*player)(first + frame); }, 3, 40);
        const double units = ms / unit_ms / frames_in(player->renderer.timing().size);
        const std::string judged =
            test.limit > 0 ? fmt::format("{:.1f} | {}", test.limit, verdict(units <= test.limit))
                           : "|";
        rows.emplace_back(
            units,
            fmt::format("| {:03} | {} | {} | {:.1f} | {:.2f} | {:.2f} | {} |\n", &test - wide_cases,
                        test.name, test.size, first_ms, ms, units, judged));
    }
    std::ranges::sort(rows, std::greater{});
    fmt::print(
        "| No. | Scene | Size | Loading and first frame, ms | A frame, ms | Units of {:.2f} ms, "
        "for the area of 1080p | Limit | Verdict |\n|---|---|---|--:|--:|--:|--:|---|\n",
        unit_ms);
    for (const auto& row : rows) fmt::print("{}", row.second);
}

}  // namespace starwheel::bench
