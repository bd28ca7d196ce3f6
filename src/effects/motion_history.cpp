#include "effects/motion_history.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace starwheel {
namespace {

// Trails and lifetimes look back. With a change on every frame, this is half a minute.
constexpr size_t most_motion_spans = 2048;
// A pause steps back by less than this, to a whole frame.
constexpr double same_moment_s = 0.05;

double half_radians(double degrees) {
    return degrees * std::numbers::pi / 360;
}

// From the start of an arc to its end, if it sets out along the x axis and turns evenly.
std::complex<double> arc_chord(double length, double degrees) {
    const double half = half_radians(degrees);
    return length * (half == 0 ? 1 : std::sin(half) / half) * std::polar(1.0, -half);
}

}  // namespace

MotionHistory::MotionHistory(Rates rates, std::optional<CameraRates> camera, double time_s,
                             double held_s, double loop_s)
    : camera_(camera), held_s_(held_s), loop_s_(loop_s) {
    std::vector<double> travels(rates.size());
    spans_.push_back({time_s, std::move(rates), std::move(travels), {}});
}

void MotionHistory::change(Rates rates, double time_s) {
    const Span& last = spans_.back();
    const bool went_back = time_s < last.start_s - same_moment_s;
    if (!went_back) time_s = std::max(time_s, last.start_s);
    Span next{time_s, std::move(rates), last.travels, slide_in(last, time_s)};
    for (size_t i = 0; i < next.travels.size(); ++i) next.travels[i] = last.travel(i, time_s);

    if (went_back) {
        spans_.erase(spans_.begin(), spans_.end() - 1);
    } else if (spans_.size() > 1 && time_s == last.start_s) {
        spans_.pop_back();
    } else if (spans_.size() == most_motion_spans) {
        spans_.pop_front();
    }
    spans_.push_back(std::move(next));
}

double MotionHistory::Span::travel(size_t rate, double time_s) const {
    return travels[rate] + rates[rate].rate.integral(start_s, time_s) +
           rates[rate].trim * (time_s - start_s);
}

// The first span also stands for all time before it.
const MotionHistory::Span& MotionHistory::span_at(double time_s) const {
    return std::upper_bound(spans_.begin() + 1, spans_.end(), time_s,
                            [](double at_s, const Span& span) { return at_s < span.start_s; })[-1];
}

// The latest rates hold on both sides of their start, since time may run backward. What lies
// further back than the time played since then is the history that led up to them.
double MotionHistory::travel(size_t rate, double now_s, double ago_s) const {
    const Span& last = spans_.back();
    const double since_s = std::abs(now_s - last.start_s);
    if (ago_s <= since_s) return last.travel(rate, now_s - ago_s);
    const double then_s = last.start_s - (ago_s - since_s);
    return last.travel(rate, now_s - since_s) + span_at(then_s).travel(rate, then_s) -
           last.travels[rate];
}

std::complex<double> MotionHistory::slide(double now_s, double ago_s) const {
    const double then_s = now_s - ago_s;
    return slide_in(now_s < spans_.back().start_s ? spans_.back() : span_at(then_s), then_s);
}

// Each whole loop is the same arc, turned by the roll of the loops before it.
std::complex<double> MotionHistory::slide_in(const Span& span, double time_s) const {
    if (!camera_ || span.rates[camera_->drift].rate.is_still()) return span.slide;
    const Rate& roll = span.rates[camera_->roll].rate;
    const auto arc = [&](double from_s, double to_s) {
        return arc_chord(span.rates[camera_->drift].rate.integral(from_s, to_s),
                         roll.integral(from_s, to_s)) *
               std::polar(1.0, -2 * half_radians(span.travel(camera_->roll, from_s)));
    };
    const double loops = loop_s_ > 0 ? std::trunc((time_s - span.start_s) / loop_s_) : 0;
    const double half = std::remainder(
        half_radians(roll.integral(span.start_s, span.start_s + loop_s_)), std::numbers::pi);
    const double length = half == 0 ? loops : std::sin(loops * half) / std::sin(half);
    return span.slide +
           arc(span.start_s, span.start_s + loop_s_) * length *
               std::polar(1.0, (1 - loops) * half) +
           arc(span.start_s + loops * loop_s_, time_s);
}

double ChangedMotion::travel(const Rate& field, double ago_s) const {
    for (size_t i = 0; is_changed() && i < fields.size(); ++i) {
        if (fields[i] == &field) return history->travel(i, now_s, ago_s);
    }
    return 0;
}

const Rate& ChangedMotion::current(const Rate& field) const {
    for (size_t i = 0; is_changed() && i < fields.size(); ++i) {
        if (fields[i] == &field) return history->latest(i);
    }
    return field;
}

}  // namespace starwheel
