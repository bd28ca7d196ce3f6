#include "engine/flash_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

// A second, and time to find the swing that was under way at its start.
constexpr double history_s = 1.25;

// Patches are few, and blur edges, so they can miss a third of an area. Over this share of the
// limit, pixels decide.
constexpr double surely_under = 0.6;

}  // namespace

Error flashing_error(std::string message) {
    return {.message = std::move(message),
            .hint = "slow it down, dim it or thin it out",
            .code = ErrorCode::flashing};
}

FlashCheck::FlashCheck(Size size, const FlashCheckOptions& options)
    : size_(size), options_(options), sampler_(size) {
    counters_.push_back(
        {Matte::black, FlashCounter(sampler_.patch_grid()), FlashCounter(sampler_.pixel_grid())});
}

void FlashCheck::restart() {
    for (Counters& counters : counters_) {
        counters.patches.restart();
        counters.pixels.restart();
        counters.next_pixel_frame = 0;
    }
    std::move(past_.begin(), past_.end(), std::back_inserter(spare_));
    past_.clear();
    opening_.clear();
    frames_ = 0;
}

Failure FlashCheck::add(const Image& image, double time_s) {
    sampler_.sample(image, samples_);
    return add(samples_, time_s);
}

Failure FlashCheck::add(const FlashSamples& samples, double time_s) {
    now_s_ = time_s;
    ++frames_;
    if (options_.loops && repeated_ == nullptr &&
        (opening_.empty() || time_s - opening_.front().time_s <= history_s)) {
        opening_.push_back({time_s, samples});
    }
    remember_pixels(samples.pixels);
    const bool is_opaque = samples.over_white.empty();
    if (!is_opaque && counters_.size() == 1) {
        // The frames so far looked the same over either matte.
        counters_.push_back(counters_.front());
        counters_.back().matte = Matte::white;
    }
    for (Counters& counters : counters_) {
        counters.patches.add(
            counters.matte == Matte::black || is_opaque ? samples.over_black : samples.over_white,
            time_s);
    }
    for (Counters& counters : counters_) {
        for (const FlashKind kind : flash_kinds) {
            if (auto failure = judge(counters, kind)) return failure;
        }
    }
    return std::nullopt;
}

void FlashCheck::remember_pixels(const std::vector<Rgba>& pixels) {
    // The oldest frame's memory is used again once the next one covers the start of the history.
    if (past_.size() > 1 && past_[1].time_s <= now_s_ - history_s) {
        std::rotate(past_.begin(), past_.begin() + 1, past_.end());
    } else {
        // Room is made for many frames at once, so that an uneven frame rate does not grow the
        // memory.
        constexpr size_t frames_at_once = 96;
        if (spare_.empty()) {
            spare_.resize(frames_at_once);
            for (PastFrame& frame : spare_) frame.pixels.reserve(pixels.size());
        }
        past_.push_back(std::move(spare_.back()));
        spare_.pop_back();
    }
    past_.back().time_s = now_s_;
    past_.back().pixels = pixels;
}

// Catches up with the frames that have passed since the pixels were last needed.
void FlashCheck::count_pixels(Counters& counters) {
    const int64_t oldest = frames_ - static_cast<int64_t>(past_.size());
    if (counters.next_pixel_frame < oldest) {
        counters.pixels.restart();
        counters.next_pixel_frame = oldest;
    }
    for (; counters.next_pixel_frame < frames_; ++counters.next_pixel_frame) {
        const PastFrame& frame = past_[static_cast<size_t>(counters.next_pixel_frame - oldest)];
        sampler_.light_of(frame.pixels, counters.matte, light_);
        counters.pixels.add(light_, frame.time_s);
    }
}

Failure FlashCheck::judge(Counters& counters, FlashKind kind) {
    const double since_s = now_s_ - 1 + options_.time_error_s;
    const double limit = options_.most_area;
    constexpr int transitions = flash_rules::failing_transitions;
    const FlashArea rough =
        counters.patches.busiest_field(kind, transitions, since_s, surely_under * limit);
    if (rough.share <= surely_under * limit) return std::nullopt;
    count_pixels(counters);
    const double mixed_limit = limit * flash_rules::mixed_area_share;
    const FlashArea exact = counters.pixels.busiest_field(kind, transitions, since_s, mixed_limit);
    if (exact.share <= mixed_limit) return std::nullopt;
    // A pulsing red changes in luminance too, so only a change of hue counts as another kind.
    const FlashKind other =
        kind == FlashKind::luminance ? FlashKind::red_hue : FlashKind::luminance;
    constexpr int two_flashes = 4;
    if (exact.share <= limit &&
        counters.pixels.busiest_field(other, two_flashes, since_s, mixed_limit).share <=
            mixed_limit)
        return std::nullopt;
    return refusal(counters.matte, kind, exact);
}

bool FlashCheck::has_just_flashed() {
    const double least = surely_under * options_.most_area;
    for (Counters& counters : counters_) {
        for (const FlashKind kind : flash_kinds) {
            if (counters.patches.busiest_field(kind, 2, now_s_ - single_flash_s, least).share >
                least) {
                return true;
            }
        }
    }
    return false;
}

Error FlashCheck::refusal(Matte matte, FlashKind kind, const FlashArea& area) const {
    const FlashGrid& grid = sampler_.pixel_grid();
    const auto x = [&](int column) {
        return std::lround(1.0 * column * size_.width / grid.places.width);
    };
    const auto y = [&](int row) {
        return std::lround(1.0 * row * size_.height / grid.places.height);
    };
    const bool has_wrapped = repeated_ != nullptr;
    return flashing_error(fmt::format(
        "more than three {} in the second before {:.2f} s (frame {}{}), "
        "over {:.0f}% of the area from ({}, {}) to ({}, {}){}, can cause seizures",
        kind == FlashKind::luminance ? "flashes" : "red flashes",
        has_wrapped ? repeated_->time_s : now_s_,
        options_.first_frame + (has_wrapped ? repeated_ - opening_.data() : frames_ - 1),
        has_wrapped ? ", across the loop's wrap" : "", std::ceil(100 * area.share), x(area.column),
        y(area.row), x(area.column + grid.field.width), y(area.row + grid.field.height),
        counters_.size() == 1   ? ""
        : matte == Matte::white ? " on a light background"
                                : " on a dark background"));
}

Failure FlashCheck::wrap(double end_s) {
    if (opening_.empty() || end_s <= opening_.back().time_s) return std::nullopt;
    const double loop_s = end_s - opening_.front().time_s;
    Failure failure;
    for (int lap = 1; !failure && (lap - 1) * loop_s <= history_s; ++lap) {
        for (size_t i = 0; !failure && i < opening_.size(); ++i) {
            repeated_ = &opening_[i];
            failure = add(repeated_->samples, repeated_->time_s + lap * loop_s);
        }
    }
    repeated_ = nullptr;
    return failure;
}

}  // namespace starwheel
