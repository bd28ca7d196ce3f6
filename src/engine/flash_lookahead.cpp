#include "engine/flash_lookahead.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/hash.h"

namespace starwheel {
namespace {

constexpr int64_t second = FlashLookahead::steps_per_second;
// Enough to find a hazard that is under way from the first of them.
constexpr int64_t hazard_steps = second * 5 / 4;

int64_t step_at(double time_s, double pace) {
    return static_cast<int64_t>(std::floor(time_s / pace * second));
}

// Slower than this, a scene is taken to stand still. It also keeps the numbers of steps in range.
bool is_stopped(const LiveInput& input) {
    return std::abs(input.pace) < 1e-4;
}

Size small_copy_size(const Scene& scene) {
    // At this side, each of the check's patches is one pixel.
    constexpr int small_side = 180;
    const Timing timing = timing_of(scene);
    const Size size = timing.size;
    // Hard pixels are drawn on a grid of their own, and a smaller picture would lose some.
    const int grid_side = scene.canvas.shorter_side > 0 ? scene.canvas.shorter_side : max_side;
    const int side =
        has_hard_pixels(scene) ? std::clamp(grid_side, small_side, 2 * small_side) : small_side;
    if (side >= size.shorter_side()) return size;
    return fitted_within(size,
                         size.width > size.height ? Size{max_side, side} : Size{side, max_side});
}

}  // namespace

Renderer small_copy_of(const Scene& scene, RenderOptions options) {
    const Size size = small_copy_size(scene);
    options.reduction =
        static_cast<double>(drawing_size(scene, timing_of(scene).size).shorter_side()) /
        drawing_size(scene, size).shorter_side();
    return Renderer(scene.at_size(size), std::move(options));
}

FlashLookahead::FlashLookahead(const Scene& scene, const RenderOptions& options, double most_area)
    : scene_(scene),
      options_(options),
      check_options_{.time_error_s = 1.0 / second, .most_area = most_area},
      renderer_(small_copy_of(scene, options)),
      check_(renderer_.timing().size, check_options_) {}

// Returns whether it did so: it does once, when the small copy has flashed.
bool FlashLookahead::switch_to_real_size() {
    const Size size = timing_of(scene_).size;
    if (flashing_steps_.empty() || check_.size() == size) return false;
    renderer_ = Renderer(scene_, options_);
    check_ = FlashCheck(size, check_options_);
    restart(0, {.pace = 0});
    return true;
}

void FlashLookahead::restart(int64_t step, const LiveInput& input) {
    check_.restart();
    first_step_ = next_step_ = step;
    pace_ = input.pace;
    turn_rate_ = input.turn_rate;
    keys_ = input.script.size();
    flashing_steps_.clear();
}

bool FlashLookahead::is_following(const LiveInput& input) const {
    return input.pace == pace_ && input.turn_rate == turn_rate_ && input.script.size() == keys_;
}

// `input` is that of `time_s`.
void FlashLookahead::draw_step(double time_s, const LiveInput& input) {
    const int64_t step = next_step_++;
    const double played_s = (static_cast<double>(step) + unit_from(hash(0, step))) / second;
    LiveInput then = input;
    then.turn = input.turn_at(time_s / pace_ - played_s);
    renderer_.steer(then);
    renderer_.draw(played_s * pace_, frame_);
    if (!check_.add(frame_.image(), played_s)) return;
    if (flashing_steps_.size() == 10 * second) flashing_steps_.erase(flashing_steps_.begin());
    flashing_steps_.push_back(step);
}

Failure FlashLookahead::hazard_since(int64_t step) const {
    const auto found = std::lower_bound(flashing_steps_.begin(), flashing_steps_.end(), step);
    if (found == flashing_steps_.end() || *found > step + 2 * second) return std::nullopt;
    const double time_s = static_cast<double>(*found) / second * pace_;
    const double loop_s = renderer_.timing().loop_s();
    return flashing_error(
               fmt::format("more than three flashes a second, near {:.1f} s, can cause seizures",
                           loop_s > 0 ? time_s - loop_s * std::floor(time_s / loop_s)
                                      : std::max(time_s, 0.0)))
        .at({renderer_.scene().origin});
}

Failure FlashLookahead::check_ahead(double time_s, const LiveInput& input, double past_s,
                                    double& steps_left) {
    if (is_stopped(input)) return std::nullopt;
    const Timing& timing = renderer_.timing();
    const double loop_steps = timing.loop_s() / std::abs(input.pace) * second;
    if (is_following(input) && loop_steps > 0 && keys_ == 0 && turn_rate_ == 0 &&
        flashing_steps_.empty() &&
        static_cast<double>(next_step_ - first_step_) >= loop_steps + hazard_steps) {
        return std::nullopt;
    }
    const int64_t now = step_at(time_s, input.pace);
    const int64_t past = std::llround(past_s * second);
    // A scene that never repeats starts at 0: nobody sees what came before.
    const bool has_start = loop_steps == 0 && input.pace > 0 && now >= 0;
    const int64_t from = has_start ? std::max<int64_t>(now - past, 0) : now - past;
    // Hosts that render on several threads bring frames a little out of order.
    const int64_t remembered = std::max(first_step_ - second / 4, next_step_ - 8 * second);
    if (!is_following(input) || from > next_step_ || from < remembered) restart(from, input);
    for (; next_step_ <= now + second && steps_left >= 1; --steps_left) draw_step(time_s, input);
    if (switch_to_real_size()) {
        steps_left = std::max(steps_left, static_cast<double>(past + second + 1));
        return check_ahead(time_s, input, past_s, steps_left);
    }
    return hazard_since(now - std::min(past, second));
}

Failure FlashLookahead::check_around(double time_s, const LiveInput& input) {
    double steps_left = HUGE_VAL;
    return check_ahead(time_s, input, 1.0 * hazard_steps / second, steps_left);
}

Failure FlashLookahead::check_start(double time_s, const LiveInput& input) {
    if (is_stopped(input)) return std::nullopt;
    restart(step_at(time_s, input.pace), input);
    const int64_t calm_steps = std::llround(FlashCheck::calm_s * second);
    for (int64_t steps = 0, last_flash = 0; steps < hazard_steps && steps < last_flash + calm_steps;
         ++steps) {
        draw_step(time_s, input);
        if (switch_to_real_size()) return check_start(time_s, input);
        if (!flashing_steps_.empty()) return hazard_since(first_step_);
        if (check_.has_just_flashed()) last_flash = steps;
    }
    return std::nullopt;
}

Failure FlashLookahead::check_throughout() {
    if (scene_.moving.empty()) return check_start(0, {});
    constexpr double most_starts = 64;
    const double length_s = renderer_.timing().fps.seconds(flash_check_frames(scene_));
    const int starts = static_cast<int>(std::min(std::ceil(2 * length_s), most_starts));
    for (int i = 0; i < starts; ++i) {
        if (auto failure = check_start(length_s * i / starts, {})) return failure;
    }
    return std::nullopt;
}

}  // namespace starwheel
