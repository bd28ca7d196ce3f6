#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Songs whose hits are known, for the tests, the benchmark and the kick detector's training.
namespace starwheel::test {

enum class Groove { four_on_the_floor, drum_and_bass, hip_hop, breakbeat };
inline constexpr const char* groove_names[] = {"four on the floor", "drum and bass", "hip hop",
                                               "breakbeat"};

struct SongRecipe {
    uint32_t seed = 1;  // Picks the instruments, their levels and the patterns.
    Groove groove = Groove::four_on_the_floor;
    double bpm = 0;  // 0 picks one that suits the groove.
    double seconds = 20;
    double first_beat_s = 0;
    // The drums rest between these times, and the bass too in most songs.
    double breakdown_from_s = 0;
    double breakdown_to_s = 0;
    int rate = 48000;
};

struct Song {
    int rate;
    double bpm;
    std::vector<float> samples;  // One channel, peaking at 0.9.
    std::vector<double> kicks_s;
};

// Drums under a bass line, pads, a melody and noise.
Song synthesise_song(const SongRecipe& recipe);

// The bytes of a WAV file of 16 bits.
std::string wav_of(const Song& song);

// How well found times match true ones, each of which may be matched once.
struct HitScore {
    size_t matched = 0;
    size_t found = 0;
    size_t expected = 0;
    double total_lateness_s = 0;  // Of those matched.

    void add(const std::vector<double>& found_s, const std::vector<double>& expected_s,
             double tolerance_s = 0.035);
    [[nodiscard]] double f_measure() const {
        return 2 * static_cast<double>(matched) / static_cast<double>(found + expected);
    }
};

}  // namespace starwheel::test
