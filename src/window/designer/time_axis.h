#pragma once

#include <algorithm>

namespace starwheel {

// Maps the seconds in view to places across the window.
struct TimeAxis {
    float left = 0;
    float width = 1;
    double start_s = 0;
    double span_s = 1;

    bool operator==(const TimeAxis&) const = default;
    [[nodiscard]] float x_of(double time_s) const {
        return left + width * static_cast<float>((time_s - start_s) / span_s);
    }
    // Within the view.
    [[nodiscard]] double time_at(float x) const {
        return start_s + span_s * std::clamp<double>((x - left) / width, 0, 1);
    }
    [[nodiscard]] bool shows(double time_s) const {
        return x_of(time_s) > left - 0.5F && x_of(time_s) < left + width + 0.5F;
    }
};

}  // namespace starwheel
