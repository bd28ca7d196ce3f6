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

void move_target(Glide& glide, double change, double limit) {
    glide.target = std::clamp(glide.target + change, -limit, limit);
}

}  // namespace

Failure Playback::show(Scene scene) {
    if (auto failure = check_cycles(scene)) return failure;
    renderer_.reset();
    scene_ = std::move(scene);
    timing_ = timing_of(scene_);
    const double hz = scene_.allow_flashing ? 0 : fastest_cycle(scene_).hz;
    most_pace_ = timing_.has_own_clock()
                     ? 1
                     : std::clamp(live_margin * most_safe_hz / hz, 1.0, fastest_pace);
    set_pace(pace());
    clock_.pace.value = std::clamp(clock_.pace.value, -most_pace_, most_pace_);
    if (timing_.has_own_clock()) {
        clock_.pace = {1};
        seek(time_s());
    }
    guard_.reset();
    is_stale_ = true;
    return std::nullopt;
}

void Playback::resize(Size size) {
    size = {std::clamp(size.width, 1, max_side), std::clamp(size.height, 1, max_side)};
    if (std::exchange(size_, size) == size) return;
    renderer_.reset();
    is_stale_ = true;
}

void Playback::restart() {
    clock_.pace = {1};
    turn_rate_ = shift_x_ = shift_y_ = {};
    turn_ = 0;
    script_.clear();
    seek(0);
}

std::optional<size_t> Playback::played_layer() const {
    std::optional<size_t> found;
    for (size_t i = 0; i < scene_.layers.size(); ++i) {
        const Layer& layer = scene_.layers[i];
        const bool has_keys = timing_.has_own_clock() || layer.effect->key_set() != KeySet::none;
        if (has_keys && !layer.hidden && (!found || canonical_name(layer.name) == "main"))
            found = i;
    }
    return found;
}

unsigned Playback::scopes() const {
    const auto layer = played_layer();
    if (timing_.has_own_clock()) return anywhere;
    const bool spiral = layer && scene_.layers[*layer].effect->key_set() == KeySet::spiral;
    return anywhere | with_pace | (spiral ? with_spiral : with_stars);
}

double Playback::time_in_loop_s() const {
    const double loop_s = timing_.loop_s();
    return loop_s > 0 && !timing_.has_own_clock()
               ? timing_.reduce(time_s()) * loop_s / timing_.own_loop_s
               : time_s();
}

void Playback::advance(double now_s) {
    const double played_s = clock_.advance(now_s);
    if (played_s == 0) return;
    turn_ += turn_rate_.advance(played_s);
    shift_x_.advance(played_s);
    shift_y_.advance(played_s);
    guard_.advance(played_s);
    is_stale_ = true;
}

void Playback::pause(bool paused) {
    clock_.paused = paused;
    if (paused)
        seek(std::floor(time_s() * timing_.fps.per_second() + 1e-3) / timing_.fps.per_second());
}

void Playback::seek(double time_s) {
    clock_.seek(timing_.clamp_time(time_s));
    is_stale_ = true;
}

void Playback::set_pace(double pace) {
    clock_.pace.target = std::clamp(pace, -most_pace_, most_pace_);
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
            if (const auto beat_s = clock_.tap(now_s)) {
                const double own_beat_s =
                    scene_.time_base.beat_s *
                    (timing_.loop_frames > 0 ? timing_.loop_s() / scene_.time_base.loop_s : 1);
                set_pace(std::copysign(own_beat_s / *beat_s, pace()));
                clock_.align(own_beat_s);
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
    if (!scene_.allow_flashing && scene_.classic()->cycle_hz_after(script_) > most_safe_hz)
        script_.pop_back();
    is_stale_ = true;
}

LiveInput Playback::input() const {
    return {clock_.pace.value, turn_, turn_rate_.value, {shift_x_.value, shift_y_.value}, script_};
}

bool Playback::draw() {
    if (!std::exchange(is_stale_, false)) return false;
    if (!renderer_) renderer_.emplace(scene_.at_size(size_), options_);
    renderer_->steer(input());
    renderer_->draw(time_s(), frame_);
    if (!scene_.allow_flashing && guard_.finds_flashing(image())) calm_down();
    return true;
}

void Playback::calm_down() {
    const bool was_hurried = std::abs(pace()) > 1;
    most_pace_ = std::max(std::abs(pace()) / 2, 1.0);
    set_pace(pace());
    if (!was_hurried) pause(true);
    alarm_ = Error{fmt::format("{}, because more than three flashes a second can cause seizures",
                               was_hurried ? "slowed down" : "paused"),
                   std::string(calming_hint),
                   {scene_.origin},
                   ErrorCode::flashing};
}

Image Playback::full_picture() const {
    if (!options_.coarse) return image();
    Renderer renderer(scene_, {.workers = options_.workers});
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
