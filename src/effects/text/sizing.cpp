#include "effects/text/sizing.h"

#include <cmath>

namespace starwheel {
namespace {

constexpr double size_step = 0.95;

double steps_in(double ratio) {
    return std::log(ratio) / std::log(size_step);
}

}  // namespace

// Words are broken only when the letters are small already.
TextSizing TextSizer::laid_out(double size) const {
    TextSpec spec = text_.spec_at(words_, size);
    spec.breaks_words = size < std::max(0.04 * context_.size.shorter_side(), 6.0);
    if (text_.scroll.is_still()) {
        spec.most_width = std::max(text_.width * context_.size.width, 1.0);
    } else {
        spec.most_height = context_.size.height;
    }
    return {spec, text_.typeface->measure(spec)};
}

const TextSizing& TextSizer::fitted(double asked) {
    const auto [entry, is_new] = fitted_.try_emplace(asked);
    TextSizing& fit = entry->second;
    if (!is_new) return fit;
    for (double size = asked;; size *= size_step) {
        fit = laid_out(size);
        fit.shrink = size / asked;
        if (!text_.scroll.is_still() ||
            (fit.metrics.size.width <= fit.spec.most_width + 1 &&
             fit.metrics.size.height <= text_.height * context_.size.height))
            return fit;
        if (size < 1) break;
    }
    // It can shrink no more, as on a sign of a few rows, so it gets the whole frame.
    if (fit.metrics.size.height > context_.size.height) {
        fit.spec.most_width = context_.size.width;
        fit.spec.most_height = context_.size.height;
        fit.metrics = text_.typeface->measure(fit.spec);
    }
    return fit;
}

const TextSizing& TextSizer::step(double size) {
    const auto known = steps_.find(size);
    return known != steps_.end() ? known->second
                                 : steps_.emplace(size, laid_out(size)).first->second;
}

TextSizing TextSizer::at(double time_s) {
    const Curve<double>& curve = text_.font_size;
    const double asked = curve.at(time_s) * context_.scale();
    if (curve.is_constant()) return fitted(asked);

    const size_t key = curve.track().locate(time_s).index;
    const double farthest = farthest_after(curve.track(), curve.values(), key).value;
    const double low = std::min(curve.values()[key], farthest) * context_.scale();
    const double high = std::max(curve.values()[key], farthest) * context_.scale();
    constexpr double slack = 1 + 1e-9;
    if (asked <= low * slack) return fitted(low);
    if (asked * slack >= high) return fitted(high);

    // The text grows until it fills the frame. If it does so at both keys, it goes evenly from one
    // fit to the other.
    const TextSizing& small = fitted(low);
    const TextSizing& large = fitted(high);
    const double shown =
        small.shrink == 1 && large.spec.size >= low
            ? std::min(asked, large.spec.size)
            : small.spec.size + (large.spec.size - small.spec.size) * (asked - low) / (high - low);
    const TextSizing& top = large.spec.size >= small.spec.size ? large : small;

    TextSizing sizing = top;
    if (text_.typeface->has_hard_pixels()) {
        if (top.spec.most_height == 0) sizing = step(std::floor(shown));
    } else {
        const double steps = std::floor(steps_in(shown / top.spec.size));
        if (steps > 0) sizing = step(top.spec.size * std::pow(size_step, steps));
        // The step above may wrap where this size does not yet.
        if (sizing.metrics.lines > 1 && shown < sizing.spec.size) {
            const TextSizing& below = step(top.spec.size * std::pow(size_step, steps + 1));
            if (below.metrics.lines != sizing.metrics.lines &&
                below.metrics.lines == laid_out(shown).metrics.lines)
                sizing = below;
        }
        sizing.zoom = shown / sizing.spec.size;
    }
    sizing.shrink = std::pow(size_step, std::round(steps_in(shown / asked)));
    return sizing;
}

}  // namespace starwheel
