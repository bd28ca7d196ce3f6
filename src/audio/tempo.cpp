#include "audio/tempo.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "audio/spectrum.h"

namespace starwheel {
namespace {

// Music fits half and twice its tempo too. Listeners choose the one nearest to about 130.
double tempo_preference(double period) {
    const double octaves = std::log2(60 * hops_per_second / period / 130);
    return std::exp(-0.5 * octaves * octaves / (0.9 * 0.9));
}

// Slow swells are taken out, and peaks are widened to allow for loose timing.
std::vector<float> without_swells(std::span<const float> accents) {
    constexpr size_t reach = 20;
    std::vector<double> sums(accents.size() + 1);
    for (size_t i = 0; i < accents.size(); ++i) sums[i + 1] = sums[i] + accents[i];
    const auto mean_around = [&](size_t i, size_t half) {
        const size_t first = i - std::min(i, half);
        const size_t end = std::min(i + half + 1, accents.size());
        return (sums[end] - sums[first]) / static_cast<double>(end - first);
    };
    std::vector<float> detail(accents.size());
    for (size_t i = 0; i < accents.size(); ++i)
        detail[i] = static_cast<float>(mean_around(i, 1) - mean_around(i, reach));
    return detail;
}

}  // namespace

double beat_period(size_t tempo) {
    return hops_per_second / std::pow(1.0025, static_cast<double>(tempo));
}

double value_at_hop(std::span<const float> values, double hop) {
    if (hop < 0 || hop + 1 >= static_cast<double>(values.size())) return 0;
    const auto whole = static_cast<size_t>(hop);
    return values[whole] + (hop - static_cast<double>(whole)) * (values[whole + 1] - values[whole]);
}

void add_kick_accent(std::span<float> accents, double hop, float weight) {
    const auto whole = static_cast<size_t>(std::max(hop, 0.0));
    if (whole + 1 >= accents.size()) return;
    const auto share = static_cast<float>(std::max(hop, 0.0) - static_cast<double>(whole));
    accents[whole] += weight * (1 - share);
    accents[whole + 1] += weight * share;
}

TempoScores TempoScorer::score(std::span<const float> accents) {
    TempoScores scores{};
    if (accents.empty()) return scores;
    const std::span<const float> products = fft_.autocorrelation(without_swells(accents));
    const auto length = static_cast<double>(accents.size());
    // The constant keeps the ripple of a steady tone from counting as a rhythm.
    const double energy = products[0] + 0.3 * length;
    const auto likeness = [&](double lag) {
        return value_at_hop(products, lag) / (energy * (1 - lag / length));
    };
    for (size_t tempo = 0; tempo < tempo_count; ++tempo) {
        const double period = beat_period(tempo);
        // A beat repeats, most of all after whole bars, and is usually divided in two.
        double sum = 0;
        double weights = 0;
        for (const double beats : {0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0}) {
            if (beats * period > 0.6 * length) break;
            const double weight = beats <= 2 || beats == 4 ? 1 : 0.5;
            sum += weight * likeness(beats * period);
            weights += weight;
        }
        scores[tempo] = static_cast<float>(sum / std::max(weights, 3.0) * tempo_preference(period));
    }
    return scores;
}

void TempoScorer::weigh_backbeat(std::span<const uint8_t> kicks, std::span<const uint8_t> snares,
                                 TempoScores& scores) {
    const auto likeness_of = [&](std::span<const uint8_t> hits, float floor) {
        const auto products =
            fft_.autocorrelation(without_swells(std::vector<float>(hits.begin(), hits.end())));
        std::vector<float> likeness(products.begin(), products.end());
        for (float& value : likeness) value /= products[0] + floor;
        return likeness;
    };
    if (std::count(kicks.begin(), kicks.end(), 0) + 4 > std::ssize(kicks)) return;
    const std::vector<float> kick = likeness_of(kicks, 1e-3F);
    // Faint rises are no snare, however regular.
    const std::vector<float> snare = likeness_of(snares, 3 * static_cast<float>(snares.size()));
    for (size_t tempo = 0; tempo < tempo_count; ++tempo) {
        const double period = beat_period(tempo);
        const double bpm = 60 * hops_per_second / period;
        const double on_backbeat = value_at_hop(snare, 2 * period);
        const double on_each_beat = value_at_hop(kick, period);
        // A kick on every second beat, and none between, may be four on the floor at half the
        // tempo.
        const bool is_half = value_at_hop(kick, 2 * period) - on_each_beat > 0.6;
        double weight = is_half && on_backbeat < 0.15 ? 0.6 : 1;
        if (bpm > 155 && on_each_beat > 0.6) {
            weight = 1.3;
        } else if (bpm > 155) {
            const double backbeat = on_backbeat / std::max(value_at_hop(snare, 4 * period), 0.15);
            const double share =
                is_half || bpm > 185 ? 0 : std::clamp((backbeat - 0.5) / 0.3, 0.0, 1.0);
            weight *= std::lerp(0.8, 1.7, share);
        }
        scores[tempo] *= static_cast<float>(weight);
    }
}

double mean_accent(std::span<const float> accents, double period, double first_hop) {
    const double beats = static_cast<double>(accents.size()) / period;
    double sum = 0;
    for (int beat = 0; beat < beats; ++beat)
        sum += value_at_hop(accents, first_hop + beat * period);
    return sum / beats;
}

BeatPhase find_beat_phase(std::span<const float> accents, double period) {
    BeatPhase best{0, 0};
    for (int half_hops = 0; half_hops < 2 * period; ++half_hops) {
        const double accent = mean_accent(accents, period, half_hops / 2.0);
        if (accent > best.accent) best = {half_hops / 2.0, accent};
    }
    return best;
}

}  // namespace starwheel
