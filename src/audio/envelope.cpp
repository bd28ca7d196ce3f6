#include "audio/envelope.h"

#include <cstdint>

namespace starwheel {
namespace {

// Values at even steps, joined by straight lines. The table runs through the recording and on into
// its first repeat, until the release of its last hit has ended. The last whole recording's worth
// then repeats, so the value starts from rest and never jumps.
class EnvelopeTable final : public Envelope {
public:
    static constexpr double full = UINT16_MAX;

    EnvelopeTable(std::vector<uint16_t> values, size_t period, double step_s)
        : values_(std::move(values)), period_(period), step_s_(step_s) {
        double sum = 0;
        for (size_t i = 0; i < values_.size(); ++i) {
            if (i % block == 0) block_sums_.push_back(sum);
            sum += values_[i];
        }
        period_area_ = area_to(values_.size() - 1) - area_to(values_.size() - 1 - period_);
        const auto most = std::max_element(values_.begin(), values_.end()) - values_.begin();
        time_of_most_ = step_s_ * static_cast<double>(most);
    }

    [[nodiscard]] double at(double time_s) const override {
        const Place place = locate(time_s);
        return std::lerp(static_cast<double>(values_[place.index]),
                         static_cast<double>(values_[place.index + 1]), place.share) /
               full;
    }

    [[nodiscard]] double integral(double time_s) const override {
        const Place place = locate(time_s);
        const double from = values_[place.index];
        const double rise = values_[place.index + 1] - from;
        return (place.repeats * period_area_ + area_to(place.index) +
                place.share * (from + rise * place.share / 2)) *
               (step_s_ / full);
    }

    [[nodiscard]] double time_of_most() const override { return time_of_most_; }

private:
    static constexpr size_t block = 16;

    struct Place {
        size_t index;
        double share;
        double repeats;
    };

    [[nodiscard]] Place locate(double time_s) const {
        const auto last = static_cast<double>(values_.size() - 1);
        const auto period = static_cast<double>(period_);
        double steps = std::max(time_s, 0.0) / step_s_;
        const double repeats = steps < last ? 0 : std::floor((steps - last) / period) + 1;
        steps = std::clamp(steps - repeats * period, 0.0, last);
        const size_t index = std::min(static_cast<size_t>(steps), values_.size() - 2);
        return {index, steps - static_cast<double>(index), repeats};
    }

    // By the trapezoid rule.
    [[nodiscard]] double area_to(size_t index) const {
        uint32_t within = 0;
        for (size_t i = index / block * block; i < index; ++i) within += values_[i];
        return block_sums_[index / block] + within + (values_[index] - values_.front()) / 2.0;
    }

    std::vector<uint16_t> values_;
    size_t period_;
    double step_s_;
    std::vector<double> block_sums_;  // Of the values before each block.
    double period_area_;
    double time_of_most_;
};

}  // namespace

std::shared_ptr<const Envelope> make_envelope(
    const EnvelopeSpec& spec, double length_s, bool has_ending,
    const std::function<double(double from_s, double to_s)>& peak_between) {
    // Steps of 4 ms, and of up to 10 ms where those would take much memory.
    const auto period =
        static_cast<size_t>(std::ceil(length_s / std::clamp(length_s * 1e-6, 0.004, 0.01)));
    const double step_s = length_s / static_cast<double>(period);
    const auto steps_in = [&](double span_s) { return static_cast<size_t>(span_s / step_s) + 1; };
    const size_t count = period + steps_in(spec.attack_s + spec.release_s) + 1;
    const size_t lead = static_cast<size_t>(std::max(spec.lead_s / step_s - 0.5, 0.0));

    // Each step takes the peak until the next, so nothing comes late.
    std::vector<uint16_t> values(count + steps_in(spec.attack_s));
    double value = 0;
    for (size_t i = 0; i < values.size() + lead; ++i) {
        const auto step = static_cast<double>(i % period);
        value = std::max(released(value, step_s, spec.release_s),
                         peak_between(step * step_s, (step + 1) * step_s));
        uint16_t& stored = values[i - std::min(i, lead)];
        stored = std::max(stored, static_cast<uint16_t>(value * EnvelopeTable::full));
    }
    const double rise = EnvelopeTable::full * step_s / std::max(spec.attack_s, step_s);
    value = 0;
    for (size_t i = values.size(); i-- > 0;) {
        value = std::max<double>(value - rise, values[i]);
        values[i] = static_cast<uint16_t>(value);
    }
    const size_t early = lead + steps_in(spec.attack_s);
    for (size_t i = period / 2 + 1; has_ending && i < values.size(); ++i) {
        const double most = values[i - 1] + (i % period + early < period ? std::ceil(rise) : 0);
        values[i] = static_cast<uint16_t>(std::min<double>(values[i], most));
    }
    values.resize(count);
    return std::make_shared<EnvelopeTable>(std::move(values), period, step_s);
}

}  // namespace starwheel
