#pragma once

#include <optional>
#include <vector>

#include "engine/flash_guard.h"
#include "engine/live_renderer.h"
#include "live/clock.h"
#include "live/keys.h"

namespace starwheel {

// A scene in motion: its clock, what the keys have done to it, and its picture.
class Playback {
public:
    explicit Playback(RenderOptions options) : options_(options), renderer_(std::move(options)) {}

    // Keeps the time and the steering, and continues from the present picture: see `LiveRenderer`.
    void set_scene(Scene scene);
    // The same, unless the scene would flash at once. The one before then stays.
    Failure set_scene_if_safe(Scene scene);
    // For when a picture or a font is new, though its name is the same.
    void drop_caches();
    void resize(Size size);
    // As a transparent export shows the scene.
    void set_transparent(bool transparent);
    void restart();
    // The wall's seconds in a beat, while the pace is still that which was tapped.
    [[nodiscard]] std::optional<double> tapped_beat_s() const { return tapped_beat_s_; }
    // In the scene's own time.
    [[nodiscard]] double beat_s() const;
    void follow_taps(double tapped_beat_s);

    [[nodiscard]] const Scene& scene() const { return renderer_.scene(); }
    // At the scene's own size.
    [[nodiscard]] const Timing& timing() const { return timing_; }
    // The layer that keys act on, if any, and the keys that it has.
    [[nodiscard]] std::optional<size_t> played_layer() const;
    [[nodiscard]] unsigned scopes() const;

    [[nodiscard]] double time_s() const { return clock_.time_s(); }
    // From 0 to the end of the loop, if there is one.
    [[nodiscard]] double time_in_loop_s() const;
    [[nodiscard]] bool is_paused() const { return clock_.paused; }
    [[nodiscard]] double pace() const { return clock_.pace.target; }
    // How fast its time really runs, and the wall's time at the last `advance`.
    [[nodiscard]] double present_pace() const;
    [[nodiscard]] double wall_s() const { return now_s_; }
    void advance(double now_s);
    // A paused picture is a whole frame, which `render --time` can give. At the end of a
    // duration, going on starts again.
    void pause(bool paused);
    void seek(double time_s);

    // The actions that concern the motion. It ignores others.
    void act(const KeyBinding& binding, double now_s);
    // A classic's own key, which is dropped if it would make the picture flash.
    void press(int key);

    // Draws if the picture has changed, and says whether there is a new one to show.
    bool draw();
    // Not to be shown while `draw` is holding back a frame that flashes.
    [[nodiscard]] const Image& image() const { return frame_.image(); }
    // The same moment at the quality of `render`.
    [[nodiscard]] Image full_picture() const;
    [[nodiscard]] bool is_holding_back() const { return is_holding_back_; }
    // Once, after the picture began to flash and the playback was slowed or paused.
    Failure take_alarm() { return std::exchange(alarm_, std::nullopt); }

private:
    void set_pace(double wanted);
    void stop_flashing(const Error& cause);
    FlashGuard& guard();
    [[nodiscard]] Scene at_shown_size(const Scene& scene) const;
    [[nodiscard]] LiveInput input() const;

    RenderOptions options_;
    Timing timing_;
    std::optional<Size> size_;
    LiveRenderer renderer_;
    bool is_restarted_ = true;  // And has not been drawn since.
    Frame frame_;
    bool is_stale_ = true;

    PlaybackClock clock_;
    std::optional<double> tapped_beat_s_;
    SmoothedValue turn_rate_;
    double turn_ = 0;
    SmoothedValue shift_x_;
    SmoothedValue shift_y_;
    std::vector<KeyPress> script_;
    std::optional<std::pair<int, size_t>> refused_press_;  // The key, and its place in the script.

    FlashGuard guard_;
    bool is_guard_stale_ = true;
    double now_s_ = 0;
    bool is_holding_back_ = false;
    Failure alarm_;
};

// A seed that shows the scene well.
int64_t fresh_seed(Scene scene);

}  // namespace starwheel
