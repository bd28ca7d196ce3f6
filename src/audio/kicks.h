#pragma once

#include <optional>

#include "audio/spectrum.h"

namespace starwheel {

struct Kick {
    double time_s;
    float power;  // Of the low end, just after it.
};

// Finds kick drums in a stream of spectra.
class KickDetector {
public:
    enum class Mode { recording, live };
    explicit KickDetector(Mode mode) : silence_(mode == Mode::live ? 1e-5F : 1e-7F) {}

    // Returns a kick once it is sure of one, which is some hops after it began.
    std::optional<Kick> push(const Spectrum& spectrum);

private:
    float silence_;
    int64_t hops_ = 0;
    int64_t last_kick_ = -100;
    float peak_ = 0;
    float recent_ = 0;
};

}  // namespace starwheel
