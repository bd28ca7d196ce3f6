#include "live/player_session.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "base/integer.h"
#include "base/text.h"
#include "export/png/encoder.h"
#include "scene/edit.h"
#include "scene/presets.h"

namespace starwheel {
namespace {

// Two changes make a flash, so this allows at most 1.5 a second.
constexpr double abrupt_gap_s = 1.0 / 3;
constexpr size_t most_waiting_keys = 8;

RenderOptions with_workers(RenderOptions options, Threads& threads) {
    options.workers = threads.workers();
    return options;
}

}  // namespace

SceneRequest preset_with_song(std::string_view name, const Scene& other) {
    SceneRequest request{std::string(name)};
    if (!other.sound_path.empty()) request.overrides.push_back({"audio", other.sound_path, {}});
    return request;
}

PlayerSession::PlayerSession(const LiveRequest& request, unsigned scopes, RenderOptions options)
    : request_(request.scene),
      first_request_(request.scene),
      live_sound_(request.sound),
      scopes_(scopes),
      threads_(request.threads),
      playback_(with_workers(std::move(options), threads_)) {}

Result<std::unique_ptr<PlayerSession>> PlayerSession::open(const LiveRequest& request,
                                                           unsigned scopes, RenderOptions options) {
    std::unique_ptr<PlayerSession> session(new PlayerSession(request, scopes, std::move(options)));
    session->playback_.pause(request.paused);
    session->playback_.seek(request.start_s);
    if (auto failure = session->load()) return *failure;
    return session;
}

Failure PlayerSession::load() {
    watcher_.clear();
    if (names_a_file(name())) watcher_.add(name());
    auto scene = request_.load();
    if (!scene) return scene.error();
    scene->sound = live_sound_;
    Failure failure = assets_.prepare(*scene);
    for (const std::string& path : assets_.paths()) watcher_.add(path);
    playback_.drop_caches();
    return failure ? failure : playback_.set_scene_if_safe(std::move(*scene));
}

void PlayerSession::reload() {
    const Failure failure = load();
    error_ = failure ? describe_for_commands(*failure) : "";
}

// A file is read once it has stopped changing, so that half a save shows no error.
void PlayerSession::follow_files(double now_s) {
    if (now_s < next_look_s_) return;
    next_look_s_ = now_s + poll_s;
    if (watcher_.has_changed_and_settled()) reload();
}

const KeyBinding* PlayerSession::binding_for(int key) const {
    const unsigned scopes = scopes_ | playback_.scopes();
    const KeyBinding* const exact = find_binding(key, scopes);
    return exact != nullptr || classic_effect_of(key) != KeyEffect::none
               ? exact
               : find_binding(key::unshifted(key), scopes);
}

KeyEffect PlayerSession::classic_effect_of(int key) const {
    const Classic* const classic = playback_.scene().classic();
    return classic != nullptr ? classic->effect_of(key) : KeyEffect::none;
}

void PlayerSession::press(int key, bool held, double now_s) {
    const KeyBinding* const binding = binding_for(key);
    if (binding != nullptr && held && !binding->repeats()) return;
    if (binding != nullptr ? !binding->is_abrupt() : classic_effect_of(key) != KeyEffect::abrupt)
        return apply_key(key, now_s);
    // Keys that were typed wait their turn, and a key that is held must not run on after it.
    if (waiting_keys_.size() < (held ? 1 : most_waiting_keys) && (!held || now_s >= next_abrupt_s_))
        waiting_keys_.push_back(key);
    update(now_s);
}

void PlayerSession::update(double now_s) {
    playback_.advance(now_s);
    while (!waiting_keys_.empty() && now_s >= next_abrupt_s_) {
        next_abrupt_s_ = now_s + (playback_.scene().allow_flashing ? 0 : abrupt_gap_s);
        apply_key(waiting_keys_.front(), now_s);
        waiting_keys_.pop_front();
    }
    follow_files(now_s);
    if (const Failure alarm = playback_.take_alarm()) {
        notify(describe_for_commands(*alarm), now_s);
        notice_until_s_ += 20;
    }
    if (now_s > notice_until_s_) notice_.clear();
}

void PlayerSession::apply_key(int key, double now_s) {
    playback_.advance(now_s);
    if (const KeyBinding* const binding = binding_for(key))
        return act(*binding, key::unshifted(key), now_s);
    if (classic_effect_of(key) != KeyEffect::none) playback_.press(key);
}

void PlayerSession::act(const KeyBinding& binding, int key, double now_s) {
    notice_.clear();
    switch (binding.action) {
        case Action::quit:
        case Action::help:
        case Action::full_screen:
        case Action::next_monitor:
            return requests_.push_back(binding.action);
        case Action::preset:
            return change_preset(binding.amount);
        case Action::skip:
            return playback_.seek(
                std::max(playback_.time_s() + binding.amount, std::min(playback_.time_s(), 0.0)));
        case Action::save_picture:
            return save_picture(now_s);
        case Action::scale:
        case Action::arms:
        case Action::channel:
            return change_spiral(binding, key);
        case Action::restart:
            reload();
            break;
        default:
            break;
    }
    playback_.act(binding, now_s);
}

std::optional<Action> PlayerSession::take_request() {
    if (requests_.empty()) return std::nullopt;
    const Action action = requests_.front();
    requests_.pop_front();
    return action;
}

void PlayerSession::change_preset(int step) {
    // What was asked for keeps its place among those that are safe to come upon.
    std::vector<std::string> names;
    const Preset* const asked =
        names_a_file(first_request_.argument) ? nullptr : find_preset(first_request_.argument);
    if (asked == nullptr) names.push_back(first_request_.argument);
    for (const Preset& preset : presets()) {
        if (&preset == asked) names.push_back(first_request_.argument);
        if (&preset != asked && !preset.has_stripes) names.emplace_back(preset.name);
    }
    const int next =
        wrap(std::ranges::find(names, name()) - names.begin() + step, std::ssize(names));
    request_ = preset_with_song(names[static_cast<size_t>(next)], playback_.scene());
    if (find_preset(name()) != nullptr && find_preset(name())->kind != "classics") {
        std::ranges::copy_if(first_request_.overrides, std::back_inserter(request_.overrides),
                             [](const auto& given) { return given.key == "bpm"; });
    }
    if (name() == first_request_.argument) request_ = first_request_;
    // A song plays on, and so does a tapped beat.
    const double time_s = playback_.scene().sound ? playback_.time_s() : 0;
    const auto tapped_s = playback_.tapped_beat_s();
    const double beats = playback_.time_s() / playback_.beat_s();
    playback_.restart();
    reload();
    if (tapped_s) playback_.follow_taps(*tapped_s);
    if (playback_.timing().plays_once()) return;
    playback_.seek(tapped_s && time_s == 0 ? (beats - std::floor(beats)) * playback_.beat_s()
                                           : time_s);
}

void PlayerSession::change_spiral(const KeyBinding& binding, int key) {
    Scene before = playback_.scene();
    const size_t layer = *playback_.played_layer();
    const char* const name = binding.action == Action::scale  ? "twist"
                             : binding.action == Action::arms ? "arms"
                                                              : "channels";
    Constant value =
        value_of(*find_param(before.layers[layer].params(), name), playback_.time_in_loop_s());
    if (binding.action == Action::channel) {
        Channels channels = *parse_channels(std::get<std::string>(value));
        channels.toggle(key);
        value = to_string(channels);
    } else {
        value = binding.action == Action::arms
                    ? key - '0'
                    : std::get<double>(value) * std::exp2(-binding.amount / 4.0);
    }
    // A value past its range, or one that would flash, changes nothing.
    auto scene = with_value(before, layer, name, value);
    if (scene) scene->sound = live_sound_;
    if (scene && !assets_.prepare(*scene)) playback_.set_scene_if_safe(std::move(*scene));
}

void PlayerSession::save_picture(double now_s) {
    playback_.draw();
    const std::string path = unused_name(std::filesystem::path(name()).stem().string(), "png");
    const Failure failure = save_png(playback_.full_picture(), false, path);
    notify(failure ? describe(*failure) : "Saved " + printable(path), now_s);
}

void PlayerSession::notify(std::string text, double now_s) {
    notice_ = std::move(text);
    notice_until_s_ = now_s + 2.5;
}

std::vector<KeyHelp> PlayerSession::key_help() const {
    std::vector<KeyHelp> rows;
    if (const Classic* const classic = playback_.scene().classic()) {
        const auto own = classic->key_help();
        rows.assign(own.begin(), own.end());
    }
    for (const KeyBinding& binding : key_bindings()) {
        if (!binding.help.keys.empty() && (binding.scope & (scopes_ | playback_.scopes())) != 0)
            rows.push_back(binding.help);
    }
    return rows;
}

}  // namespace starwheel
