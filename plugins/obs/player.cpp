#include "obs/player.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/scene_files.h"
#include "obs/edited_scene.h"

namespace starwheel::obs_plugin {
namespace {

void run_in_arena(void* arena, int count, void (*task)(void*, int), void* context) {
    static_cast<tbb::task_arena*>(arena)->execute(
        [&] { tbb::parallel_for(0, count, [&](int index) { task(context, index); }); });
}

// A change of these takes a new renderer. One that plays judges new scenes at the size that it has.
auto renderer_settings(const Settings& settings) {
    return std::tie(settings.scene, settings.transparent, settings.threads, settings.sample_rate,
                    settings.size);
}

}  // namespace

std::optional<Picture> Player::draw(const Request& request, std::span<const float> samples) {
    advance_clock(request.shown_s);
    if (request.is_picture_lost) drawn_s_.reset();
    if (request.settings) take_settings(*request.settings);
    if (have_files_changed()) load_problem_ = load();
    if (playing_ && request.restart) restart();
    if (playing_ && playing_->sound.get() != nullptr) {
        if (!samples.empty()) playing_->sound.push(samples.data(), samples.size());
        playing_->sound.advance(time_s_);
    }

    std::optional<Picture> picture;
    if (playing_ && has_picture_changed() && may_draw()) {
        const auto pixels = draw_guarded();
        draw_problem_ = pixels.error.message();
        if (pixels) {
            picture = {pixels.value, playing_->settings.size, playing_->settings.transparent};
            drawn_s_ = time_s_;
        }
    }
    status_.problem = load_problem_.empty() ? draw_problem_ : load_problem_;
    return picture;
}

void Player::advance_clock(double shown_s) {
    const double step_s = shown_s - std::exchange(shown_s_, shown_s);
    // The time that loading took must not be cut from the scene's start.
    constexpr double longest_first_step_s = 0.05;
    if (!playing_ || step_s == 0) return;
    time_s_ +=
        speed() *
        (std::exchange(is_starting_, false) ? std::min(step_s, longest_first_step_s) : step_s);
}

void Player::take_settings(const Settings& settings) {
    const Settings before = std::exchange(wanted_, settings);
    retry_s_ = 0;
    if (playing_) playing_->settings.speed = settings.speed;
    if (!playing_ || renderer_settings(before) != renderer_settings(settings) ||
        before.edits != settings.edits)
        load_problem_ = load();
}

bool Player::have_files_changed() {
    constexpr double poll_interval_s = 0.2;
    if (shown_s_ < polled_s_ + poll_interval_s) return false;
    polled_s_ = shown_s_;
    return watcher_.has_changed_and_settled();
}

// Returns the problem, if there is one.
std::string Player::load() {
    if (playing_ && watcher_.has_changed()) playing_->renderer.forget_assets();
    watcher_.clear();
    if (status_.scene != wanted_.scene) status_ = {.scene = wanted_.scene};
    if (wanted_.scene.empty()) return "Choose a scene file.";
    if (!plugins::is_preset(wanted_.scene)) watcher_.add(wanted_.scene);
    auto edited = open_edited(wanted_.scene, wanted_.edits);
    if (!edited->controls.empty()) status_.controls = edited->controls;
    if (!edited) return edited.error.message();
    Scene& scene = edited->scene;
    plugins::watch_named_files(scene, wanted_.scene, watcher_);

    const bool is_new_scene = !playing_ || playing_->settings.scene != wanted_.scene;
    const double earlier_duration_s = playing_ ? duration_s() : 0;
    const bool listens = wanted_.sample_rate > 0 && scene.follows_sound();
    if (playing_ && renderer_settings(playing_->settings) == renderer_settings(wanted_) &&
        listens == (playing_->sound.get() != nullptr)) {
        if (const Error error = scene.lend_sound(playing_->sound)) return error.message();
        if (const Error error = playing_->renderer.change(scene, time_s_)) return error.message();
    } else if (const Error error = replace_renderer(scene, listens)) {
        return error.message();
    }
    playing_->settings = wanted_;
    playing_->has_countdown = status_.has_countdown = edited->has_countdown;
    status_.plays_once = duration_s() > 0;
    status_.notes = playing_->renderer.info().notes;
    if (wanted_.sample_rate > 0 && !listens)
        status_.notes += "this scene does not follow sound; visualizer and pulse do\n";
    drawn_s_.reset();
    draw_problem_.clear();
    if (is_new_scene || duration_s() != earlier_duration_s) {
        restart();
        is_starting_ = true;
    }
    return "";
}

Error Player::replace_renderer(Scene& scene, bool listens) {
    Sound sound;
    if (listens) {
        auto live = Sound::create_live(wanted_.sample_rate, 1);
        if (!live) return std::move(live.error);
        sound = std::move(*live);
        if (Error error = scene.lend_sound(sound)) return error;
    }
    auto threads = std::make_unique<tbb::task_arena>(
        std::min(wanted_.threads, tbb::this_task_arena::max_concurrency()));
    auto renderer = Renderer::create(scene, {.transparent = wanted_.transparent ? 1 : 0,
                                             .guard = 1,
                                             .assets = nullptr,
                                             .threads = threads->max_concurrency(),
                                             .parallel_for = run_in_arena,
                                             .user = threads.get()});
    if (!renderer) return std::move(renderer.error);
    // At a speed of 0, this checks only the size and the work of a frame.
    if (Error error = renderer->check(wanted_.size.width, wanted_.size.height, 0)) return error;
    if (playing_) renderer->guard_continue(playing_->renderer);
    playing_.emplace(
        Playing{wanted_, false, std::move(threads), std::move(sound), std::move(*renderer)});
    return Error();
}

void Player::restart() {
    playing_->renderer.seek(std::exchange(time_s_, 0), 0);
    drawn_s_.reset();
    retry_s_ = 0;
}

// A countdown counts real seconds.
double Player::speed() const {
    return playing_->has_countdown ? 1 : playing_->settings.speed;
}

double Player::duration_s() const {
    return starwheel_renderer_duration(playing_->renderer.get());
}

bool Player::has_picture_changed() const {
    if (!drawn_s_ || !draw_problem_.empty()) return true;
    // Behind a countdown that has ended, the background goes on.
    const bool has_ended = !playing_->has_countdown && duration_s() > 0 && drawn_s_ >= duration_s();
    return drawn_s_ != time_s_ && playing_->renderer.info().is_still == 0 && !has_ended;
}

// After a refusal the picture stands until the flashing is over. The guard alone would let the
// first flash of every try through.
bool Player::may_draw() {
    constexpr double retry_interval_s = 1;
    if (!draw_problem_.empty() && shown_s_ < retry_s_) return false;
    retry_s_ = shown_s_ + retry_interval_s;
    const FrameSize size = playing_->settings.size;
    return draw_problem_.empty() ||
           !playing_->renderer.check_ahead(size.width, size.height, speed(), time_s_);
}

Result<const uint8_t*> Player::draw_guarded() {
    Renderer& renderer = playing_->renderer;
    if (Error error = renderer.guard_clock(shown_s_, speed())) return {nullptr, std::move(error)};
    const FrameSize size = playing_->settings.size;
    return renderer.draw_kept(time_s_, size.width, size.height);
}

}  // namespace starwheel::obs_plugin
