// Trains the kick detector on synthesised songs:
//   build/release/bin/train-kicks > src/audio/kick_weights.cpp

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "audio/kick_network.h"
#include "audio/levels.h"
#include "synth_song.h"

namespace {

using namespace starwheel;

// The benchmark and the tests use seeds below this.
constexpr uint32_t first_training_seed = 1'000'000;
constexpr uint32_t training_songs = 8000;
constexpr int epochs = 24;

struct AnalysedSong {
    std::vector<KickFeatures> hops;  // After `kick_history` of silence.
    std::vector<double> kicks_s;
};

AnalysedSong analyse_song(uint32_t index) {
    test::SongRecipe recipe{.seed = first_training_seed + index,
                            .groove = static_cast<test::Groove>(index % 4),
                            .seconds = 4,
                            .first_beat_s = 0.001 * (index % 97),
                            .rate = 16000};
    // Some songs have no drums at first, or none at all, so that their bass is the loudest thing.
    if (index % 5 == 0) recipe.breakdown_to_s = index % 15 == 0 ? 4 : 2;
    if (index % 5 == 1) {
        recipe.breakdown_from_s = 2.5;
        recipe.breakdown_to_s = 4;
    }
    const test::Song song = test::synthesise_song(recipe);
    KickFeatureFinder finder(recording_silence);
    AnalysedSong analysed{std::vector<KickFeatures>(kick_history, finder.push({})), song.kicks_s};
    SpectrumAnalyser({song.rate, 1}).push(song.samples, [&](const Spectrum& spectrum) {
        analysed.hops.push_back(finder.push(spectrum));
    });
    return analysed;
}

struct Example {
    const KickFeatures* newest;
    bool is_kick;
};

// A hop is a kick if one began within `reach` hops of `lag` hops before its end. The hops just
// outside that could be called either, and are left out.
std::vector<Example> examples_of(const std::vector<AnalysedSong>& songs, double lag, double reach) {
    std::vector<Example> examples;
    for (const AnalysedSong& song : songs) {
        for (size_t i = kick_history; i < song.hops.size(); ++i) {
            const double hop = static_cast<double>(i + 1 - kick_history) - lag;
            double distance = HUGE_VAL;
            for (const double time_s : song.kicks_s)
                distance = std::min(distance, std::abs(time_s * hops_per_second - hop));
            if (distance <= reach || distance > reach + 1)
                examples.push_back({&song.hops[i], distance <= reach});
        }
    }
    return examples;
}

// Minimises cross-entropy with Adam.
class Trainer {
public:
    explicit Trainer(std::span<const size_t> lags) : network_{lags, {}} {
        network_.weights.resize(network_.output_start() + KickNetwork::second_size + 1);
        for (size_t i = 0; i < network_.weights.size(); ++i)
            network_.weights[i] = (i < network_.second_start() ? 0.12F : 0.4F) * any();
        gradient_ = mean_ = variance_ = std::vector<float>(network_.weights.size());
    }

    const std::vector<float>& train(std::vector<Example> examples) {
        size_t batch = 0;
        for (int epoch = 0; epoch < epochs; ++epoch) {
            for (size_t i = examples.size(); i > 1; --i)
                std::swap(examples[i - 1], examples[random_() % i]);
            const float rate = 0.003F * (1 - static_cast<float>(epoch) / epochs);
            size_t wrong = 0;
            for (const Example& example : examples) {
                // Kicks are rare, so two in three of the other hops are passed over.
                if (!example.is_kick && random_() % 3 != 0) continue;
                wrong += std::abs(learn(example)) > 0.5F ? 1 : 0;
                if (++batch % 256 == 0) step(rate);
            }
            fmt::print(stderr, "epoch {}: {} wrong\n", epoch + 1, wrong);
        }
        return network_.weights;
    }

private:
    // From -1 to 1.
    float any() { return static_cast<float>(random_() >> 8) / (1 << 23) - 1; }

