#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <obs.hpp>
#include <string>
#include <vector>

struct _XDisplay;  // NOLINT(bugprone-reserved-identifier)

namespace starwheel::test {

// libobs with the plugin as built and an empty scene on its canvas, for the tests and the
// benchmark. It needs an X display, and throws if it cannot start.
class ObsHost {
public:
    static constexpr int width = 160;
    static constexpr int height = 90;
    static constexpr int fps = 20;
    static constexpr int sample_rate = 48000;

    ObsHost();
    ObsHost(const ObsHost&) = delete;
    ObsHost& operator=(const ObsHost&) = delete;
    ~ObsHost();

    // Starts the video afresh, as OBS does when its settings change. Frames still come as RGBA.
    void reset_video(video_format format);

    // A source on top of the scene, with settings in JSON.
    OBSSceneItem add(const std::string& settings);
    // Empties the scene, and waits until its sources are destroyed.
    void clear();

    // Waits for the canvas's next frame.
    std::string next_frame();

private:
    static void take_frame(void* host, video_data* frame);

    _XDisplay* display_;
    OBSSceneAutoRelease scene_;
    std::vector<OBSSceneItem> items_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::string frame_;
    int64_t frames_ = 0;
};

OBSSourceAutoRelease make_source(const std::string& settings);
void update_source(obs_source_t* source, const std::string& settings);

struct ThreadUse {
    int count = 0;
    double cpu_s = 0;
};

// Of this process's threads whose names begin so. The plugin's are named "starwheel".
ThreadUse threads_named(const std::string& prefix);

}  // namespace starwheel::test
