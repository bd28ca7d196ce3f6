#include "obs/render_thread.h"

#include <util/threading.h>

#include <utility>

#include "obs/player.h"

namespace starwheel::obs_plugin {

RenderThread::RenderThread(std::function<void()> status_changed)
    : status_changed_(std::move(status_changed)), thread_([this] { run(); }) {}

RenderThread::~RenderThread() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void RenderThread::request() {
    is_requested_ = true;
    wake_.notify_one();
}

void RenderThread::set_settings(Settings settings) {
    const std::lock_guard lock(mutex_);
    settings_ = std::move(settings);
    request();
}

void RenderThread::set_shown(bool is_shown) {
    const std::lock_guard lock(mutex_);
    is_shown_ = is_shown;
    samples_.clear();
    if (is_requested_) request();
}

void RenderThread::restart() {
    const std::lock_guard lock(mutex_);
    if (!status_.plays_once || std::exchange(restarted_s_, shown_s_) == shown_s_) return;
    must_restart_ = true;
    request();
}

void RenderThread::add_samples(std::span<const float> samples) {
    // Some seconds' worth. Only a thread that is busy loading falls so far behind.
    constexpr size_t most_samples = 1 << 17;
    const std::lock_guard lock(mutex_);
    if (!is_shown_) return;
    if (samples_.size() > most_samples) samples_.clear();
    samples_.insert(samples_.end(), samples.begin(), samples.end());
}

void RenderThread::advance(double step_s, const std::function<void(const Picture&)>& upload) {
    std::unique_lock lock(mutex_);
    if (finished_) {
        // The audio thread must not wait for the upload.
        const Picture picture = *finished_;
        lock.unlock();
        upload(picture);
        lock.lock();
        finished_.reset();
    }
    shown_s_ += step_s;
    request();
}

Status RenderThread::status() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

void RenderThread::run() {
    os_set_thread_name("starwheel");
    Player player;
    std::vector<float> samples;
    std::unique_lock lock(mutex_);
    while (true) {
        wake_.wait(lock,
                   [&] { return is_stopping_ || (is_requested_ && !(finished_ && is_shown_)); });
        if (is_stopping_) return;
        is_requested_ = false;
        const Player::Request next{.shown_s = shown_s_,
                                   .settings = std::exchange(settings_, std::nullopt),
                                   .restart = std::exchange(must_restart_, false),
                                   .is_picture_lost = finished_.has_value()};
        finished_.reset();
        samples.clear();
        samples.swap(samples_);
        lock.unlock();

        const std::optional<Picture> picture = player.draw(next, samples);

        lock.lock();
        finished_ = picture;
        if (player.status() == status_) continue;
        // Notes can change with each letter typed, and showing them would take the cursor away.
        status_.notes = player.status().notes;
        if (std::exchange(status_, player.status()) == player.status()) continue;
        lock.unlock();
        status_changed_();
        lock.lock();
    }
}

}  // namespace starwheel::obs_plugin
