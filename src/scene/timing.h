#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace starwheel {

// A scene's size, rate and loop as every front end uses them.
struct Timing {
    Size size;
    FrameRate fps;
    int64_t loop_frames = 0;              // 0 never repeats.
    std::optional<VideoMode> video_mode;  // A classic's. Front ends ask the functions below.

    // The loop by the scene's own clock. That of a scene with keyframes or a tempo is run a little
    // fast or slow to fit whole frames.
    // Behind a countdown it goes on, though the scene as a whole never repeats.
    double own_loop_s = 0;

    // The length of a scene that plays once: its `duration`, or else its longest countdown.
    double duration_s = 0;
    bool holds_end = false;  // It has a `duration`, at which its clock stops.

    [[nodiscard]] bool plays_once() const { return duration_s > 0; }
    // The time since its start by the scene's clock, which no loop wraps.
    [[nodiscard]] double elapsed(double time_s) const;
    [[nodiscard]] double loop_s() const { return fps.seconds(loop_frames); }
    [[nodiscard]] bool is_whole_loops(int64_t frames) const {
        return loop_frames > 0 && frames % loop_frames == 0;
    }
    [[nodiscard]] double time_of(int64_t frame) const;
    // The same moment within the first loop, by the scene's clock and to the microsecond.
    [[nodiscard]] double reduce(double time_s) const;
    // Refuses a time that is no number, or too far off to reach.
    [[nodiscard]] Failure check_time(double time_s) const;

    // Whether it runs forward from 0 at a rate of its own, which no pace or tempo changes.
    [[nodiscard]] bool has_own_clock() const { return video_mode.has_value(); }
    // The nearest time that can be shown.
    [[nodiscard]] double clamp_time(double time_s) const;
    // The frame of its own clock at a time.
    [[nodiscard]] int64_t native_frame(double time_s) const;

    // Whether it is drawn as palette indices on a screen of one size, and then enlarged.
    [[nodiscard]] bool has_native_size() const { return video_mode.has_value(); }
    [[nodiscard]] Size native_size() const { return video_mode ? video_mode->grid : Size{}; }
    // The part of the output that such a screen fills.
    [[nodiscard]] Size native_area() const;
    // Whether every pixel of it is painted, so that no background shows.
    [[nodiscard]] bool fills_screen() const { return video_mode && video_mode->fills_screen; }
};

Timing timing_of(const Scene& scene);

// What light is drawn on: the output, or the scene's canvas.
Size drawing_size(const Scene& scene, Size output);

// What a render writes unless told otherwise.
int64_t default_frames(const Scene& scene);

// What the flash check judges: as much, and in a scene that never repeats, past its last keyframe.
int64_t flash_check_frames(const Scene& scene);

// The fewest frames after which the picture truly repeats, or 0 if that is more than `most`. It
// may be a part of the loop, or several of a classic's, whose clock is not the output's.
int64_t shortest_period(const Scene& scene, int64_t most);

// Whether every time gives the same picture.
bool is_still(const Scene& scene);

// A classic that names no size becomes a whole multiple of its screen, in its true shape.
Scene sized_for_video(Scene scene);

// A classic or a canvas, to be enlarged without smoothing.
bool has_hard_pixels(const Scene& scene);

// Where the scene cannot be just as asked, and the values used instead. A caller that fits several
// loops to whole frames does not fit each.
std::vector<std::string> notes_on(const Scene& scene, bool fits_each_loop = true);

}  // namespace starwheel
