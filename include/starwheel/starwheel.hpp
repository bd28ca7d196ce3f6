// Starwheel for C++11 and later: owners for the handles of starwheel.h, which documents each call.
// Nothing here throws.
#ifndef STARWHEEL_STARWHEEL_HPP
#define STARWHEEL_STARWHEEL_HPP

#include <starwheel/starwheel.h>

#include <memory>
#include <string>
#include <vector>

// NOLINTBEGIN(modernize-use-nodiscard, modernize-concat-nested-namespaces): those need C++17.
namespace starwheel {
inline namespace v1 {

// True if there was one.
class Error {
public:
    explicit Error(starwheel_error* error = nullptr) : error_(error, starwheel_error_free) {}

    explicit operator bool() const { return error_ != nullptr; }
    const starwheel_error* operator->() const { return error_.get(); }
    const char* message() const { return error_ ? error_->message : ""; }

private:
    std::unique_ptr<starwheel_error, void (*)(starwheel_error*)> error_;
};

// True if it has its value.
template <class T>
struct Result {
    T value;
    Error error;

    explicit operator bool() const { return !error; }
    T& operator*() { return value; }
    T* operator->() { return &value; }
};

class Sound {
public:
    explicit Sound(starwheel_sound* sound = nullptr) : sound_(sound, starwheel_sound_free) {}

    static Result<Sound> create(int sample_rate, int channels) {
        starwheel_sound* sound = nullptr;
        starwheel_error* const error = starwheel_sound_new(sample_rate, channels, &sound);
        return {Sound(sound), Error(error)};
    }
    static Result<Sound> create_live(int sample_rate, int channels) {
        starwheel_sound* sound = nullptr;
        starwheel_error* const error = starwheel_sound_new_live(sample_rate, channels, &sound);
        return {Sound(sound), Error(error)};
    }

    Error push(const float* samples, size_t frames) {
        return Error(starwheel_sound_push(get(), samples, frames));
    }
    Error finish() { return Error(starwheel_sound_finish(get())); }
    Error advance(double seconds) { return Error(starwheel_sound_advance(get(), seconds)); }
    const starwheel_sound_info& info() const { return *starwheel_sound_describe(get()); }
    Error waveform(double from_seconds, double to_seconds, std::vector<float>& heights) const {
        return Error(starwheel_sound_waveform(get(), from_seconds, to_seconds, heights.data(),
                                              heights.size()));
    }

    starwheel_sound* get() const { return sound_.get(); }

private:
    std::unique_ptr<starwheel_sound, void (*)(starwheel_sound*)> sound_;
};

class Scene {
public:
    explicit Scene(starwheel_scene* scene = nullptr) : scene_(scene, starwheel_scene_free) {}

    static Result<Scene> open(const std::string& name) {
        starwheel_scene* scene = nullptr;
        starwheel_error* const error = starwheel_scene_open(name.c_str(), &scene);
        return {Scene(scene), Error(error)};
    }
    static Result<Scene> parse(const std::string& toml, const std::string& origin = "scene") {
        starwheel_scene* scene = nullptr;
        starwheel_error* const error =
            starwheel_scene_parse(toml.data(), toml.size(), origin.c_str(), &scene);
        return {Scene(scene), Error(error)};
    }

    Result<Scene> copy() const {
        starwheel_scene* scene = nullptr;
        starwheel_error* const error = starwheel_scene_copy(get(), &scene);
        return {Scene(scene), Error(error)};
    }

    Error set(const std::string& key, const std::string& value) {
        return Error(starwheel_scene_set(get(), key.c_str(), value.c_str()));
    }
    Error set_number(const std::string& key, double value) {
        return Error(starwheel_scene_set_number(get(), key.c_str(), value));
    }
    Error set_boolean(const std::string& key, bool value) {
        return Error(starwheel_scene_set_boolean(get(), key.c_str(), value ? 1 : 0));
    }
    Error set_text(const std::string& key, const std::string& value) {
        return Error(starwheel_scene_set_text(get(), key.c_str(), value.c_str()));
    }
    Error set_color(const std::string& key, starwheel_color color) {
        return Error(starwheel_scene_set_colors(get(), key.c_str(), &color, 1));
    }
    Error set_colors(const std::string& key, const std::vector<starwheel_color>& colors) {
        return Error(starwheel_scene_set_colors(get(), key.c_str(), colors.data(), colors.size()));
    }
    Error reset(const std::string& key) { return Error(starwheel_scene_reset(get(), key.c_str())); }

    std::vector<std::string> addable_effects() const {
        std::vector<std::string> all;
        while (const char* next = starwheel_scene_addable_effect_at(get(), all.size()))
            all.emplace_back(next);
        return all;
    }
    Error add_layer(const std::string& effect) {
        return Error(starwheel_scene_add_layer(get(), effect.c_str()));
    }
    Error duplicate_layer(int layer) {
        return Error(starwheel_scene_duplicate_layer(get(), layer));
    }
    Error move_layer(int layer, int to) {
        return Error(starwheel_scene_move_layer(get(), layer, to));
    }
    Error remove_layer(int layer) { return Error(starwheel_scene_remove_layer(get(), layer)); }

    bool follows_sound() const { return starwheel_scene_follows_sound(get()) != 0; }
    Error lend_sound(const Sound& sound) {
        return Error(starwheel_scene_lend_sound(get(), sound.get()));
    }

    std::string toml() const { return starwheel_scene_toml(get()); }
    std::vector<starwheel_parameter> parameters() {
        std::vector<starwheel_parameter> all;
        while (const auto* next = starwheel_scene_parameter_at(get(), all.size()))
            all.push_back(*next);
        return all;
    }

    starwheel_scene* get() const { return scene_.get(); }

private:
    std::unique_ptr<starwheel_scene, void (*)(starwheel_scene*)> scene_;
};

class Document {
public:
    explicit Document(starwheel_document* document = nullptr)
        : document_(document, starwheel_document_free) {}

    static Result<Document> create(const Scene& scene) {
        starwheel_document* document = nullptr;
        starwheel_error* const error = starwheel_document_new(scene.get(), &document);
        return {Document(document), Error(error)};
    }

    Result<Scene> scene() const {
        starwheel_scene* copy = nullptr;
        starwheel_error* const error = starwheel_document_scene(get(), &copy);
        return {Scene(copy), Error(error)};
    }
    Error change(const Scene& changed, bool continues = false) {
        return Error(starwheel_document_change(get(), changed.get(), continues ? 1 : 0));
    }
    bool can_undo() const { return starwheel_document_can_undo(get()) != 0; }
    bool can_redo() const { return starwheel_document_can_redo(get()) != 0; }
    Error undo() { return Error(starwheel_document_undo(get())); }
    Error redo() { return Error(starwheel_document_redo(get())); }

    starwheel_document* get() const { return document_.get(); }

private:
    std::unique_ptr<starwheel_document, void (*)(starwheel_document*)> document_;
};

class Renderer {
public:
    explicit Renderer(starwheel_renderer* renderer = nullptr)
        : renderer_(renderer, starwheel_renderer_free) {}

    static Result<Renderer> create(const Scene& scene, const starwheel_options& options = {}) {
        starwheel_renderer* renderer = nullptr;
        starwheel_error* const error = starwheel_renderer_new(scene.get(), &options, &renderer);
        return {Renderer(renderer), Error(error)};
    }
    static Result<Renderer> create_unchecked(const Scene& scene,
                                             const starwheel_options& options = {}) {
        starwheel_renderer* renderer = nullptr;
        starwheel_error* const error =
            starwheel_renderer_new_unchecked(scene.get(), &options, &renderer);
        return {Renderer(renderer), Error(error)};
    }

    const starwheel_info& info() const { return *starwheel_renderer_info(get()); }
    Error draw(double seconds, const starwheel_buffer& buffer) {
        return Error(starwheel_draw(get(), seconds, &buffer));
    }
    Result<const uint8_t*> draw_kept(double seconds, int width, int height) {
        const uint8_t* pixels = nullptr;
        starwheel_error* const error = starwheel_draw_kept(get(), seconds, width, height, &pixels);
        return {pixels, Error(error)};
    }
    Error change(const Scene& changed, double seconds, int* is_smooth = nullptr) {
        return Error(starwheel_renderer_change(get(), changed.get(), seconds, is_smooth));
    }
    Error seek(double from_seconds, double to_seconds) {
        return Error(starwheel_renderer_seek(get(), from_seconds, to_seconds));
    }
    void forget_assets() { starwheel_renderer_forget_assets(get()); }
    Error guard_clock(double now_seconds, double speed = 1) {
        return Error(starwheel_guard_clock(get(), now_seconds, speed));
    }
    void guard_continue(Renderer& previous) { starwheel_guard_continue(get(), previous.get()); }
    Error check_ahead(int width, int height, double speed, double seconds) {
        return Error(starwheel_check_ahead(get(), width, height, speed, seconds));
    }
    Error check(int width, int height, double speed = 1, double most_seconds = 0) {
        return Error(starwheel_check(get(), width, height, speed, most_seconds));
    }
    Error check_part(int width, int height, double speed, double from_seconds, double seconds) {
        return Error(starwheel_check_part(get(), width, height, speed, from_seconds, seconds));
    }

    starwheel_renderer* get() const { return renderer_.get(); }

private:
    std::unique_ptr<starwheel_renderer, void (*)(starwheel_renderer*)> renderer_;
};

inline std::vector<starwheel_preset> presets() {
    std::vector<starwheel_preset> all;
    while (const auto* next = starwheel_preset_at(all.size())) all.push_back(*next);
    return all;
}

}  // namespace v1
}  // namespace starwheel
// NOLINTEND(modernize-use-nodiscard, modernize-concat-nested-namespaces)

#endif
