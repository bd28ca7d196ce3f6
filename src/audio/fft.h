#pragma once

#include <memory>
#include <span>

namespace starwheel {

// Fourier transforms of real signals of one length, which is a multiple of 4.
class RealFft {
public:
    explicit RealFft(size_t size);
    RealFft(RealFft&&) noexcept;
    RealFft& operator=(RealFft&&) noexcept;
    ~RealFft();

    // The squared magnitude of bins 0 to size / 2. The samples are multiplied by the window, which
    // is as long as they are, and padded with zeros. Good until the next call.
    std::span<const float> power(std::span<const float> samples, std::span<const float> window);
    // The sum of products at each lag, for at most size / 2 samples. Good until the next call.
    std::span<const float> autocorrelation(std::span<const float> samples);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace starwheel
