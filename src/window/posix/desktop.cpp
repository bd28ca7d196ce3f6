#include "window/desktop.h"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "platform/file_system.h"

namespace starwheel {
namespace {

#ifdef __APPLE__
constexpr bool has_display_server = false;
#else
constexpr bool has_display_server = true;
#endif

bool is_set(const char* variable) {
    const char* const value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

// Without a graphics card, OpenGL is emulated: slow to start, and slower than copying pixels.
bool has_graphics_card() {
    return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"}, path_exists);
}

}  // namespace

std::optional<VideoSetup> choose_video_driver(const WindowRequest& request) {
    if (!has_display_server) return VideoSetup{.has_vsync = true};
    // Without a display server, SDL would fall back on its offscreen driver.
    const bool wayland = is_set("WAYLAND_DISPLAY") && !request.host_window;
    if (!is_set("SDL_VIDEODRIVER") && !wayland && !is_set("DISPLAY")) return std::nullopt;
    SDL_SetHint(SDL_HINT_VIDEODRIVER, wayland ? "wayland,x11" : "x11");
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "starwheel", 0);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // The designer's curves and small print need OpenGL's filtering even so.
    const bool plain = request.host_window || (!wayland && !has_graphics_card() &&
                                               request.kind != WindowRequest::Kind::designer);
    return VideoSetup{plain, !plain && has_graphics_card()};
}

// The window manager keeps the title bar within reach.
Size room_for_window(int monitor) {
    SDL_Rect bounds{};
    SDL_GetDisplayBounds(monitor, &bounds);
    return {bounds.w, bounds.h};
}

bool screensaver_covers_desktop() {
    return false;
}

}  // namespace starwheel
