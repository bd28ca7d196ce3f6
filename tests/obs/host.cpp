#include "host.h"

#include <obs-nix-platform.h>
#include <util/base.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>

// Xlib's header defines macros, such as Status and None, that other files of a batch cannot bear.
extern "C" _XDisplay* XOpenDisplay(const char* name);
extern "C" int XCloseDisplay(_XDisplay* display);

namespace starwheel::test {
namespace {

void require(bool is_done, const std::string& what) {
    if (!is_done) throw std::runtime_error("could not " + what);
}

void log_errors(int level, const char* format, va_list arguments, void* /*unused*/) {
    if (level > LOG_ERROR) return;
    std::vfprintf(stderr, format, arguments);
    std::fputc('\n', stderr);
}

}  // namespace

ObsHost::ObsHost() : display_(XOpenDisplay(nullptr)) {
    require(display_ != nullptr, "open the X display");
    base_set_log_handler(log_errors, nullptr);
    obs_set_nix_platform(OBS_NIX_PLATFORM_X11_EGL);
    obs_set_nix_platform_display(display_);
    require(obs_startup("en-US", nullptr, nullptr), "start libobs");
    const obs_audio_info audio{sample_rate, SPEAKERS_STEREO};
    require(obs_reset_audio(&audio), "start the audio");
    reset_video(VIDEO_FORMAT_BGRA);
    obs_module_t* module = nullptr;
    require(obs_open_module(&module, OBS_PLUGIN, "") == MODULE_SUCCESS && obs_init_module(module),
            "load " OBS_PLUGIN);
    scene_ = obs_scene_create("scene");
    obs_set_output_source(0, obs_scene_get_source(scene_));
}

ObsHost::~ObsHost() {
    obs_remove_raw_video_callback(take_frame, this);
    obs_set_output_source(0, nullptr);
    items_.clear();
    scene_ = nullptr;
    obs_shutdown();
    XCloseDisplay(display_);
}

void ObsHost::reset_video(video_format format) {
    if (obs_video_active()) obs_remove_raw_video_callback(take_frame, this);
    obs_video_info video{.graphics_module = "libobs-opengl",
                         .fps_num = fps,
                         .fps_den = 1,
                         .base_width = width,
                         .base_height = height,
                         .output_width = width,
                         .output_height = height,
                         .output_format = format,
                         .adapter = 0,
                         .gpu_conversion = true,
                         .colorspace = VIDEO_CS_SRGB,
                         .range = VIDEO_RANGE_FULL,
                         .scale_type = OBS_SCALE_POINT};
    require(obs_reset_video(&video) == OBS_VIDEO_SUCCESS, "start the video");
    const video_scale_info rgba{VIDEO_FORMAT_RGBA, width, height, video.range, video.colorspace};
    obs_add_raw_video_callback(&rgba, take_frame, this);
}

OBSSceneItem ObsHost::add(const std::string& settings) {
    return items_.emplace_back(obs_scene_add(scene_, make_source(settings)));
}

void ObsHost::clear() {
    // Not from within obs_scene_enum_items, where releasing a source can deadlock libobs 29.
    for (const OBSSceneItem& item : items_) obs_sceneitem_remove(item);
    items_.clear();
    obs_wait_for_destroy_queue();
}

void ObsHost::take_frame(void* host, video_data* frame) {
    ObsHost& self = *static_cast<ObsHost*>(host);
    const std::lock_guard lock(self.mutex_);
    self.frame_.clear();
    for (size_t y = 0; y < height; ++y) {
        self.frame_.append(reinterpret_cast<const char*>(frame->data[0] + y * frame->linesize[0]),
                           size_t{4} * width);
    }
    ++self.frames_;
    self.arrived_.notify_all();
}

std::string ObsHost::next_frame() {
    std::unique_lock lock(mutex_);
    require(arrived_.wait_for(lock, std::chrono::minutes(1),
                              [&, seen = frames_] { return frames_ > seen; }),
            "get a frame");
    return frame_;
}

OBSSourceAutoRelease make_source(const std::string& settings) {
    const OBSDataAutoRelease data = obs_data_create_from_json(settings.c_str());
    require(data != nullptr, "read " + settings);
    return obs_source_create_private("starwheel", "stars", data);
}

void update_source(obs_source_t* source, const std::string& settings) {
    const OBSDataAutoRelease data = obs_data_create_from_json(settings.c_str());
    require(data != nullptr, "read " + settings);
    obs_source_update(source, data);
}

ThreadUse threads_named(const std::string& prefix) {
    ThreadUse use;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        std::string name;
        std::getline(std::ifstream(task.path() / "comm"), name);
        double cpu_ns = 0;
        if (!name.starts_with(prefix) || !(std::ifstream(task.path() / "schedstat") >> cpu_ns))
            continue;
        ++use.count;
        use.cpu_s += cpu_ns / 1e9;
    }
    return use;
}

}  // namespace starwheel::test
