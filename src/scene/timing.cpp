#include "scene/timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/shared_camera.h"

namespace starwheel {

namespace {

// These modes filled a 4:3 monitor with pixels that were not square.
Size true_shape(Size grid) {
    return grid == Size{320, 200} || grid == Size{320, 400} ? Size{4, 3} : grid;
}

// Rounding removes what a large time lost in its last bits, so that twins match exactly.
double to_microsecond(double time_s) {
    return std::round(time_s * 1e6) / 1e6;
}

double longest_countdown_s(const Scene& scene) {
    double longest_s = 0;
    for (const Layer& layer : scene.layers) {
        if (!layer.hidden) longest_s = std::max(longest_s, layer.effect->countdown_s());
    }
    return longest_s;
}

// A layer that ends by itself, as a rising text does, gives a scene without a loop its length.
double longest_play_time_s(const Scene& scene) {
    if (scene.listens() ? scene.time_base.repeats : scene.loop.count > 0) return 0;
    double longest_s = 0;
    for (const Layer& layer : scene.layers) {
        if (!layer.hidden) longest_s = std::max(longest_s, layer.effect->play_time_s());
    }
    return longest_s;
}

void note_classic(const Scene& scene, const Timing& timing, std::vector<std::string>& notes) {
    const VideoMode& video_mode = *timing.video_mode;
    if (scene.canvas.in_use() && scene.canvas.grid != video_mode.grid) {
        notes.push_back(fmt::format("canvas is left out: this classic's screen is {}",
                                    to_string(video_mode.grid)));
    }
    if (scene.sets_loop && timing.loop_frames > 0 &&
        std::abs(timing.loop_s() - scene.loop.count) > 1e-3) {
        notes.push_back(fmt::format("the loop is {:.6g} s, to hold whole periods of the classic",
                                    timing.loop_s()));
    }
}

}  // namespace

double Timing::time_of(int64_t frame) const {
    return fps.seconds(loop_frames > 0 && !video_mode ? frame % loop_frames : frame);
}

Failure Timing::check_time(double time_s) const {
    // Room for a clock that counts from 1970.
    constexpr double farthest_s = 1e10;
    if (!(std::abs(time_s) <= farthest_s))
        return Error{"a time is a number of seconds, at most 1e10 from 0"};
    if (!video_mode || native_frame(time_s) <= video_mode->last_frame) return std::nullopt;
    return Error{
        fmt::format("this classic replays from its start, so a render begins within {} s of it",
                    video_mode->last_frame / video_mode->frames_per_second),
        "another seed gives other stars at once"};
}

double Timing::clamp_time(double time_s) const {
    if (holds_end) time_s = std::clamp(time_s, 0.0, duration_s);
    if (!video_mode) return time_s;
    const int64_t last_s =
        std::min<int64_t>(video_mode->last_frame / video_mode->frames_per_second, INT32_MAX);
    return std::clamp(time_s, 0.0, static_cast<double>(last_s));
}

int64_t Timing::native_frame(double time_s) const {
    // The nudge keeps a time that was rounded down within its own frame.
    return static_cast<int64_t>(
        std::floor(std::max(elapsed(time_s), 0.0) * video_mode->frames_per_second + 1e-3));
}

Size Timing::native_area() const {
    return size == video_mode->grid ? size : fitted_within(true_shape(video_mode->grid), size);
}

double Timing::elapsed(double time_s) const {
    return to_microsecond(holds_end ? std::clamp(time_s, 0.0, duration_s) : time_s);
}

double Timing::reduce(double time_s) const {
    if (own_loop_s == 0) return elapsed(time_s);
    const double loop = loop_frames > 0 ? loop_s() : own_loop_s;
    const double within =
        to_microsecond((time_s - std::floor(time_s / loop) * loop) * (own_loop_s / loop));
    return within > 0 && within < to_microsecond(own_loop_s) ? within : 0;
}

Size drawing_size(const Scene& scene, Size output) {
    if (scene.canvas.grid.width > 0) return scene.canvas.grid;
    // Pixels smaller than the output's could not be seen, and stars would fall between them.
    const int side = scene.canvas.shorter_side;
    if (side == 0 || side >= output.shorter_side()) return output;
    return fitted_within(
        output, output.width > output.height ? Size{max_side, side} : Size{side, max_side});
}

Timing timing_of(const Scene& scene) {
    Timing timing{scene.size, scene.fps, 0, std::nullopt};
    if (const Classic* const classic = scene.classic())
        timing.video_mode = classic->video_mode(scene.canvas.grid);
    double loop_s = scene.loop.count;
    if (const auto& video_mode = timing.video_mode) {
        if (!scene.sets_size) timing.size = video_mode->grid;
        if (!scene.sets_fps) timing.fps = {video_mode->frames_per_second, 1};
        const double period_s = video_mode->period_s();
        const bool several = scene.sets_loop && period_s > 0;
        loop_s = loop_s == 0
                     ? 0
                     : period_s * (several ? std::max(1.0, std::round(loop_s / period_s)) : 1);
    }
    timing.holds_end = scene.duration.count > 0;
    timing.duration_s = timing.holds_end
                            ? scene.duration.count
                            : std::max(longest_countdown_s(scene), longest_play_time_s(scene));
    if (timing.plays_once()) {
        timing.own_loop_s = loop_s;
        return timing;
    }
    if (loop_s > 0) timing.loop_frames = timing.fps.frames(loop_s);
    timing.own_loop_s = scene.moving.empty() && scene.bpm == 0 ? timing.loop_s() : loop_s;
    return timing;
}

int64_t default_frames(const Scene& scene) {
    const Timing timing = timing_of(scene);
    if (timing.loop_frames > 0) return timing.loop_frames;
    if (timing.plays_once()) return timing.fps.frames(timing.duration_s);
    if (scene.listens() && scene.sound->length_s() > 0)
        return timing.fps.frames(scene.sound->length_s());
    return timing.fps.frames(scene.loop.count > 0 ? scene.loop.count : Scene().loop.count);
}

int64_t flash_check_frames(const Scene& scene) {
    const Timing timing = timing_of(scene);
    if (timing.loop_frames > 0) return timing.loop_frames;
    // One loop shows all that goes on behind a countdown, whose digits change once a second.
    if (timing.own_loop_s > 0 && timing.plays_once())
        return timing.fps.frames(std::min(timing.duration_s, timing.own_loop_s + 2));
    if (timing.plays_once()) return default_frames(scene);
    // Two seconds show what the last keyframe leaves, and a day is the longest loop too.
    return std::max(default_frames(scene),
                    timing.fps.frames(std::min(scene.last_keyframe_s + 2, 86400.0)));
}

int64_t shortest_period(const Scene& scene, int64_t most) {
    const Timing timing = timing_of(scene);
    if (timing.plays_once()) return 0;
    if (!scene.moving.empty()) return timing.loop_frames <= most ? timing.loop_frames : 0;
    std::vector<double> periods_s;
    for (const Layer& layer : scene.layers) {
        const auto own_s = timing.video_mode || timing.own_loop_s != timing.loop_s()
                               ? std::nullopt
                               : layer.effect->loop_info(timing.own_loop_s).period_s;
        if (own_s == 0.0) continue;
        periods_s.push_back(timing.video_mode ? timing.video_mode->period_s()
                                              : own_s.value_or(timing.loop_s()));
        if (periods_s.back() == 0) return 0;
    }
    constexpr int64_t most_searched = 10'000'000;
    for (int64_t frames = 1; frames <= std::min(most, most_searched); ++frames) {
        const auto is_whole = [&](double period_s) {
            const double cycles = timing.fps.seconds(frames) / period_s;
            return cycles > 0.5 && std::abs(cycles - std::round(cycles)) < 1e-9;
        };
        if (std::all_of(periods_s.begin(), periods_s.end(), is_whole)) return frames;
    }
    return 0;
}

bool is_still(const Scene& scene) {
    const Timing timing = timing_of(scene);
    return scene.moving.empty() &&
           std::all_of(scene.layers.begin(), scene.layers.end(), [&](const Layer& layer) {
               return layer.hidden ||
                      (timing.video_mode
                           ? timing.video_mode->period == 1
                           : layer.effect->loop_info(timing.own_loop_s).period_s == 0.0);
           });
}

Scene sized_for_video(Scene scene) {
    const auto video_mode = timing_of(scene).video_mode;
    if (!video_mode || scene.sets_size) return scene;
    const Size grid = video_mode->grid;
    const int factor = grid.height < 720 || grid.width % 2 + grid.height % 2 > 0 ? 2 : 1;
    scene.size = true_shape(grid) == grid ? Size{grid.width * factor, grid.height * factor}
                                          : Size{1600, 1200};
    scene.sets_size = true;
    return scene;
}

bool has_hard_pixels(const Scene& scene) {
    return timing_of(scene).video_mode || scene.canvas.in_use();
}

std::vector<std::string> notes_on(const Scene& scene, bool fits_each_loop) {
    const Timing timing = timing_of(scene);
    std::vector<std::string> notes;
    if (timing.video_mode) {
        note_classic(scene, timing, notes);
        if (!scene.palette.empty())
            notes.emplace_back("a classic keeps its own colours, so palette changes nothing");
    } else if (fits_each_loop && !timing.plays_once() &&
               std::abs(timing.loop_s() - scene.loop.count) > 1e-6) {
        notes.push_back(fmt::format("the loop is {:.6g} s, to make a whole {} frames",
                                    timing.loop_s(), timing.loop_frames));
    }
    if (scene.listens() && scene.sound->is_silent()) {
        notes.emplace_back("the sound is silent, so the values that follow it stay at rest");
    } else if (scene.listens() && scene.bpm_is_auto && scene.sound->bpm() == 0) {
        notes.emplace_back("the sound has no steady beat, so bpm is 120");
    }
    if (!scene.time_base.has_tempo && scene.beats != Scene().beats)
        notes.emplace_back("beats sets the loop only together with bpm");
    if (const double countdown_s = longest_countdown_s(scene); countdown_s > timing.duration_s) {
        notes.push_back(
            fmt::format("the duration of {:.6g} s ends before the countdown of {:.6g} s",
                        timing.duration_s, countdown_s));
    }
    if (const double play_s = longest_play_time_s(scene); play_s > timing.duration_s) {
        notes.push_back(fmt::format(
            "the duration of {:.6g} s ends before the rising text, which takes {:.6g} s",
            timing.duration_s, play_s));
    }
    if (scene.layers.empty())
        notes.emplace_back("the scene has no [[layer]], so only its background shows");
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        for (const std::string& note : scene.layers[i].effect->loop_info(timing.own_loop_s).notes) {
            notes.push_back(scene.layers.size() == 1
                                ? note
                                : fmt::format("layer {}: {}", layer_label(scene, i), note));
        }
        for (const std::string_view key : overridden_keys(scene, i)) {
            notes.push_back(fmt::format("layer {}: {} is left out, since the camera is layer {}'s",
                                        layer_label(scene, i), key,
                                        layer_label(scene, camera_owner(scene, i))));
        }
    }
    return notes;
}

}  // namespace starwheel
