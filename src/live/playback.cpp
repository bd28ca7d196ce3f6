#include "live/playback.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <random>

#include "base/text.h"

namespace starwheel {
namespace {

constexpr double fastest_pace = 6;
constexpr double slowest_pace = 1.0 / 16;
// Keys are tried this much faster, so that they stop short of where the guard would step in.
constexpr double speed_margin = 1.1;

void move_target(SmoothedValue& glide, double change, double limit) {
    glide.target = std::clamp(glide.target + change, -limit, limit);
}

}  // namespace

void Playback::set_scene(Scene scene) {
    if (is_restarted_) {
        renderer_.start(std::move(scene));
    } else {
        renderer_.change(std::move(scene), time_s());
    }
    is_guard_stale_ = true;
    refused_press_.reset();
    timing_ = timing_of(renderer_.scene());
    if (timing_.has_own_clock()) clock_.pace = {1};
    if (timing_.has_own_clock() || timing_.holds_end) clock_.seek(timing_.clamp_time(time_s()));
    is_stale_ = true;
}

Failure Playback::set_scene_if_safe(Scene scene) {
    FlashGuard trial;
    trial.set_scene(at_shown_size(scene), options_);
    // A faster pace is no fault of the scene's, and `draw` slows it down.
    const double own_pace = is_paused() ? 0 : std::clamp(pace(), -1.0, 1.0);
    if (auto failure = trial.check_start(timing_of(scene).clamp_time(time_s()), {.pace = own_pace}))
        return failure;
    set_scene(std::move(scene));
    return std::nullopt;
}

Scene Playback::at_shown_size(const Scene& scene) const {
    return size_ ? scene.at_size(*size_) : scene;
}

void Playback::drop_caches() {
    renderer_.drop_caches();
    is_stale_ = true;
}

FlashGuard& Playback::guard() {
    if (std::exchange(is_guard_stale_, false)) guard_.set_scene(at_shown_size(scene()), options_);
    return guard_;
}

void Playback::resize(Size size) {
    size = {std::clamp(size.width, 1, max_side), std::clamp(size.height, 1, max_side)};
    if (std::exchange(size_, size) == size) return;
    is_stale_ = is_guard_stale_ = true;
}

void Playback::set_transparent(bool transparent) {
    if (std::exchange(options_.transparent, transparent) == transparent) return;
    Scene shown = scene();
    renderer_ = LiveRenderer(options_);
    renderer_.start(std::move(shown));
    is_stale_ = is_guard_stale_ = true;
}

void Playback::restart() {
    tapped_beat_s_.reset();
    clock_.pace = {1};
    turn_rate_ = shift_x_ = shift_y_ = {};
    turn_ = 0;
    script_.clear();
    refused_press_.reset();
    seek(0);
    renderer_.start(scene());
    is_restarted_ = true;
}

std::optional<size_t> Playback::played_layer() const {
    std::optional<size_t> found;
    for (size_t i = 0; i < scene().layers.size(); ++i) {
        const Layer& layer = scene().layers[i];
        const bool has_keys = timing_.has_own_clock() || layer.effect->key_set() != KeySet::none;
        if (has_keys && !layer.hidden && (!found || canonical_name(layer.name) == "main"))
            found = i;
    }
    return found;
}

unsigned Playback::scopes() const {
    const auto layer = played_layer();
    if (timing_.has_own_clock()) return anywhere;
    const bool spiral = layer && scene().layers[*layer].effect->key_set() == KeySet::spiral;
    return anywhere | with_pace | (spiral ? with_spiral : with_stars);
}

double Playback::time_in_loop_s() const {
    const double loop_s = timing_.loop_s();
    return loop_s > 0 && !timing_.has_own_clock()
               ? timing_.reduce(time_s()) * loop_s / timing_.own_loop_s
               : time_s();
}

double Playback::present_pace() const {
    const double ahead_s = time_s() + 1e-3 * clock_.pace.value;
    const bool is_held = timing_.holds_end && timing_.clamp_time(ahead_s) != ahead_s;
    return is_paused() || is_held ? 0 : clock_.pace.value;
}

void Playback::advance(double now_s) {
    now_s_ = now_s;
    const double before_s = time_s();
    const double played_s = clock_.advance(now_s);
    if (played_s == 0) return;
    if (const double held_s = timing_.clamp_time(time_s());
        timing_.holds_end && held_s != time_s()) {
        clock_.seek(held_s);
        if (held_s == before_s) return;
    }
    turn_ += turn_rate_.advance(played_s);
    shift_x_.advance(played_s);
    shift_y_.advance(played_s);
    is_stale_ = true;
}

void Playback::pause(bool paused) {
    clock_.paused = paused;
    if (!paused && timing_.holds_end && pace() > 0 &&
        time_s() >= timing_.duration_s - timing_.fps.seconds(1))
        seek(0);
    if (!paused) return;
    clock_.seek(timing_.clamp_time(std::floor(time_s() * timing_.fps.per_second() + 1e-3) /
                                   timing_.fps.per_second()));
    is_stale_ = true;
}

void Playback::seek(double time_s) {
    renderer_.seek(clock_.time_s(), time_s);
    clock_.seek(timing_.clamp_time(time_s));
    is_stale_ = true;
}

// A pace that would flash is cut back towards the present one.
void Playback::set_pace(double wanted) {
    tapped_beat_s_.reset();
    LiveInput faster = input();
    double size = std::min(std::abs(wanted), fastest_pace);
    while (size > std::abs(pace())) {
        faster.pace = std::copysign(speed_margin * size, wanted);
        if (!guard().check_start(time_s(), faster)) break;
        size = std::max(0.8 * size - 0.01, std::abs(pace()));
    }
    clock_.pace.target = std::copysign(size, wanted);
}

double Playback::beat_s() const {
    return scene().time_base.beat_s *
           (timing_.loop_frames > 0 ? timing_.loop_s() / scene().time_base.loop_s : 1);
}

void Playback::follow_taps(double tapped_beat_s) {
    if (!timing_.has_own_clock()) set_pace(std::copysign(beat_s() / tapped_beat_s, pace()));
    tapped_beat_s_ = tapped_beat_s;
}

void Playback::act(const KeyBinding& binding, double now_s) {
    constexpr double degree = std::numbers::pi / 180;
    const double amount = binding.amount;
    switch (binding.action) {
        case Action::pause:
            return pause(!is_paused());
        case Action::step:
            pause(true);
            return seek(time_s() + timing_.fps.seconds(binding.amount));
        case Action::restart:
            return restart();
        case Action::speed:
            return set_pace(std::copysign(
                std::max(std::abs(pace()) * std::exp2(amount / 3), slowest_pace), pace()));
        case Action::reverse:
            return set_pace(-pace());
        case Action::spiral_speed:
            return set_pace(pace() + amount / 4);
        case Action::stop:
            return set_pace(0);
        case Action::steer_across:
            return move_target(shift_x_, 60 * amount, 900);
        case Action::steer_down:
            return move_target(shift_y_, 60 * amount, 540);
        case Action::roll:
            return move_target(turn_rate_, 10 * degree * amount, 120 * degree);
        case Action::tap:
            if (const auto tapped_s = clock_.tap(now_s)) {
                follow_taps(*tapped_s);
                clock_.align(beat_s());
            }
            return;
        default:
            return;
    }
}

void Playback::press(int key) {
    // After stepping back, what was pressed later has not happened.
    constexpr int64_t most_waiting = 16;
    const int64_t now = timing_.native_frame(time_s());
    if (!script_.empty() && script_.back().frame > now + most_waiting)
        std::erase_if(script_, [&](const KeyPress& press) { return press.frame >= now; });
    const int64_t frame = script_.empty() ? now : std::max(now, script_.back().frame + 1);
    if (frame > now + most_waiting) return;
    script_.push_back({frame, key});
    // One key can make a full screen flash. Stars get there slowly enough for `draw` to see it.
    const double pressed_s =
        time_s() + static_cast<double>(frame - now) / timing_.video_mode->frames_per_second;
    LiveInput after = input();
    after.pace *= speed_margin;
    // A key that is held at the limit is not checked again at each repeat.
    const std::pair attempt{key, script_.size()};
    if (refused_press_ == attempt ||
        (timing_.fills_screen() && guard().check_start(pressed_s, after))) {
        refused_press_ = attempt;
        script_.pop_back();
    }
    is_stale_ = true;
}

LiveInput Playback::input() const {
    return {clock_.pace.value, turn_, turn_rate_.value, {shift_x_.value, shift_y_.value}, script_};
}

bool Playback::draw() {
    if (!is_stale_ || guard_.is_holding(now_s_)) return false;
    LiveInput now = input();
    Renderer& renderer = renderer_.at_size(size_.value_or(timing_.size));
    renderer.steer(now);
    renderer.draw(time_s(), frame_);
    is_restarted_ = false;
    // The guard looks ahead at the pace and the roll that the keys have asked for.
    now.pace = is_paused() ? 0 : pace();
    now.turn_rate = turn_rate_.target;
    const Failure flashing = guard().admit(image(), now_s_, time_s(), now);
    is_stale_ = is_holding_back_ = flashing.has_value();
    if (flashing && !is_paused()) stop_flashing(*flashing);
    return !flashing;
}

void Playback::stop_flashing(const Error& cause) {
    const bool was_hurried = std::abs(pace()) > 1;
    if (was_hurried) {
        clock_.pace = {std::copysign(std::max(std::abs(pace()) / 2, 1.0), pace())};
    } else {
        pause(true);
    }
    alarm_ = cause;
    alarm_->message = fmt::format("{}, because more than three flashes a second can cause seizures",
                                  was_hurried ? "slowed down" : "paused");
}

Image Playback::full_picture() const {
    if (!options_.coarse) return image();
    Renderer renderer = renderer_.make_renderer(timing_.size, {.workers = options_.workers});
    renderer.steer(input());
    Frame frame;
    renderer.draw(time_s(), frame);
    return frame.image();
}

int64_t fresh_seed(Scene scene) {
    std::random_device random;
    while (true) {
        scene.seed = random() % 1'000'000;
        if (scene.classic() == nullptr || scene.classic()->is_good_seed(scene.classic_seed()))
            return scene.seed;
    }
}

}  // namespace starwheel
