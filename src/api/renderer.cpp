#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "api/error.h"
#include "api/lent.h"
#include "api/scene.h"
#include "engine/flash_guard.h"
#include "engine/live_renderer.h"
#include "raster/convert.h"
#include "scene/presets.h"
#include "scene/work.h"

using namespace starwheel;
using api::guarded;

struct starwheel_renderer {
    explicit starwheel_renderer(const starwheel_options& asked)
        : options{.transparent = asked.transparent != 0, .workers = api::lent_workers(asked)},
          wants_guard(asked.guard != 0),
          assets(asked.assets),
          live(options) {}

    // The first scene, or one that continues from the picture at `seconds`.
    Failure take(const starwheel_scene& given, std::optional<double> seconds,
                 int* is_smooth = nullptr) {
        Scene own = given.scene;
        own.sound = given.sound;
        // The library plays no sound, so it has no other use for the file.
        if (!own.follows_sound) own.audio.clear();
        if (auto failure = assets.prepare(own, given.font_extras, given.read_text)) return failure;
        if (auto overload = drawn_size ? check_work(own, *drawn_size) : std::nullopt)
            return overload->error.at({own.origin});
        if (std::exchange(has_old_assets, false)) live.drop_caches();
        if (seconds) {
            const bool keeps_fixed = live.change(std::move(own), *seconds);
            if (is_smooth != nullptr) *is_smooth = keeps_fixed;
        } else {
            live.start(std::move(own));
        }
        if (!wants_guard || scene.allow_flashing) {
            guard.reset();
        } else if (!guard) {
            guard.emplace();
        }
        checked_size.reset();
        lookahead.reset();
        describe();
        return std::nullopt;
    }