    // Other volumes and tone controls, so that the network does not learn the synthesiser's.
    void vary_inputs() {
        std::array<float, KickFeatures::count> shifts;
        const float volume = 0.15F * any() - 0.05F;
        for (float& shift : shifts) shift = volume + 0.1F * any();
        for (size_t first = 0; first + 1 < pass_.inputs.size(); first += shifts.size()) {
            for (size_t i = 0; i < shifts.size(); ++i) {
                float& input = pass_.inputs[first + i];
                input = input > -1 ? std::max(input + shifts[i], -1.0F) : input;
            }
        }
    }

    // Adds a layer's part of the gradient, given the errors of its sums.
    template <size_t size>
    void add_gradient(size_t start, std::span<const float> inputs, std::array<float, size> errors) {
        float* sums = &gradient_[start];
        for (const float input : inputs) {
            for (size_t i = 0; i < size; ++i) sums[i] += input * errors[i];
            sums += size;
        }
    }

    // The errors of the layer before.
    template <size_t before, size_t size>
    [[nodiscard]] std::array<float, before> pass_back(size_t start, std::span<const float> inputs,
                                                      const std::array<float, size>& errors) const {
        std::array<float, before> earlier{};
        for (size_t from = 0; from < before; ++from) {
            for (size_t i = 0; inputs[from] > 0 && i < size; ++i)
                earlier[from] += network_.weights[start + from * size + i] * errors[i];
        }
        return earlier;
    }

    float learn(const Example& example) {
        network_.gather({example.newest + 1 - kick_history, kick_history}, pass_);
        vary_inputs();
        network_.run(pass_);
        const std::array error{pass_.probability - (example.is_kick ? 1.0F : 0.0F)};
        if (std::abs(error[0]) < 1e-3F) return 0;
        const auto second =
            pass_back<KickNetwork::second_size>(network_.output_start(), pass_.second, error);
        add_gradient(network_.output_start(), pass_.second, error);
        add_gradient(network_.second_start(), pass_.first, second);
        add_gradient(
            0, pass_.inputs,
            pass_back<KickNetwork::first_size>(network_.second_start(), pass_.first, second));
        return error[0];
    }

    void step(float rate) {
        constexpr float most = 127 * KickNetwork::weight_step;
        for (size_t i = 0; i < gradient_.size(); ++i) {
            mean_[i] += 0.1F * (gradient_[i] + 1e-12F - mean_[i]);
            variance_[i] += 0.01F * (gradient_[i] * gradient_[i] + 1e-8F - variance_[i]);
            float& weight = network_.weights[i];
            weight -= rate * (mean_[i] / std::sqrt(variance_[i]) + 0.02F * weight + 1e-12F);
            weight = std::clamp(weight, -most, most);
            gradient_[i] = 0;
        }
    }

    KickNetwork network_;
    KickNetwork::Pass pass_ = {};
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): training is repeatable.
    std::vector<float> gradient_;
    std::vector<float> mean_;
    std::vector<float> variance_;
};

void print_weights(std::string_view name, const std::vector<float>& weights) {
    fmt::print("constexpr int8_t {}_weights[] = {{", name);
    for (size_t i = 0; i < weights.size(); ++i) {
        fmt::print("{}{},", i % KickNetwork::first_size == 0 ? "\n    " : "",
                   std::lround(weights[i] / KickNetwork::weight_step));
    }
    fmt::print("\n}};\nstd::span<const int8_t> {0}_kick_weights() {{ return {0}_weights; }}\n\n",
               name);
}

}  // namespace

int main() try {
    std::vector<AnalysedSong> songs;
    songs.reserve(training_songs);
    for (uint32_t i = 0; i < training_songs; ++i) songs.push_back(analyse_song(i));
    fmt::print(
        "// Written by bench/train_kicks.cpp. Do not edit.\n\n"
        "#include \"audio/kick_network.h\"\n\n// clang-format off\nnamespace starwheel {{\n\n");
    print_weights("recording",
                  Trainer(recording_kick_lags).train(examples_of(songs, recording_kick_lag, 1)));
    print_weights("live", Trainer(live_kick_lags).train(examples_of(songs, 3.25, 1.25)));
    fmt::print("}}  // namespace starwheel\n");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
