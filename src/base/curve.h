#pragma once

#include <utility>

namespace starwheel {

// An animatable parameter: its value as a function of seconds into the loop.
template <class T>
class Curve {
public:
    Curve(T constant) : value_(std::move(constant)) {}

    [[nodiscard]] const T& at(double /*time_s*/) const { return value_; }

private:
    T value_;
};

// A parameter in units per second. Effects read only its integral, so that a frame never depends
// on the frames before it.
class Rate {
public:
    Rate(double per_second) : per_second_(per_second) {}

    [[nodiscard]] double integral(double from_s, double to_s) const {
        return per_second_ * (to_s - from_s);
    }

private:
    double per_second_;
};

}  // namespace starwheel
