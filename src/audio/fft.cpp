#include "audio/fft.h"

#include <algorithm>
#include <complex>
#include <eigen3/unsupported/Eigen/FFT>
#include <functional>
#include <vector>

namespace starwheel {

struct RealFft::State {
    explicit State(size_t size) : signal(size), bins(size / 2 + 1), power(bins.size()) {
        fft.SetFlag(Eigen::FFT<float>::HalfSpectrum);
    }

    // Of the first `used` values of `signal`.
    void find_power(size_t used) {
        std::fill(signal.begin() + static_cast<ptrdiff_t>(used), signal.end(), 0.0F);
        fft.fwd(bins.data(), signal.data(), static_cast<Eigen::Index>(signal.size()));
        for (size_t i = 0; i < bins.size(); ++i)
            power[i] = bins[i].real() * bins[i].real() + bins[i].imag() * bins[i].imag();
    }

    Eigen::FFT<float> fft;
    std::vector<float> signal;
    std::vector<std::complex<float>> bins;
    std::vector<float> power;
};

RealFft::RealFft(size_t size) : state_(std::make_unique<State>(size)) {}
RealFft::RealFft(RealFft&&) noexcept = default;
RealFft& RealFft::operator=(RealFft&&) noexcept = default;
RealFft::~RealFft() = default;

std::span<const float> RealFft::power(std::span<const float> samples,
                                      std::span<const float> window) {
    std::transform(samples.begin(), samples.end(), window.begin(), state_->signal.begin(),
                   std::multiplies<>());
    state_->find_power(samples.size());
    return state_->power;
}

std::span<const float> RealFft::autocorrelation(std::span<const float> samples) {
    State& state = *state_;
    std::copy(samples.begin(), samples.end(), state.signal.begin());
    state.find_power(samples.size());
    std::copy(state.power.begin(), state.power.end(), state.bins.begin());
    state.fft.inv(state.signal.data(), state.bins.data(),
                  static_cast<Eigen::Index>(state.signal.size()));
    return std::span<const float>(state.signal).first(samples.size());
}

}  // namespace starwheel
