#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/timing.h"

namespace starwheel {

struct Format;
struct GifStyle;

inline constexpr int default_quality = 75;

struct FrameRange {
    int64_t first = 0;
    int64_t count = 0;
};

// What a user asks of an export. Whatever is left out follows from the format and the scene.
struct ExportOptions {
    std::string path = {};
    std::string format = {};
    std::string codec = {};
    std::optional<int> quality = {};  // From 0 to 100.
    int depth = 8;
    bool transparent = false;
    bool premultiplied = false;

    // At most one of these three.
    std::optional<FrameRange> frames = {};
    std::optional<double> time_s = {};
    std::optional<double> duration_s = {};
    int64_t step = 1;
    std::optional<std::string> crop = {};

    bool sheet = false;
    std::optional<int64_t> sheet_frames = {};
    int max_texture = 4096;
    std::optional<uint64_t> max_bytes = {};
    std::optional<double> max_bitrate = {};  // Bits a second.
    bool draft = false;
    // To be small enough to post, a GIF may give up the scene's rate unless the user chose it, and
    // the scene's size only if a front end filled that in.
    bool is_fps_chosen = false;
    bool is_size_default = false;

    int threads = 0;
    std::vector<std::string> inputs = {};  // The files that the scene came from.
};

// An export with everything decided.
struct Clip {
    Scene scene;
    Timing timing;
    ExportOptions options;
    const Format* format = nullptr;  // Null for the flash check alone.
    Rect part = {};
    FrameRange range = {};                           // The scene's frames that it stands for.
    int64_t frames = 0;                              // Those of them that it shows, evenly spaced.
    std::shared_ptr<const GifStyle> gif_style = {};  // Once `fit_gif` has chosen it.
    // With a tempo whose loop is no whole number of frames: that many loops fill this many frames.
    struct BeatFit {
        int64_t loops;
        int64_t frames;
    };
    std::optional<BeatFit> beat_fit = {};
    std::vector<std::string> notes = {};

    [[nodiscard]] Size size() const { return part.size; }
    [[nodiscard]] int quality() const { return options.quality.value_or(default_quality); }
    [[nodiscard]] FrameRate fps() const { return timing.fps.respaced(frames, range.count); }
    [[nodiscard]] double seconds() const { return timing.fps.seconds(range.count); }
    [[nodiscard]] bool loops() const { return timing.is_whole_loops(range.count); }
    // How often an animated picture asks to be played; 0 is without end.
    [[nodiscard]] int plays() const { return timing.plays_once() ? 1 : 0; }
    [[nodiscard]] bool has_hard_pixels() const { return starwheel::has_hard_pixels(scene); }

    // Counted at the clip's own rate from the scene's start, for messages.
    [[nodiscard]] int64_t frame_number(int64_t index) const {
        return range.first * frames / range.count + index;
    }
    [[nodiscard]] int64_t scene_frame(int64_t index) const;
    [[nodiscard]] double time_of(int64_t index) const;
    // How long a frame lasts in whole ticks. They add up to the clip's length.
    [[nodiscard]] int64_t ticks_of(int64_t index, int ticks_per_second) const;
    // The frames after which it repeats, if it does so before its end; otherwise all of them.
    [[nodiscard]] int64_t period() const;

    // Keeps about one frame in `step`, over the same time.
    void thin(int64_t step) { frames = (frames + step - 1) / step; }
};

// Whether it is a transition or a name plate, which is of no use unless it is transparent.
bool is_made_for_alpha(const Scene& scene);

Result<double> parse_duration(std::string_view text);

// Refuses whatever can be refused without drawing.
Result<Clip> plan_clip(Scene scene, ExportOptions options);
// The same for a caller that has no files, and answers for the format's limits itself.
Result<Clip> plan_clip(Scene scene, ExportOptions options, const Format& format);
// One loop, to be checked for flashing and not written.
Result<Clip> plan_flash_check(Scene scene, ExportOptions options);

}  // namespace starwheel
