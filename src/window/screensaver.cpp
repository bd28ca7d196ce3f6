#include <cstdlib>

#include "window/desktop.h"
#include "window/display.h"

namespace starwheel {
namespace {

// Ignores small mouse movements: a bumped desk makes them, and so does opening the window.
class InputWatch {
public:
    bool is_input(const SDL_Event& event) {
        if (event.type == SDL_MOUSEMOTION) {
            if (!first_) first_ = {event.motion.x, event.motion.y};
            return std::abs(event.motion.x - first_->x) + std::abs(event.motion.y - first_->y) > 8;
        }
        return event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
               event.type == SDL_MOUSEWHEEL || event.type == SDL_FINGERDOWN;
    }

private:
    std::optional<SDL_Point> first_;
};

// Keeps the screensaver over all other windows, and blacks out the monitors that it is not on.
class DesktopCover {
public:
    explicit DesktopCover(SDL_Window* saver) {
        SDL_SetWindowAlwaysOnTop(saver, SDL_TRUE);
        for (int monitor = 0; monitor < SDL_GetNumVideoDisplays(); ++monitor) {
            if (monitor == SDL_GetWindowDisplayIndex(saver)) continue;
            const auto place =
                static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(static_cast<unsigned>(monitor)));
            windows_.emplace_back(
                SDL_CreateWindow("Starwheel", place, place, 64, 64,
                                 Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} | SDL_WINDOW_ALWAYS_ON_TOP |
                                     SDL_WINDOW_SKIP_TASKBAR),
                SDL_DestroyWindow);
        }
        paint();
    }

    // A window's surface starts out black.
    void paint() const {
        for (const auto& window : windows_) {
            if (SDL_GetWindowSurface(window.get()) != nullptr)
                SDL_UpdateWindowSurface(window.get());
        }
    }

private:
    std::vector<std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)>> windows_;
};

// Keyframes still wrap, but the stars never repeat.
Scene endless(Scene scene, bool keeps_seed) {
    if (!keeps_seed) scene.seed = fresh_seed(scene);
    scene.loop.count = 0;
    return scene;
}

}  // namespace

Failure run_screensaver(const WindowRequest& request, const Cancel& interrupted) {
    const auto session = PlayerSession::open(request.live, 0);
    if (!session) return session.error();
    Playback& playback = (*session)->playback();
    const bool keeps_seed =
        std::ranges::count(request.live.scene.overrides, "seed", &SceneRequest::Override::key) > 0;
    if (auto failure = playback.set_scene_if_safe(endless(playback.scene(), keeps_seed)))
        return failure;

    WindowRequest own = request;
    own.full_screen = true;
    own.most_fps = playback.scene().sets_fps ? playback.scene().fps.per_second() : screensaver_fps;
    const auto opened = Display::open(own, {640, 480});
    if (!opened) return opened.error();
    Display& display = **opened;
    StreamingTexture texture;
    InputWatch watch;
    std::optional<DesktopCover> cover;
    if (!request.host_window && screensaver_covers_desktop()) cover.emplace(display.window());
    while (!interrupted) {
        for (SDL_Event event; display.next_event(event, !playback.is_paused());) {
            if (event.type == SDL_QUIT || (!request.host_window && watch.is_input(event)))
                return std::nullopt;
            if (event.type != SDL_WINDOWEVENT) continue;
            // SDL quits only when the last of several windows is closed.
            if (event.window.event == SDL_WINDOWEVENT_CLOSE) return std::nullopt;
            if (cover) cover->paint();
        }
        const Size size = display.pixels();
        if (size.area() == 0) break;
        if (!display.is_visible()) continue;
        playback.resize(size);
        playback.advance(wall_seconds());
        if (playback.draw()) texture.update(display.renderer(), playback.image());
        if (auto alarm = playback.take_alarm()) return alarm;
        display.show();
        SDL_RenderCopy(display.renderer(), texture.texture(), nullptr, nullptr);
        SDL_RenderPresent(display.renderer());
    }
    return std::nullopt;
}

}  // namespace starwheel
