#pragma once

#include <complex>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "base/curve.h"

namespace starwheel {

// How far one layer has moved since its rates were first changed during playing. From that moment
// its motion no longer closes the loop: the layer stays laid out as it was then, and moves on by
// these distances. Times are by the scene's clock, and are not wrapped.
class MotionHistory {
public:
    struct FittedRate {
        Rate rate;
        double trim;  // Added to it, to fit the loop.
    };
    using Rates = std::vector<FittedRate>;
    // Which of the rates are those of a camera.
    struct CameraRates {
        size_t roll;
        size_t drift;
    };

    // `rates` led up to `time_s`, which is `held_s` within the loop.
    MotionHistory(Rates rates, std::optional<CameraRates> camera, double time_s, double held_s,
                  double loop_s);
    void change(Rates rates, double time_s);

    [[nodiscard]] double held_s() const { return held_s_; }
    [[nodiscard]] const Rate& latest(size_t rate) const { return spans_.back().rates[rate].rate; }
    // The rate's integral from the first change until `ago_s` before `now_s`.
    [[nodiscard]] double travel(size_t rate, double now_s, double ago_s) const;
    // The same of a camera's drift, which keeps its direction on screen as the camera rolls.
    [[nodiscard]] std::complex<double> slide(double now_s, double ago_s) const;

private:
    // A stretch of time with one set of rates.
    struct Span {
        double start_s;
        Rates rates;
        std::vector<double> travels;  // At its start, like the slide.
        std::complex<double> slide;

        [[nodiscard]] double travel(size_t rate, double time_s) const;
    };

    [[nodiscard]] const Span& span_at(double time_s) const;
    [[nodiscard]] std::complex<double> slide_in(const Span& span, double time_s) const;

    std::deque<Span> spans_;
    std::optional<CameraRates> camera_;
    double held_s_;
    double loop_s_;
};

// A layer's `MotionHistory` in one frame. An effect's own rates stay as they were before the first
// change, and it moves by `rate.integral(0, motion.held(time_s)) + motion.travel(rate)`.
struct ChangedMotion {
    const MotionHistory* history = nullptr;    // Null while no rate has been changed.
    std::span<const Rate* const> fields = {};  // The effect's rates, in the history's order.
    double now_s = 0;

    [[nodiscard]] bool is_changed() const { return history != nullptr; }
    [[nodiscard]] double held(double time_s) const {
        return is_changed() ? history->held_s() : time_s;
    }
    [[nodiscard]] double travel(const Rate& field, double ago_s = 0) const;
    // The rate that has taken the field's place.
    [[nodiscard]] const Rate& current(const Rate& field) const;
};

}  // namespace starwheel
