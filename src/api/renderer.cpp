#include "engine/renderer.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "api/error.h"
#include "api/lent.h"
#include "api/scene.h"
#include "engine/flash_guard.h"
#include "raster/convert.h"
#include "scene/work.h"

using namespace starwheel;
using api::guarded;

struct starwheel_renderer {
    starwheel_renderer(Scene prepared, const starwheel_options& asked)
        : scene(std::move(prepared)),
          options{.transparent = asked.transparent != 0, .workers = api::lent_workers(asked)} {
        if (asked.guard != 0 && !scene.allow_flashing) guard.emplace();
        for (const std::string& note : notes_on(scene)) notes += note + '\n';
        const Timing timing = timing_of(scene);
        info = {.width = timing.size.width,
                .height = timing.size.height,
                .frames_per_second = timing.fps.per_second(),
                .loop_seconds = timing.loop_s(),
                .is_still = is_still(scene),
                .has_hard_pixels = has_hard_pixels(scene),
                .notes = notes.c_str()};
    }

    [[nodiscard]] Result<Scene> scene_at(Size size) const {
        if (auto failure = check_size(size)) return *failure;
        if (auto overload = check_work(scene, size)) return overload->error.at({scene.origin});
        return scene.at_size(size);
    }

    Failure stage(Size size) {
        // A frame that ran out of memory left light behind.
        if (std::exchange(is_drawing, false)) {
            renderer.reset();
            kept = {};
        }
        if (renderer && renderer->timing().size == size) return std::nullopt;
        auto sized = scene_at(size);
        if (!sized) return sized.error();
        renderer.emplace(std::move(*sized), options);
        return std::nullopt;
    }

    Failure draw(double seconds, Size size, Frame& frame) {
        if (auto failure = stage(size)) return failure;
        if (auto failure = renderer->timing().check_time(seconds)) return failure;
        is_drawing = true;
        renderer->draw(seconds, frame);
        is_drawing = false;
        return std::nullopt;
    }

    Failure draw_kept(double seconds, Size size) {
        if (auto failure = draw(seconds, size, kept)) return failure;
        if (!guard) return std::nullopt;
        // A host may wrap its clock at the loop, and a jump takes one frame whatever its length.
        const double step_s = std::abs(seconds - std::exchange(last_s, seconds));
        guard->advance(step_s < 0.25 ? step_s : 1.0 / 60);
        if (!guard->finds_flashing(kept.image())) return std::nullopt;
        return Error{"more than three flashes a second can cause seizures",
                     std::string(calming_hint),
                     {scene.origin},
                     ErrorCode::flashing};
    }

    Failure draw_into(double seconds, const starwheel_buffer& buffer) {
        const Size size{buffer.width, buffer.height};
        if (auto failure = check_size(size)) return failure;
        constexpr ptrdiff_t pixel = sizeof(Rgba);
        const ptrdiff_t stride = buffer.stride != 0 ? buffer.stride : pixel * size.width;
        if (stride < pixel * size.width && stride > -pixel * size.width)
            return Error{
                fmt::format("a stride of {} bytes cannot hold {} pixels", stride, size.width)};
        // C lets the enum hold any number.
        unsigned code = 0;
        std::memcpy(&code, &buffer.format, sizeof code);
        if (code > STARWHEEL_BGRA_PREMULTIPLIED)
            return Error{fmt::format("there is no pixel format {}", code)};
        const PixelFormat format{(code & STARWHEEL_BGRA) != 0,
                                 (code & STARWHEEL_RGBA_PREMULTIPLIED) != 0 && options.transparent};
        if (guard || stride % pixel != 0 ||
            reinterpret_cast<uintptr_t>(buffer.pixels) % pixel != 0) {
            if (auto failure = draw_kept(seconds, size)) return failure;
            copy_pixels(kept.image(), format, static_cast<uint8_t*>(buffer.pixels), stride);
            return std::nullopt;
        }
        borrower.set_format(format);
        borrower.borrow({static_cast<Rgba*>(buffer.pixels), size, stride / pixel});
        return draw(seconds, size, borrower);
    }

    // A renderer apart, so that a check costs the next frame none of its caches.
    template <class Screen>
    [[nodiscard]] Failure check(Size size, double speed, double seconds,
                                const Screen& screen) const {
        auto sized = scene_at(size);
        if (!sized) return sized.error();
        if (!(std::abs(speed) <= 1000 && seconds >= 0))
            return Error{"speed is from -1000 to 1000, and the seconds to screen are not negative"};
        Renderer trial(std::move(*sized), options);
        return screen(trial);
    }

    Scene scene;
    RenderOptions options;
    std::string notes;
    starwheel_info info;
    std::optional<Renderer> renderer;
    bool is_drawing = false;
    Frame kept;
    Frame borrower;
    std::optional<FlashGuard> guard;
    double last_s = 0;
};

starwheel_error* starwheel_renderer_new(const starwheel_scene* scene,
                                        const starwheel_options* options,
                                        starwheel_renderer** renderer) {
    if (renderer != nullptr) *renderer = nullptr;
    return guarded(__func__, {{"scene", scene}, {"renderer", renderer}}, [&]() -> Failure {
        const starwheel_options asked = options != nullptr ? *options : starwheel_options{};
        Scene own = scene->scene;
        if (auto failure = api::fetch_assets(own, asked.assets)) return failure;
        if (auto failure = check_cycles(own)) return failure;
        *renderer = new starwheel_renderer(std::move(own), asked);
        return std::nullopt;
    });
}

void starwheel_renderer_free(starwheel_renderer* renderer) {
    delete renderer;
}

const starwheel_info* starwheel_renderer_info(const starwheel_renderer* renderer) {
    return renderer != nullptr ? &renderer->info : nullptr;
}

starwheel_error* starwheel_draw(starwheel_renderer* renderer, double seconds,
                                const starwheel_buffer* buffer) {
    const starwheel_buffer given = buffer != nullptr ? *buffer : starwheel_buffer{};
    return guarded(__func__,
                   {{"renderer", renderer}, {"buffer", buffer}, {"buffer->pixels", given.pixels}},
                   [&] { return renderer->draw_into(seconds, given); });
}

starwheel_error* starwheel_draw_kept(starwheel_renderer* renderer, double seconds, int width,
                                     int height, const uint8_t** pixels) {
    return guarded(__func__, {{"renderer", renderer}, {"pixels", pixels}}, [&] {
        *pixels = nullptr;
        Failure failure = renderer->draw_kept(seconds, {width, height});
        if (!failure) *pixels = renderer->kept.image().bytes().data();
        return failure;
    });
}

starwheel_error* starwheel_check(starwheel_renderer* renderer, int width, int height, double speed,
                                 double most_seconds) {
    return guarded(__func__, {{"renderer", renderer}}, [&] {
        return renderer->check({width, height}, speed, most_seconds, [&](Renderer& trial) {
            // Slowed without end, a loop would take without end to screen.
            const double enough_s =
                std::max(trial.timing().fps.seconds(screened_frames(trial.scene())), 600.0);
            return screen_ahead(trial, speed, most_seconds > 0 ? most_seconds : enough_s);
        });
    });
}

starwheel_error* starwheel_check_part(starwheel_renderer* renderer, int width, int height,
                                      double speed, double from_seconds, double seconds) {
    return guarded(__func__, {{"renderer", renderer}}, [&] {
        return renderer->check({width, height}, speed, seconds, [&](Renderer& trial) -> Failure {
            if (seconds > 86400) return Error{"a part lasts at most 86400 seconds"};
            return screen_part(trial, speed, from_seconds, seconds);
        });
    });
}
