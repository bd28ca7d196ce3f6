#include "audio/beats.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "audio/spectrum.h"
#include "audio/tempo.h"

namespace starwheel {
namespace {

// The tempo is judged in sections that overlap by half.
constexpr size_t section_step = TempoScorer::most_hops / 2;

// The tempo of each section, by Viterbi's algorithm: it may creep, or jump at a price, as from one
// song of a set to the next. Empty if too few sections have a beat.
std::vector<uint16_t> section_tempos(const Onsets& onsets) {
    const std::span<const float> accents = onsets.accents;
    constexpr float creep_price = 0.01F;
    constexpr float jump_price = 0.6F;
    TempoScorer scorer;
    std::vector<std::array<uint16_t, tempo_count>> came_from;
    TempoScores totals{};
    size_t with_beat = 0;
    for (size_t start = 0; start == 0 || start + section_step < accents.size();
         start += section_step) {
        const size_t count = std::min(TempoScorer::most_hops, accents.size() - start);
        TempoScores scores = scorer.score(accents.subspan(start, count));
        with_beat += *std::max_element(scores.begin(), scores.end()) > least_tempo_score ? 1 : 0;
        scorer.weigh_backbeat(onsets.kicks.subspan(start, count),
                              onsets.snares.subspan(start, count), scores);
        const TempoScores before = totals;
        const auto leader =
            static_cast<size_t>(std::max_element(before.begin(), before.end()) - before.begin());
        auto& from = came_from.emplace_back();
        for (size_t tempo = 0; tempo < tempo_count; ++tempo) {
            float best = before[leader] - jump_price;
            from[tempo] = static_cast<uint16_t>(leader);
            for (size_t near = tempo - std::min<size_t>(tempo, 8);
                 near < std::min(tempo + 9, tempo_count); ++near) {
                const auto steps = static_cast<float>(near > tempo ? near - tempo : tempo - near);
                if (before[near] - creep_price * steps <= best) continue;
                best = before[near] - creep_price * steps;
                from[tempo] = static_cast<uint16_t>(near);
            }
            totals[tempo] = best + scores[tempo];
        }
    }
    if (with_beat * 5 < came_from.size()) return {};
    std::vector<uint16_t> tempos(came_from.size());
    auto tempo =
        static_cast<uint16_t>(std::max_element(totals.begin(), totals.end()) - totals.begin());
    for (size_t i = tempos.size(); i-- > 0; tempo = came_from[i][tempo]) tempos[i] = tempo;
    return tempos;
}

// Beats that meet the accents and stay near each section's tempo, in hops. This is the dynamic
// programming of Ellis, "Beat tracking by dynamic programming" (2007).
std::vector<double> track_beats(std::span<const float> accents, std::span<const uint16_t> tempos) {
    const double squares = std::inner_product(accents.begin(), accents.end(), accents.begin(), 0.0);
    const double stiffness = 400 * std::sqrt(squares / static_cast<double>(accents.size()));
    std::array<double, 128> totals{};  // Of the last hops, by their number modulo its size.
    std::vector<uint8_t> gaps(accents.size());
    double period = 0;
    for (size_t hop = 0; hop < accents.size(); ++hop) {
        if (hop % (section_step / 2) == 0) {
            const size_t section =
                (std::max(hop, section_step / 2) - section_step / 2) / section_step;
            period = beat_period(tempos[std::min(section, tempos.size() - 1)]);
        }
        double best = -HUGE_VAL;
        for (auto gap = static_cast<size_t>(0.85 * period);
             static_cast<double>(gap) < 1.18 * period; ++gap) {
            const double stretch = static_cast<double>(gap) / period - 1;
            const double total = (gap <= hop ? totals[(hop - gap) % totals.size()] : 0) -
                                 stiffness * stretch * stretch;
            if (total <= best) continue;
            best = total;
            gaps[hop] = static_cast<uint8_t>(gap);
        }
        totals[hop % totals.size()] = best + accents[hop];
    }
    size_t hop = accents.size() - 1;
    for (size_t back = 1; static_cast<double>(back) <= period && back <= accents.size(); ++back) {
        const size_t other = accents.size() - back;
        if (totals[other % totals.size()] > totals[hop % totals.size()]) hop = other;
    }
    std::vector<double> beats{static_cast<double>(hop)};
    while (gaps[hop] <= hop) beats.push_back(static_cast<double>(hop -= gaps[hop]));
    std::reverse(beats.begin(), beats.end());
    return beats;
}

// The median over stretches of 16 beats, each of which is measured more finely than one hop.
double usual_period(std::span<const double> beats) {
    const size_t span = std::min<size_t>(16, beats.size() - 1);
    std::vector<double> periods;
    for (size_t i = span; i < beats.size(); ++i)
        periods.push_back((beats[i] - beats[i - span]) / static_cast<double>(span));
    const auto middle = periods.begin() + static_cast<ptrdiff_t>(periods.size() / 2);
    std::nth_element(periods.begin(), middle, periods.end());
    return *middle;
}

struct BeatGrid {
    double period;
    BeatPhase phase;
};

// The perfectly steady beat, within 0.5% of a period, that best meets the accents.
BeatGrid fit_grid(std::span<const float> accents, double period) {
    BeatGrid best{period, {0, 0}};
    const auto search = [&](double middle, double step, int steps) {
        for (int i = -steps; i <= steps; ++i) {
            const BeatPhase phase = find_beat_phase(accents, middle + i * step);
            if (phase.accent > best.phase.accent) best = {middle + i * step, phase};
        }
    };
    // A coarse step moves the last beat by two hops.
    const double coarse = 2 * period / static_cast<double>(accents.size());
    search(period, coarse, static_cast<int>(0.005 * period / coarse) + 1);
    search(best.period, coarse / 4, 3);
    return best;
}

// Syncopated music can be as strong between its beats as on them. It usually starts on one, though.
BeatPhase prefer_start(std::span<const float> accents, const BeatGrid& grid) {
    const auto start = std::find_if(accents.begin(), accents.end(),
                                    [&](float accent) { return accent > grid.phase.accent / 2; });
    const double between = std::fmod(grid.phase.first_hop + grid.period / 2, grid.period);
    const double distance =
        std::remainder(static_cast<double>(start - accents.begin()) - between, grid.period);
    const double accent = mean_accent(accents, grid.period, between);
    return std::abs(distance) < 2.5 && accent > 0.6 * grid.phase.accent ? BeatPhase{between, accent}
                                                                        : grid.phase;
}

}  // namespace

Beats find_beats(const Onsets& onsets) {
    const std::span<const float> accents = onsets.accents;
    std::vector<uint16_t> tempos = section_tempos(onsets);
    if (tempos.empty()) return {};
    std::vector<double> hops = track_beats(accents, tempos);
    if (hops.size() < 3) return {};
    double period = usual_period(hops);

    // Most songs keep to a click. A grid then holds through passages with nothing to follow. The
    // search grows with the square of the length, and a long recording is seldom one song.
    constexpr size_t longest_song = size_t{12} * 60 * hops_per_second;
    if (accents.size() <= longest_song) {
        double tracked = 0;
        for (const double hop : hops) tracked += value_at_hop(accents, hop);
        std::sort(tempos.begin(), tempos.end());
        BeatGrid grid = fit_grid(accents, beat_period(tempos[tempos.size() / 2]));
        if (grid.phase.accent > 0.65 * tracked / static_cast<double>(hops.size())) {
            period = grid.period;
            grid.phase = prefer_start(accents, grid);
            hops.resize(static_cast<size_t>(
                std::ceil((static_cast<double>(accents.size()) - grid.phase.first_hop) / period)));
            for (size_t i = 0; i < hops.size(); ++i)
                hops[i] = grid.phase.first_hop + static_cast<double>(i) * period;
        }
    }
    for (double& hop : hops) hop /= hops_per_second;
    return {60 * hops_per_second / period, std::move(hops)};
}

}  // namespace starwheel
