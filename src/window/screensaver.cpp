#include <cstdlib>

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
    own.most_fps = playback.scene().sets_fps ? playback.scene().fps.per_second() : 30;
    const auto opened = Display::open(own, {640, 480});
    if (!opened) return opened.error();
    Display& display = **opened;
    StreamingTexture texture;
    InputWatch watch;
    while (!interrupted) {
        for (SDL_Event event; display.next_event(event, !playback.is_paused());) {
            if (event.type == SDL_QUIT || (!request.host_window && watch.is_input(event)))
                return std::nullopt;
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
