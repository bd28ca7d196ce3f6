#include "window/desktop.h"

#include <SDL.h>

#include <algorithm>

namespace starwheel {

std::optional<VideoSetup> choose_video_driver(const WindowRequest& request) {
    // Sizes are then in points, which follow each monitor's scale, and pictures still in pixels.
    const bool is_preview = request.host_window.has_value();
    if (!is_preview) SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    return VideoSetup{.draws_in_software = is_preview, .has_vsync = !is_preview};
}

// Windows puts a window where it is told, even under the taskbar or with its title off the screen.
Size room_for_window(int monitor) {
    constexpr int title_bar = 32;
    SDL_Rect whole{};
    SDL_Rect usable{};
    SDL_GetDisplayBounds(monitor, &whole);
    SDL_GetDisplayUsableBounds(monitor, &usable);
    return {whole.w - 2 * (whole.w - usable.w),
            whole.h - 2 * std::max(whole.h - usable.h, title_bar)};
}

bool screensaver_covers_desktop() {
    return true;
}

}  // namespace starwheel
