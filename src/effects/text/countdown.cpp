#include "effects/text/countdown.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "effects/text/clock_typeface.h"

namespace starwheel {
namespace {

// Shows each second as a plain text, whose typeface copies the digits that it has drawn before.
class CountdownAnimation final : public Animation {
public:
    CountdownAnimation(const Text& text, const RenderContext& context)
        : text_(text),
          context_(context),
          clock_(std::make_shared<ClockTypeface>(text.typeface)),
          shown_(text) {
        shown_.countdown = {};
        show(seconds_left(0));
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const int64_t left_s = seconds_left(plan.elapsed_s);
        if (left_s != left_s_) show(left_s);
        animation_->plan(time_s, opacity, plan);
    }

    // The jobs belong to the plain text's animation.
    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}
    [[nodiscard]] bool can_be_occluded() const override { return animation_->can_be_occluded(); }
    [[nodiscard]] std::optional<double> depth_at(double time_s) const override {
        return animation_->depth_at(time_s);
    }

private:
    [[nodiscard]] int64_t seconds_left(double elapsed_s) const {
        const double from_s = text_.countdown.count;
        // Words without a clock change only at zero.
        const double most_s = has_clock(text_.text) ? from_s : 1;
        return static_cast<int64_t>(std::ceil(std::clamp(from_s - elapsed_s, 0.0, most_s) - 1e-6));
    }

    void show(int64_t left_s) {
        animation_.reset();
        left_s_ = left_s;
        clock_->set_clock(clock_text(left_s, text_.countdown.count));
        shown_.text = left_s == 0 && !text_.zero_text.empty() ? text_.zero_text : text_.text;
        shown_.typeface = has_clock(shown_.text) ? clock_ : text_.typeface;
        animation_ = shown_.animate(context_);
    }

    const Text& text_;
    RenderContext context_;
    std::shared_ptr<ClockTypeface> clock_;
    Text shown_;
    int64_t left_s_ = 0;
    std::unique_ptr<Animation> animation_;
};

}  // namespace

std::string clock_text(int64_t left_s, double from_s) {
    const auto first_s = static_cast<int64_t>(std::ceil(from_s));
    // An hour is 60:00, to spare it a 0 in front for all but its first second.
    if (first_s <= 3600)
        return fmt::format("{:0{}}:{:02}", left_s / 60, first_s < 600 ? 1 : 2, left_s % 60);
    return fmt::format("{:0{}}:{:02}:{:02}", left_s / 3600, first_s < 36000 ? 1 : 2,
                       left_s / 60 % 60, left_s % 60);
}

std::string countdown_sample(const Text& text) {
    return replace_all(text.shown_text() + ' ' + text.zero_text, clock_placeholder,
                       clock_text(0, text.countdown.count));
}

std::unique_ptr<Animation> animate_countdown(const Text& text, const RenderContext& context) {
    return std::make_unique<CountdownAnimation>(text, context);
}

}  // namespace starwheel
