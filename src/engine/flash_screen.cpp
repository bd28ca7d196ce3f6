#include "engine/flash_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/flash_limits.h"

namespace starwheel {
namespace {

constexpr int64_t never = INT64_MIN / 2;

// Follows each value's swings, and flags those that turn round in this frame. Branch-free, so that
// the compiler makes vectors of it.
void follow_swings(size_t count, float threshold, const float* __restrict value,
                   const float* __restrict qualifies, float* __restrict low,
                   float* __restrict low_qualifies, float* __restrict high,
                   float* __restrict direction, float* __restrict turned) {
    for (size_t i = 0; i < count; ++i) {
        const float now = value[i];
        const float heading = direction[i];
        const float rose =
            (now - low[i] >= threshold ? low_qualifies[i] : 0.0F) * (heading <= 0 ? 1.0F : 0.0F);
        const float fell =
            (high[i] - now >= threshold ? qualifies[i] : 0.0F) * (heading >= 0 ? 1.0F : 0.0F);
        const float turn = rose - fell;
        const float old_low = turn != 0 ? now : low[i];
        const float old_high = turn != 0 ? now : high[i];
        const float old_qualifies = low_qualifies[i];
        const float now_qualifies = qualifies[i];
        low_qualifies[i] = now <= old_low ? now_qualifies : old_qualifies;
        low[i] = now < old_low ? now : old_low;
        high[i] = now > old_high ? now : old_high;
        direction[i] = turn != 0 ? turn : heading;
        turned[i] = turn;
    }
}

}  // namespace

FlashScreen::FlashScreen(Size size, FrameRate fps, int64_t first_frame)
    : sampler_(size),
      grid_(sampler_.grid()),
      size_(size),
      fps_(fps),
      first_frame_(first_frame),
      frames_in_second_(static_cast<int64_t>(fps.per_second())),
      tallies_{{{"flashes", static_cast<float>(wcag::luminance_change)},
                {"red flashes", static_cast<float>(wcag::red_change)},
                {"red flashes", static_cast<float>(wcag::chromaticity_change)}}},
      sums_(Size{grid_.width + 1, grid_.height + 1}.area()) {
    for (Tally& tally : tallies_) {
        for (auto* column : {&tally.value, &tally.qualifies, &tally.low, &tally.low_qualifies,
                             &tally.high, &tally.direction, &tally.turned}) {
            column->resize(grid_.area());
        }
        tally.times.resize(grid_.area(), {never, never, never, never, never, never});
        tally.flashing_until.resize(grid_.area());
    }
}

void FlashScreen::measure(const FlashSamples& samples) {
    const auto each = [&](std::vector<float>& results, const auto& formula) {
        const float* const red = samples[0].data();
        const float* const green = samples[1].data();
        const float* const blue = samples[2].data();
        float* __restrict const out = results.data();
        for (size_t i = 0, count = results.size(); i < count; ++i)
            out[i] = formula(red[i], green[i], blue[i], out[i]);
    };
    const auto luminance_of = [](float r, float g, float b, float /*before*/) {
        return static_cast<float>(luminance_shares[0]) * r +
               static_cast<float>(luminance_shares[1]) * g +
               static_cast<float>(luminance_shares[2]) * b;
    };
    each(tallies_[0].value, luminance_of);
    each(tallies_[0].qualifies, [&](float r, float g, float b, float) {
        return luminance_of(r, g, b, 0) < static_cast<float>(wcag::darker_end_below) ? 1.0F : 0.0F;
    });

    // WCAG 2.0 measures how far red exceeds the rest. It is negated, to put red at the low end.
    static constexpr float too_dark_for_hue = 0.02F;
    each(tallies_[1].value,
         [](float r, float g, float b, float) { return std::min(g + b - r, 0.0F); });
    each(tallies_[1].qualifies, [](float r, float g, float b, float) {
        return r >= std::max(static_cast<float>(wcag::saturated_red_share) * (r + g + b),
                             too_dark_for_hue)
                   ? 1.0F
                   : 0.0F;
    });

    // WCAG 2.2 measures a distance in CIE 1976 u'v'; here, that from pure red.
    each(tallies_[2].value, [](float r, float g, float b, float before) {
        const float per_total = 1 / (3.6593F * r + 11.4432F * g + 4.115F * b + 1e-9F);
        const float u = (1.6496F * r + 1.4304F * g + 0.722F * b) * per_total - 0.4508F;
        const float v = (1.9134F * r + 6.4368F * g + 0.6498F * b) * per_total - 0.5229F;
        const float distance = std::sqrt(u * u + v * v);
        return r + g + b < too_dark_for_hue ? before : distance;
    });
    tallies_[2].qualifies = tallies_[1].qualifies;
}

void FlashScreen::count(Tally& tally) const {
    if (frame_ == 0) {
        tally.low = tally.high = tally.value;
        tally.low_qualifies = tally.qualifies;
    }
    for (size_t i = 0; frame_ == 1 && i < grid_.area(); ++i) {
        // A swing that began before the clip would be counted late, and crowd the first second.
        const float change = tally.value[i] - tally.low[i];
        if (change != 0) tally.direction[i] = std::copysign(1.0F, change);
    }
    follow_swings(grid_.area(), tally.threshold, tally.value.data(), tally.qualifies.data(),
                  tally.low.data(), tally.low_qualifies.data(), tally.high.data(),
                  tally.direction.data(), tally.turned.data());
    const auto end = tally.turned.end();
    for (auto turn = tally.turned.begin();
         (turn = std::find_if(turn, end, [](float flag) { return flag != 0; })) != end; ++turn) {
        const auto patch = static_cast<size_t>(turn - tally.turned.begin());
        auto& times = tally.times[patch];
        tally.flashing_until[patch] = times.front() + frames_in_second_;
        tally.last_flashing = std::max(tally.last_flashing, tally.flashing_until[patch]);
        std::copy(times.begin() + 1, times.end(), times.begin());
        times.back() = frame_;
    }
}

Failure FlashScreen::judge(const Tally& tally) {
    const Size window{(grid_.width + 1) / 3, (grid_.height + 1) / 3};
    const auto flashing = [&](int64_t until) { return until > frame_; };
    if (!flashing(tally.last_flashing) ||
        static_cast<size_t>(
            std::count_if(tally.flashing_until.begin(), tally.flashing_until.end(), flashing)) *
                4 <=
            window.area()) {
        return std::nullopt;
    }
    // Sums of everything above and to the left give each window's count.
    const auto sum = [&](int x, int y) -> int& {
        return sums_[Size{grid_.width + 1, y}.area() + static_cast<size_t>(x)];
    };
    auto until = tally.flashing_until.begin();
    int worst = 0;
    Size corner;
    for (int y = 1; y <= grid_.height; ++y) {
        for (int x = 1; x <= grid_.width; ++x) {
            sum(x, y) =
                sum(x - 1, y) + sum(x, y - 1) - sum(x - 1, y - 1) + (flashing(*until++) ? 1 : 0);
            const int left = x - window.width;
            const int top = y - window.height;
            const int inside =
                left < 0 || top < 0 ? 0 : sum(x, y) - sum(left, y) - sum(x, top) + sum(left, top);
            if (inside > worst) corner = {left, top};
            worst = std::max(worst, inside);
        }
    }
    if (static_cast<size_t>(worst) * 4 <= window.area()) return std::nullopt;

    const int64_t frame = first_frame_ + (loop_frames_ > 0 ? frame_ % loop_frames_ : frame_);
    const auto x = [&](int column) {
        return std::lround(1.0 * column * size_.width / grid_.width);
    };
    const auto y = [&](int row) { return std::lround(1.0 * row * size_.height / grid_.height); };
    return Error{
        .message = fmt::format(
            "more than three {} in the second before {:.2f} s (frame {}{}), "
            "over {}% of the area from ({}, {}) to ({}, {}), can cause seizures",
            tally.name, fps_.seconds(frame), frame,
            loop_frames_ > 0 ? ", across the loop's wrap" : "",
            (static_cast<size_t>(worst) * 100 + window.area() - 1) / window.area(), x(corner.width),
            y(corner.height), x(corner.width + window.width), y(corner.height + window.height)),
        .hint = std::string(calming_hint),
        .code = ErrorCode::flashing};
}

Failure FlashScreen::advance(const FlashSamples& samples) {
    measure(samples);
    for (Tally& tally : tallies_) {
        count(tally);
        if (auto failure = judge(tally)) return failure;
    }
    ++frame_;
    return std::nullopt;
}

Failure FlashScreen::add(const FlashSamples& samples) {
    if (frame_ <= frames_in_second_ * 3 / 2) opening_.push_back(samples);
    return advance(samples);
}

Failure FlashScreen::wrap() {
    loop_frames_ = frame_;
    for (int64_t i = 0; i <= frames_in_second_ * 3 / 2 && loop_frames_ > 0; ++i) {
        if (auto failure = advance(opening_[static_cast<size_t>(i % loop_frames_)])) return failure;
    }
    return std::nullopt;
}

}  // namespace starwheel