    void describe() {
        notes.clear();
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

    Failure prepare_for(Size size) {
        // A frame that ran out of memory left light behind.
        if (std::exchange(is_drawing, false)) {
            live.drop_caches();
            kept = {};
        }
        if (checked_size == size) return std::nullopt;
        auto sized = scene_at(size);
        if (!sized) return sized.error();
        if (guard) guard->set_scene(*sized, options);
        drawn_size = checked_size = size;
        return std::nullopt;
    }

    Failure draw(double seconds, Size size, Frame& frame) {
        if (auto failure = prepare_for(size)) return failure;
        Renderer& renderer = live.at_size(size);
        if (auto failure = renderer.timing().check_time(seconds)) return failure;
        is_drawing = true;
        renderer.draw(seconds, frame);
        is_drawing = false;
        return std::nullopt;
    }

    Failure draw_kept(double seconds, Size size) {
        if (auto failure = draw(seconds, size, kept)) return failure;
        if (!guard) return std::nullopt;
        follow_clock(seconds);
        return guard->admit(kept.image(), viewer_s, seconds, {.pace = speed});
    }

    // Unless the host tells its clock, that is taken to run with the scene's time. A host may wrap
    // that at the loop, and a jump takes one frame whatever its length.
    void follow_clock(double seconds) {
        const double step_s = seconds - std::exchange(last_s, seconds);
        if (std::exchange(is_clock_set, false)) return;
        const bool is_jump = std::abs(step_s) >= 0.25;
        viewer_s += is_jump ? 1.0 / 60 : std::abs(step_s);
        speed = is_jump || step_s == 0 ? 0 : std::copysign(1.0, step_s);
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
    template <class Check>
    [[nodiscard]] Failure check(Size size, double seconds, const Check& run) const {
        auto sized = scene_at(size);
        if (!sized) return sized.error();
        if (!(seconds >= 0)) return Error{"the seconds to check are not negative"};
        Renderer trial(std::move(*sized), options);
        return run(trial);
    }

    // A host that sets no guard may show any part of the scene with no further check.
    [[nodiscard]] Failure check_at_start() const {
        if (scene.allow_flashing || info.is_still != 0 || check_work(scene, timing_of(scene).size))
            return std::nullopt;
        // The tests give every preset the full check, and this one can take seconds.
        const Preset* const preset = find_preset(scene.origin);
        if (preset != nullptr && preset->source == scene.source && !scene.sound &&
            !options.transparent)
            return std::nullopt;
        FlashLookahead first(scene, options, FlashLookahead::clear_area);
        return guard ? first.check_start(0, {}) : first.check_throughout();
    }

    Failure check_ahead(Size size, double at_speed, double seconds) {
        if (std::exchange(lookahead_size, size) != size) lookahead.reset();
        if (!lookahead) {
            const auto sized = scene_at(size);
            if (!sized) return sized.error();
            if (scene.allow_flashing || info.is_still != 0) return std::nullopt;
            lookahead.emplace(*sized, options);
        }
        if (auto failure = timing_of(scene).check_time(seconds)) return failure;
        return lookahead->check_around(seconds, {.pace = at_speed});
    }

    RenderOptions options;
    bool wants_guard;
    api::HostAssets assets;
    bool has_old_assets = false;
    LiveRenderer live;
    const Scene& scene = live.scene();
    std::string notes;
    starwheel_info info{};
    std::optional<Size> checked_size;  // The size that the limit on work and the guard have seen.
    std::optional<Size>
        drawn_size;  // The last one, at which a changed scene must be able to go on.
    bool is_drawing = false;
    Frame kept;
    Frame borrower;
    std::optional<FlashGuard> guard;
    double last_s = 0;
    double viewer_s = 0;
    double speed = 0;
    bool is_clock_set = false;
    std::optional<FlashLookahead> lookahead;
    Size lookahead_size;
};

namespace {

Failure check_speed(double speed) {
    return std::abs(speed) <= 1000 ? Failure{} : Error{"speed is from -1000 to 1000"};
}

starwheel_error* new_renderer(const char* function, const starwheel_scene* scene,
                              const starwheel_options* options, bool is_checked,
                              starwheel_renderer** renderer) {
    if (renderer != nullptr) *renderer = nullptr;
    return guarded(function, {{"scene", scene}, {"renderer", renderer}}, [&]() -> Failure {
        const starwheel_options asked = options != nullptr ? *options : starwheel_options{};
        auto made = std::make_unique<starwheel_renderer>(asked);
        if (auto failure = made->take(*scene, std::nullopt)) return failure;
        if (auto failure = is_checked ? made->check_at_start() : std::nullopt) return failure;
        *renderer = made.release();
        return std::nullopt;
    });
}

}  // namespace

starwheel_error* starwheel_renderer_new(const starwheel_scene* scene,
                                        const starwheel_options* options,
                                        starwheel_renderer** renderer) {
    return new_renderer(__func__, scene, options, true, renderer);
}

starwheel_error* starwheel_renderer_new_unchecked(const starwheel_scene* scene,
                                                  const starwheel_options* options,
                                                  starwheel_renderer** renderer) {
    return new_renderer(__func__, scene, options, false, renderer);
}

void starwheel_renderer_free(starwheel_renderer* renderer) {
    delete renderer;
}

const starwheel_info* starwheel_renderer_info(const starwheel_renderer* renderer) {
    return renderer != nullptr ? &renderer->info : nullptr;
}

double starwheel_renderer_duration(const starwheel_renderer* renderer) {
    return renderer != nullptr ? timing_of(renderer->scene).duration_s : 0;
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

starwheel_error* starwheel_renderer_change(starwheel_renderer* renderer,
                                           const starwheel_scene* scene, double seconds,
                                           int* is_smooth) {
    return guarded(__func__, {{"renderer", renderer}, {"scene", scene}}, [&] {
        if (auto failure = Timing{}.check_time(seconds)) return failure;
        return renderer->take(*scene, seconds, is_smooth);
    });
}

starwheel_error* starwheel_renderer_seek(starwheel_renderer* renderer, double from_seconds,
                                         double to_seconds) {
    return guarded(__func__, {{"renderer", renderer}}, [&] {
        renderer->live.seek(from_seconds, to_seconds);
        return Failure{};
    });
}

void starwheel_renderer_forget_assets(starwheel_renderer* renderer) {
    if (renderer == nullptr) return;
    renderer->assets.forget();
    renderer->live.drop_caches();
    renderer->has_old_assets = true;
}

starwheel_error* starwheel_guard_clock(starwheel_renderer* renderer, double now_seconds,
                                       double speed) {
    return guarded(__func__, {{"renderer", renderer}}, [&]() -> Failure {
        if (auto failure = check_speed(speed)) return failure;
        if (auto failure = Timing{}.check_time(now_seconds)) return failure;
        renderer->viewer_s = now_seconds;
        renderer->speed = speed;
        renderer->is_clock_set = true;
        return std::nullopt;
    });
}

void starwheel_guard_continue(starwheel_renderer* renderer, starwheel_renderer* previous) {
    if (renderer == nullptr || previous == nullptr || !renderer->guard || !previous->guard) return;
    renderer->guard->continue_from(*previous->guard);
    renderer->viewer_s = previous->viewer_s;
    renderer->last_s = previous->last_s;
}

starwheel_error* starwheel_check_ahead(starwheel_renderer* renderer, int width, int height,
                                       double speed, double seconds) {
    return guarded(__func__, {{"renderer", renderer}}, [&] {
        if (auto failure = check_speed(speed)) return failure;
        return renderer->check_ahead({width, height}, speed, seconds);
    });
}

starwheel_error* starwheel_check(starwheel_renderer* renderer, int width, int height, double speed,
                                 double most_seconds) {
    return guarded(__func__, {{"renderer", renderer}}, [&] {
        if (auto failure = check_speed(speed)) return failure;
        return renderer->check({width, height}, most_seconds, [&](Renderer& trial) -> Failure {
            if (speed == 0) return std::nullopt;
            const Timing& timing = trial.timing();
            const double own_s = timing.fps.seconds(flash_check_frames(trial.scene()));
            // Slowed without end, a loop would take without end to check.
            const double most_s = most_seconds > 0 ? most_seconds : std::max(own_s, 600.0);
            const double whole_s = own_s / std::abs(speed);
            return check_flashing(trial, speed, 0, std::min(whole_s, most_s),
                                  timing.loop_frames > 0 && whole_s <= most_s);
        });
    });
}

starwheel_error* starwheel_check_part(starwheel_renderer* renderer, int width, int height,
                                      double speed, double from_seconds, double seconds) {
    return guarded(__func__, {{"renderer", renderer}}, [&] {
        if (auto failure = check_speed(speed)) return failure;
        return renderer->check({width, height}, seconds, [&](Renderer& trial) -> Failure {
            if (seconds > 86400) return Error{"a part lasts at most 86400 seconds"};
            return check_flashing(trial, speed, from_seconds, seconds, false);
        });
    });
}
