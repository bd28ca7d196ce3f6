#include "window/display.h"

#include <fmt/format.h>

#include <cmath>

#include "window/desktop.h"

namespace starwheel {
namespace {

Error no_display(const std::string& why) {
    return {"there is no display to open a window on" + why,
            "starwheel term plays in a terminal, and starwheel render writes a file"};
}

Error sdl_error(std::string_view doing) {
    return {.message = fmt::format("cannot {}: {}", doing, SDL_GetError()),
            .code = ErrorCode::failed};
}

}  // namespace

Result<std::unique_ptr<Display>> Display::open(const WindowRequest& request, Size size) {
    const auto video = choose_video_driver(request);
    if (!video) return no_display("");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (request.kind != WindowRequest::Kind::player)
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    const bool plain = video->draws_in_software;
    if (plain) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return no_display(fmt::format(" ({})", SDL_GetError()));

    std::unique_ptr<Display> display(new Display);
    display->most_fps_ = request.most_fps;
    if (auto failure = request.host_window ? display->adopt_window(*request.host_window)
                                           : display->create_window(request, size))
        return *failure;
    display->renderer_ = SDL_CreateRenderer(
        display->window_, -1, plain ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC);
    if (display->renderer_ == nullptr) return sdl_error("draw in the window");
    display->has_vsync_ = video->has_vsync;
    return display;
}

Failure Display::create_window(const WindowRequest& request, Size size) {
    const int monitors = SDL_GetNumVideoDisplays();
    const int monitor = request.monitor.value_or(1) - 1;
    if (monitor >= monitors)
        return Error{
            fmt::format("there {}", monitors == 1 ? "is only one monitor"
                                                  : fmt::format("are only {} monitors", monitors)),
            "",
            {"--monitor"}};
    SDL_Rect bounds{};
    SDL_GetDisplayBounds(monitor, &bounds);
    const Size room = room_for_window(monitor);
    if (size.width > room.width || size.height > room.height) size = fitted_within(size, room);
    if (request.full_screen) size = {bounds.w, bounds.h};
    const auto centred =
        static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(static_cast<unsigned>(monitor)));
    window_ = SDL_CreateWindow("Starwheel", centred, centred, size.width, size.height,
                               SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (window_ == nullptr) return sdl_error("open a window");
    if (request.full_screen) toggle_full_screen();
    return std::nullopt;
}

Failure Display::adopt_window(uint64_t id) {
    host_ = std::make_unique<HostWindow>(id);
    if (host_->size().area() == 0)
        return Error{fmt::format("there is no window {:#x} to draw in", id)};
    was_shown_ = true;  // Mapping it is up to its owner.
    window_ = SDL_CreateWindowFrom(host_->drawable());
    return window_ == nullptr ? sdl_error("draw in that window") : Failure{};
}

Display::~Display() {
    if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

Size Display::pixels() {
    Size size;
    if (host_) {
        // SDL gets no resize events for another program's window.
        const Size now = host_->size();
        SDL_GetWindowSize(window_, &size.width, &size.height);
        if (now.area() == 0) return now;
        if (now != size) SDL_SetWindowSize(window_, now.width, now.height);
    }
    SDL_GetRendererOutputSize(renderer_, &size.width, &size.height);
    return size;
}

bool Display::is_visible() const {
    if (host_) return host_->is_viewable();
    return !was_shown_ ||
           (SDL_GetWindowFlags(window_) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == 0;
}

void Display::set_title(const std::string& title) {
    if (title != title_) SDL_SetWindowTitle(window_, (title_ = title).c_str());
}

void Display::toggle_full_screen() {
    is_full_screen_ = !is_full_screen_;
    SDL_SetWindowFullscreen(window_, is_full_screen_ ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_ShowCursor(is_full_screen_ ? SDL_DISABLE : SDL_ENABLE);
}

void Display::move_to_next_monitor() {
    const int next =
        (SDL_GetWindowDisplayIndex(window_) + 1) % std::max(SDL_GetNumVideoDisplays(), 1);
    const bool was_full_screen = is_full_screen_;
    if (was_full_screen) toggle_full_screen();
    const auto centred =
        static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(static_cast<unsigned>(next)));
    SDL_SetWindowPosition(window_, centred, centred);
    if (was_full_screen) toggle_full_screen();
}

// The shortest time between frames. With vsync it is only a cap, for drivers that ignore vsync.
double Display::frame_s() const {
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(std::max(SDL_GetWindowDisplayIndex(window_), 0), &mode);
    const double refresh = mode.refresh_rate > 0 ? mode.refresh_rate : 60;
    return 1 / std::min(most_fps_.value_or(HUGE_VAL), has_vsync_ ? 1.5 * refresh : refresh);
}

bool Display::next_event(SDL_Event& event, bool is_moving) {
    if (!was_shown_) return SDL_PollEvent(&event) != 0;
    const double now_s = wall_seconds();
    if (wait_until_s_ == 0) wait_until_s_ = now_s + PlayerSession::poll_s;
    if (is_moving && is_visible()) wait_until_s_ = std::min(wait_until_s_, frame_due_s_);
    if (SDL_WaitEventTimeout(&event, static_cast<int>(std::lround(
                                         std::max(wait_until_s_ - now_s, 0.0) * 1000))) != 0) {
        wait_until_s_ = std::min(wait_until_s_, std::max(frame_due_s_, now_s));
        return true;
    }
    wait_until_s_ = 0;
    const double after_s = wall_seconds();
    if (after_s + 1e-3 >= frame_due_s_)
        frame_due_s_ = (after_s - frame_due_s_ < frame_s() ? frame_due_s_ : after_s) + frame_s();
    return false;
}

void Display::show() {
    if (!std::exchange(was_shown_, true)) SDL_ShowWindow(window_);
}

int key_of(const SDL_Keysym& key) {
    constexpr std::pair<SDL_Keycode, int> named[] = {
        {SDLK_LEFT, key::left}, {SDLK_RIGHT, key::right},    {SDLK_UP, key::up},
        {SDLK_DOWN, key::down}, {SDLK_PAGEUP, key::page_up}, {SDLK_PAGEDOWN, key::page_down},
        {SDLK_HOME, key::home}, {SDLK_F1, key::f1},          {SDLK_F11, key::f11},
        {SDLK_KP_PLUS, '+'},    {SDLK_KP_MINUS, '-'},        {SDLK_KP_0, '0'}};
    for (const auto& [code, own] : named) {
        if (key.sym == code) return own;
    }
    if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_9) return key.sym - SDLK_KP_1 + '1';
    if ((key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0 || key.sym > '~') return 0;
    const bool shifted = (key.mod & KMOD_SHIFT) != 0;
    if (shifted && key.sym == '/') return '?';
    return shifted && key.sym >= 'a' && key.sym <= 'z' ? key.sym - 'a' + 'A' : key.sym;
}

}  // namespace starwheel
