#include "export/clip.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "effects/cycle.h"
#include "export/format.h"
#include "export/sound/sound_track.h"

namespace starwheel {
namespace {

// index * total / count, where the product could overflow.
int64_t share_of(int64_t index, int64_t total, int64_t count) {
    const int64_t rest = total % count;
    if (rest == 0 || index <= INT64_MAX / rest)
        return index * (total / count) + index * rest / count;
    return std::llround(static_cast<double>(index) / static_cast<double>(count) *
                        static_cast<double>(total));
}

Scene with_defaults_of(const Format& format, Scene scene, const ExportOptions& options) {
    // A crop is in the pixels that a still would have.
    if (format.is_video() && !options.crop) return sized_for_video(std::move(scene));
    const Timing own = timing_of(scene);
    if (!own.has_native_size() && !scene.sets_size && format.size) scene.size = *format.size;
    if (!own.has_own_clock() && !scene.sets_fps && format.fps) scene.fps = *format.fps;
    if (options.sheet && (options.sheet_frames || (!scene.sets_fps && options.step == 1)) &&
        !options.frames) {
        constexpr int64_t default_sheet_frames = 64;
        const int64_t length =
            options.duration_s ? own.fps.frames(*options.duration_s) : default_frames(scene);
        scene.fps = own.fps.respaced(options.sheet_frames.value_or(default_sheet_frames), length);
        scene.sets_fps = true;
    }
    return scene;
}

FrameRange range_of(const Clip& clip) {
    const ExportOptions& options = clip.options;
    const FrameRate fps = clip.timing.fps;
    if (options.frames) return *options.frames;
    if (options.time_s) return {std::llround(*options.time_s * fps.per_second()), 1};
    if (options.duration_s) return {0, fps.frames(*options.duration_s)};
    if (clip.format == nullptr) return {0, flash_check_frames(clip.scene)};
    return {0, clip.format->kind == Format::Kind::still ? 1 : default_frames(clip.scene)};
}

Failure check_reach(const Clip& clip) {
    if (clip.timing.fps.seconds(clip.range.first + clip.range.count - 1) > max_seconds + 1)
        return Error{
            fmt::format("the last frame is past the limit of {:.0f} seconds", max_seconds)};
    return clip.timing.check_time(clip.time_of(0));
}

void keep_to_rate(Clip& clip) {
    const int most = clip.format->most_fps;
    const double asked = clip.fps().per_second();
    if (most == 0 || asked <= most || clip.frames == 1) return;
    clip.thin(static_cast<int64_t>(std::ceil(asked / most - 1e-9)));
    clip.frames =
        std::clamp<int64_t>(static_cast<int64_t>(clip.seconds() * most + 1e-9), 1, clip.frames);
    clip.notes.push_back(fmt::format(
        "browsers play {} at up to {} fps, so frames are dropped, from {:.4g} to {:.4g} fps",
        clip.format->name, most, asked, clip.fps().per_second()));
}

double exact_loop_frames(const Timing& timing) {
    return timing.own_loop_s * timing.fps.per_second();
}

// One loop is stretched to whole frames, which over many would drift from the music. These are the
// fewest loops whose own stretch adds up to less than half a frame by the end.
void keep_to_beat(Clip& clip) {
    if (clip.scene.bpm == 0 || clip.scene.listens() || clip.timing.has_own_clock() ||
        clip.timing.plays_once() || !clip.options.duration_s)
        return;
    const double exact = exact_loop_frames(clip.timing);
    for (int64_t loops = 1; !clip.beat_fit; ++loops) {
        const double frames = exact * static_cast<double>(loops);
        const double repeats = static_cast<double>(clip.range.count) / frames;
        if (frames >= 1 && std::abs(frames - std::round(frames)) * repeats <= 0.5)
            clip.beat_fit = {loops, std::llround(frames)};
    }
}

Result<Clip> plan(Scene scene, ExportOptions options, const Format* format) {
    options.transparent = options.transparent || options.premultiplied;
    const Timing timing = timing_of(scene);
    Clip clip{std::move(scene), timing, std::move(options), format, {0, 0, timing.size}};
    if (const auto& text = clip.options.crop) {
        const auto part = parse_crop(*text, timing.size);
        if (!part) return part.error().at({"--crop " + *text});
        clip.part = *part;
    }
    clip.range = range_of(clip);
    clip.frames = clip.range.count;
    if (auto failure = check_reach(clip)) return *failure;
    keep_to_beat(clip);
    clip.notes = notes_on(clip.scene, !clip.beat_fit || clip.beat_fit->loops == 1);
    clip.thin(clip.options.step);
    // A step that does not divide the length is evened out, to keep that length and the loop. A
    // range of frames has neither to keep.
    if (clip.options.frames || clip.options.time_s)
        clip.range.count = clip.frames * clip.options.step;
    if (clip.range.count != clip.frames * clip.options.step) {
        clip.notes.push_back(fmt::format("some steps are shorter than {}, to fit {} frames",
                                         clip.options.step, clip.range.count));
    }
    if (format != nullptr) {
        keep_to_rate(clip);
        if (!clip.options.transparent && is_made_for_alpha(clip.scene))
            clip.notes.emplace_back(
                "what should be clear is black here; --alpha makes it transparent");
        if (clip.options.quality && !format->is_lossy)
            clip.notes.push_back(fmt::format("--quality changes nothing in {}", format->title()));
        if (clip.options.draft && !format->has_draft) {
            clip.notes.push_back(fmt::format(
                "--draft changes nothing in {}; a smaller --size is quicker", format->title()));
        }
    }
    return clip;
}

}  // namespace

int64_t Clip::scene_frame(int64_t index) const {
    return range.first + share_of(index, range.count, frames);
}

double Clip::time_of(int64_t index) const {
    if (options.time_s) return *options.time_s;
    const int64_t frame = scene_frame(index);
    if (timing.plays_once()) {
        // Players hold the last frame, so that frame shows the very end: a fade is complete, and a
        // countdown is at zero.
        const int64_t next = scene_frame(index + 1);
        const bool is_last = frame > 0 && next >= timing.fps.frames(timing.duration_s);
        return std::max(timing.time_of(frame), is_last ? timing.duration_s : 0);
    }
    if (beat_fit) {
        return timing.loop_s() *
               static_cast<double>(frame % beat_fit->frames * beat_fit->loops % beat_fit->frames) /
               static_cast<double>(beat_fit->frames);
    }
    // A part does not know how long the whole is, so past the first loop it keeps exact time.
    if (scene.bpm > 0 && !scene.listens() && !timing.has_own_clock() && frame >= timing.loop_frames)
        return timing.loop_s() *
               phase_at(1 / exact_loop_frames(timing), static_cast<double>(frame));
    return timing.time_of(frame);
}

int64_t Clip::ticks_of(int64_t index, int ticks_per_second) const {
    const int64_t total = std::llround(seconds() * ticks_per_second);
    return share_of(index + 1, total, frames) - share_of(index, total, frames);
}

int64_t Clip::period() const {
    const int64_t own = beat_fit ? beat_fit->frames
                        : scene.bpm > 0 && !timing.has_own_clock()
                            ? 0
                            : shortest_period(scene, range.count);
    if (own == 0 || range.count % frames != 0) return frames;
    const int64_t shortest = own / std::gcd(own, range.count / frames);
    // Each repeat starts with a whole picture, and those must not come thick and fast.
    const int64_t least = fps().frames(2);
    return std::min((least + shortest - 1) / shortest * shortest, frames);
}

bool is_made_for_alpha(const Scene& scene) {
    const auto clears = [](const Layer& layer) {
        return !layer.hidden && layer.effect->erases() && layer.blend.as<Blend>() == Blend::normal;
    };
    if (timing_of(scene).plays_once() &&
        std::any_of(scene.layers.begin(), scene.layers.end(), clears))
        return true;
    // A first layer that darkens black can only be meant for other footage.
    return !scene.layers.empty() && scene.layers.front().blend.as<Blend>() == Blend::multiply &&
           scene.background.is_constant() && scene.background.at(0) == Colors{Color{}};
}

Result<double> parse_duration(std::string_view text) {
    const auto seconds = parse_seconds(text);
    return seconds && *seconds <= 0 ? Error{"a duration must be more than 0"} : seconds;
}

Result<Clip> plan_clip(Scene scene, ExportOptions options) {
    const auto format = choose_format(options);
    if (!format) return format.error();
    if (auto failure = check_not_input(options.path, options.inputs)) return *failure;
    if (!options.duration_s) options.duration_s = duration_from_sound(scene, **format, options);
    auto clip = plan_clip(std::move(scene), std::move(options), **format);
    if (auto failure = clip ? check_clip(*clip) : std::nullopt) return *failure;
    if (clip && clip->scene.sound && !has_sound_track(*clip))
        clip->notes.push_back(
            fmt::format("{} has no sound; mp4, mov, webm and mkv do", (*format)->name));
    return clip;
}

Result<Clip> plan_clip(Scene scene, ExportOptions options, const Format& format) {
    scene = with_defaults_of(format, std::move(scene), options);
    return plan(std::move(scene), std::move(options), &format);
}

Result<Clip> plan_flash_check(Scene scene, ExportOptions options) {
    return plan(std::move(scene), std::move(options), nullptr);
}

}  // namespace starwheel
