#pragma once

#include <deque>
#include <memory>

#include "assets/scene_file.h"
#include "export/threads.h"
#include "live/playback.h"
#include "platform/file_watcher.h"

namespace starwheel {

// As a command tells it.
inline std::string describe_for_commands(const Error& error) {
    return describe(error.allowed_by("pass --allow-flashing"));
}

// What the commands that play a scene have in common.
struct LiveRequest {
    SceneRequest scene = {};
    double start_s = 0;
    bool paused = false;
    int threads = 0;
    std::shared_ptr<const Sound> sound = {};  // A live one, in place of the scene's file.
};

// A preset with the song of another scene, if that has one.
SceneRequest preset_with_song(std::string_view name, const Scene& other);

// What the window and the terminal player share: a scene that reloads with its file, the keys, and
// messages for the user.
class PlayerSession {
public:
    // `scopes` are those of the front end. The renderer's workers are the session's own.
    static Result<std::unique_ptr<PlayerSession>> open(const LiveRequest& request, unsigned scopes,
                                                       RenderOptions options = {});

    Playback& playback() { return playback_; }
    [[nodiscard]] const std::string& name() const { return request_.argument; }

    // `held` is true for the repeats of a key that is down.
    void press(int key, bool held, double now_s);
    // Moves the clock on, and acts on waiting keys and changed files.
    void update(double now_s);
    // An action that only the front end can carry out.
    std::optional<Action> take_request();

    // Until it has been put right, or for a few seconds; empty if there is nothing to tell.
    [[nodiscard]] const std::string& message() const { return error_.empty() ? notice_ : error_; }
    [[nodiscard]] bool has_error() const { return !error_.empty(); }
    [[nodiscard]] std::vector<KeyHelp> key_help() const;

    // The longest that a front end should sleep between updates.
    static constexpr double poll_s = 0.1;

private:
    PlayerSession(const LiveRequest& request, unsigned scopes, RenderOptions options);

    Failure load();
    void reload();
    void follow_files(double now_s);
    void apply_key(int key, double now_s);
    void act(const KeyBinding& binding, int key, double now_s);
    void change_preset(int step);
    void change_spiral(const KeyBinding& binding, int key);
    void save_picture(double now_s);
    void notify(std::string text, double now_s);
    [[nodiscard]] const KeyBinding* binding_for(int key) const;
    [[nodiscard]] KeyEffect classic_effect_of(int key) const;

    SceneRequest request_;
    SceneRequest first_request_;
    std::shared_ptr<const Sound> live_sound_;
    unsigned scopes_;
    Threads threads_;
    Assets assets_;
    Playback playback_;
    FileWatcher watcher_;
    double next_look_s_ = 0;
    std::deque<int> waiting_keys_;
    double next_abrupt_s_ = 0;
    std::deque<Action> requests_;
    std::string error_;
    std::string notice_;
    double notice_until_s_ = 0;
};

}  // namespace starwheel
