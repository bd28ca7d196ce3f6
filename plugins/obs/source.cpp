// The module that OBS loads, and its one kind of source. LICENSE says how it may be distributed.
#include <obs-module.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <string>
#include <utility>

#include "obs/audio_input.h"
#include "obs/properties.h"
#include "obs/render_thread.h"
#include "obs/texture.h"

namespace starwheel::obs_plugin {
namespace {

FrameSize canvas_size() {
    obs_video_info video{};
    obs_get_video_info(&video);
    return {static_cast<int>(video.base_width), static_cast<int>(video.base_height)};
}

// OBS calls `update`, `show`, `tick` and `render` on its graphics thread.
class Source {
public:
    Source(obs_data_t* data, obs_source_t* source)
        : source_(source),
          thread_([source] { obs_source_update_properties(source); }),
          audio_([this](std::span<const float> samples) { thread_.add_samples(samples); }) {
        update(data);
    }

    [[nodiscard]] FrameSize size() const { return size_; }

    void update(obs_data_t* data) {
        std::unique_lock lock(data_mutex_);
        settings_ = read_settings(data);
        const std::string audio_source = obs_data_get_string(data, audio_source_key);
        lock.unlock();
        audio_.follow(audio_source);
        send_settings();
    }

    // A scene that plays once goes back as it is hidden, so its first picture is ready in time.
    void show(bool is_shown) {
        is_shown_ = is_shown;
        thread_.set_shown(is_shown);
        if (!is_shown) restart();
    }

    void restart() { thread_.restart(); }

    void tick(float step_s) {
        since_reconnect_s_ += step_s;
        if (since_reconnect_s_ > 0.5F) {
            since_reconnect_s_ = 0;
            audio_.reconnect();
        }
        if (!is_shown_) return;
        if (wanted_size() != size()) send_settings();
        thread_.advance(step_s, [this](const Picture& picture) { texture_.upload(picture); });
    }

    void render() const { texture_.draw(size_); }

    // Stores the audio source's new name, if it has been renamed.
    void save(obs_data_t* data) {
        const std::string name = audio_.present_name();
        const char* const stored = obs_data_get_string(data, audio_source_key);
        if (name.empty() || *stored == '\0' || OBSSourceAutoRelease(obs_get_source_by_name(stored)))
            return;
        const std::lock_guard lock(data_mutex_);
        obs_data_set_string(data, audio_source_key, name.c_str());
    }

    obs_properties_t* properties() {
        const OBSDataAutoRelease data = obs_source_get_settings(source_);
        const Status status = thread_.status();
        save(data);
        {
            const std::lock_guard lock(data_mutex_);
            set_scene_defaults(status, data);
        }
        return make_properties(status, [](obs_properties_t*, obs_property_t*, void* source) {
            static_cast<Source*>(source)->restart();
            return false;
        });
    }

private:
    [[nodiscard]] FrameSize wanted_size() const {
        return settings_.size.width > 0 ? settings_.size : canvas_size();
    }

    void send_settings() {
        Settings sized = settings_;
        size_ = sized.size = wanted_size();
        thread_.set_settings(std::move(sized));
    }

    obs_source_t* source_;
    std::mutex data_mutex_;  // OBS's settings have no lock, and a write can move them in memory.
    Settings settings_;
    std::atomic<FrameSize> size_;
    bool is_shown_ = false;
    float since_reconnect_s_ = 0;
    Texture texture_;
    RenderThread thread_;
    AudioInput audio_;
};

Source& source_at(void* data) {
    return *static_cast<Source*>(data);
}

void* create_source(obs_data_t* data, obs_source_t* source) try {
    return new Source(data, source);
} catch (const std::exception& error) {
    blog(LOG_ERROR, "starwheel: %s", error.what());
    return nullptr;
}

// OBS also asks for the properties of a kind of source, with no source at hand.
obs_properties_t* properties_of(void* data) {
    if (data != nullptr) return source_at(data).properties();
    return make_properties({}, nullptr);
}

obs_source_info source_info() {
    obs_source_info info{};
    info.id = "starwheel";
    info.type = OBS_SOURCE_TYPE_INPUT;
    info.output_flags = OBS_SOURCE_VIDEO | OBS_SOURCE_CUSTOM_DRAW;
    info.icon_type = OBS_ICON_TYPE_MEDIA;
    info.get_name = [](void*) { return "Starwheel"; };
    info.create = create_source;
    info.destroy = [](void* data) { delete &source_at(data); };
    info.get_width = [](void* data) { return static_cast<uint32_t>(source_at(data).size().width); };
    info.get_height = [](void* data) {
        return static_cast<uint32_t>(source_at(data).size().height);
    };
    info.get_defaults = set_defaults;
    info.get_properties = properties_of;
    info.update = [](void* data, obs_data_t* settings) { source_at(data).update(settings); };
    info.save = [](void* data, obs_data_t* settings) { source_at(data).save(settings); };
    info.show = [](void* data) { source_at(data).show(true); };
    info.hide = [](void* data) { source_at(data).show(false); };
    // In studio mode a source is shown in the preview first, and goes live later.
    info.activate = [](void* data) { source_at(data).restart(); };
    info.video_tick = [](void* data, float step_s) { source_at(data).tick(step_s); };
    info.video_render = [](void* data, gs_effect_t*) { source_at(data).render(); };
    return info;
}

}  // namespace
}  // namespace starwheel::obs_plugin

OBS_DECLARE_MODULE()

const char* obs_module_description() {
    return "Starfields and spirals, drawn live";
}

bool obs_module_load() {
    const obs_source_info info = starwheel::obs_plugin::source_info();
    obs_register_source(&info);
    return true;
}
