#include "audio/kick_network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace starwheel {
namespace {

template <size_t size>
void run_layer(std::span<const float> inputs, const float* weights,
               std::array<float, size + 1>& outputs) {
    std::array<float, size> sums{};
    for (const float input : inputs) {
        for (size_t i = 0; i < size; ++i) sums[i] += input * weights[i];
        weights += size;
    }
    for (size_t i = 0; i < size; ++i) outputs[i] = std::max(sums[i], 0.0F);
    outputs[size] = 1;
}

}  // namespace

KickFeatures KickFeatureFinder::push(const Spectrum& spectrum) {
    // The peak fades by 0.4 dB a second.
    peak_ = std::max({peak_ * 0.999F, spectrum.levels[0], least_peak_});
    KickFeatures features{{}, std::log(peak_)};
    auto* end =
        std::copy(spectrum.low_quick.begin(), spectrum.low_quick.end(), features.powers.data());
    end = std::copy(spectrum.low_fine.begin(), spectrum.low_fine.end(), end);
    end = std::copy(spectrum.octaves.begin(), spectrum.octaves.end(), end);
    std::copy(spectrum.hop.begin(), spectrum.hop.end(), end);
    for (float& power : features.powers) power = std::log(power + 1e-20F);
    return features;
}

void KickNetwork::gather(std::span<const KickFeatures> hops, Pass& pass) const {
    // Each input is -1 for 43 dB or more under the peak, and 1 at the peak.
    const float middle = hops.back().peak - 5;
    pass.inputs.resize(input_size());
    float* input = pass.inputs.data();
    for (const size_t lag : lags) {
        for (const float power : hops[hops.size() - 1 - lag].powers)
            *input++ = std::max(0.2F * (power - middle), -1.0F);
    }
    *input = 1;
}

void KickNetwork::run(Pass& pass) const {
    run_layer<first_size>(pass.inputs, weights.data(), pass.first);
    run_layer<second_size>(pass.first, &weights[second_start()], pass.second);
    const float sum =
        std::inner_product(pass.second.begin(), pass.second.end(), &weights[output_start()], 0.0F);
    pass.probability = 1 / (1 + std::exp(-std::clamp(sum, -30.0F, 30.0F)));
}

}  // namespace starwheel
