#pragma once

#include <tbb/task_arena.h>

#include <memory>
#include <optional>
#include <span>
#include <starwheel/starwheel.hpp>

#include "obs/settings.h"
#include "platform/file_watcher.h"

namespace starwheel::obs_plugin {

// Plays the scene that the settings ask for: keeps its time, reloads its files and guards against
// flashing. If new settings fail, the scene that was playing plays on.
class Player {
public:
    struct Request {
        double shown_s;                    // The viewer's clock, which stops while hidden.
        std::optional<Settings> settings;  // If they have changed.
        bool restart;
        bool is_picture_lost;  // The last one was never shown.
    };

    // Nothing if the last picture should stay. The pixels last until the next call.
    std::optional<Picture> draw(const Request& request, std::span<const float> samples);

    [[nodiscard]] const Status& status() const { return status_; }

private:
    struct Playing {
        Settings settings;
        bool has_countdown = false;
        std::unique_ptr<tbb::task_arena> threads;
        Sound sound;  // Null unless the scene follows one.
        Renderer renderer;
    };

    void advance_clock(double shown_s);
    void take_settings(const Settings& settings);
    bool have_files_changed();
    std::string load();
    Error replace_renderer(Scene& scene, bool listens);
    void restart();
    [[nodiscard]] double speed() const;
    [[nodiscard]] double duration_s() const;
    [[nodiscard]] bool has_picture_changed() const;
    bool may_draw();
    Result<const uint8_t*> draw_guarded();

    Settings wanted_;
    std::optional<Playing> playing_;
    FileWatcher watcher_;
    Status status_;
    std::string load_problem_;
    std::string draw_problem_;

    double shown_s_ = 0;
    double polled_s_ = 0;
    double retry_s_ = 0;  // While there is a `draw_problem_`.
    double time_s_ = 0;   // The scene's.
    std::optional<double> drawn_s_;
    bool is_starting_ = false;
};

}  // namespace starwheel::obs_plugin
