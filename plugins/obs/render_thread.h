#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <thread>

#include "obs/settings.h"

namespace starwheel::obs_plugin {

// Runs a `Player` on a thread of its own, a frame ahead of OBS. The thread sleeps until it is asked
// for something, and holds the lock only to pass requests and results, so no caller waits for it.
class RenderThread {
public:
    // `status_changed` is called on that thread, when the properties need to be shown afresh.
    explicit RenderThread(std::function<void()> status_changed);
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    ~RenderThread();

    void set_settings(Settings settings);
    void set_shown(bool is_shown);
    // Takes a scene that plays once back to its start.
    void restart();
    // Mono. Samples are dropped while the source is hidden.
    void add_samples(std::span<const float> samples);

    // Hands a finished picture to `upload`, if there is one, and asks for that of `step_s` later.
    void advance(double step_s, const std::function<void(const Picture&)>& upload);

    [[nodiscard]] Status status() const;

private:
    void run();
    void request();

    std::function<void()> status_changed_;

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    bool is_stopping_ = false;
    bool is_shown_ = false;
    bool is_requested_ = false;
    std::optional<Settings> settings_;
    double shown_s_ = 0;  // How long the source has been on show, in all.
    double restarted_s_ = 0;
    bool must_restart_ = false;
    std::vector<float> samples_;
    // Its pixels are the renderer's own, so nothing is drawn until it has been taken or dropped.
    std::optional<Picture> finished_;
    Status status_;

    std::thread thread_;
};

}  // namespace starwheel::obs_plugin
