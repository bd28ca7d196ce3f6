#pragma once

#include <SDL.h>

#include <memory>

#include "window/host_window.h"
#include "window/streaming_texture.h"
#include "window/window.h"

namespace starwheel {

// One window and its SDL renderer. It must outlive the textures made with that renderer.
class Display {
public:
    static Result<std::unique_ptr<Display>> open(const WindowRequest& request, Size size);
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();

    [[nodiscard]] SDL_Window* window() const { return window_; }
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }
    // The size in device pixels; 0 x 0 once a host's window is gone.
    Size pixels();
    [[nodiscard]] bool is_visible() const;
    void set_title(const std::string& title);
    void toggle_full_screen();
    void move_to_next_monitor();

    // Waits for an event. Returns false when the next frame is due instead, which for a still
    // picture or a hidden window is only a few times a second.
    bool next_event(SDL_Event& event, bool is_moving);
    // Maps the window. Call it just before the first picture, so that it is never seen empty.
    void show();

private:
    Display() = default;
    Failure create_window(const WindowRequest& request, Size size);
    Failure adopt_window(uint64_t id);
    [[nodiscard]] double frame_s() const;

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    std::unique_ptr<HostWindow> host_;
    std::optional<double> most_fps_;
    bool is_full_screen_ = false;
    bool was_shown_ = false;
    bool has_vsync_ = false;
    std::string title_;
    double frame_due_s_ = 0;
    double wait_until_s_ = 0;
};

// The key's code in the table of key bindings, or 0 if it has none.
int key_of(const SDL_Keysym& key);

}  // namespace starwheel
