#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bitmap.h"
#include "base/image.h"
#include "base/param.h"
#include "base/primitives.h"
#include "base/size.h"
#include "base/typeface.h"
#include "effects/live_input.h"

namespace starwheel {

// What a layer is drawn on.
struct RenderContext {
    Size size;
    double loop_s = 0;  // 0 never repeats.
    uint64_t seed = 0;
    double pixel_gain = 1;  // Dims hard pixels that are far bigger than the scene meant.
    bool has_canvas = false;
    bool dither = true;
    bool small_palette = false;  // A field has at most 256 entries.
    bool no_haze = false;        // One bit of alpha, or too few colours, would turn it into a disc.
    double boldness = 1;         // On a coarse screen, stars are this much larger, and fewer.

    // Scenes measure lengths in pixels of a frame whose shorter side is 1080.
    [[nodiscard]] double scale() const { return size.shorter_side() / 1080.0; }
    [[nodiscard]] double area() const { return static_cast<double>(size.area()); }
};

class Animation;

// A share of a frame's primitives, which any thread may produce.
struct Job {
    const Animation* animation;
    size_t index;
    size_t weight;           // About the bytes that they take; 0 if they must be sorted.
    size_t brushes_reached;  // The number in the plan, with its own.
};

// All that the layers of one frame will draw.
struct FramePlan {
    std::vector<Brush> brushes;
    std::vector<Job> jobs;
    LiveInput input;

    void add_quad(const TexturedQuad& quad) {
        brushes.push_back({.shape = Shape::quad, .quad = quad});
    }
    void add_job(const Animation& animation, size_t index, size_t weight) {
        jobs.push_back({&animation, index, weight, brushes.size()});
    }
};

// An effect on a stage. It keeps working memory, but nothing that changes a later frame.
class Animation {
public:
    virtual ~Animation() = default;
    // Adds its part of the frame at `time_s`, which lies within the loop.
    virtual void plan(double time_s, double opacity, FramePlan& plan) = 0;
    virtual void emit(size_t job, PrimitiveSink& sink) const = 0;
};

// How an effect behaves in a loop of a given length.
struct LoopInfo {
    double fastest_cycle_hz = 0;
    std::optional<double> period_s = {};  // If it repeats sooner than the loop; 0 if it is still.
    bool has_gradients = false;           // Otherwise it is small marks on a flat ground.
    std::vector<std::string> notes = {};  // Where it cannot do just what was asked.
};

// What a layer's busiest frame takes, within a factor of a few.
struct Cost {
    double pixels = 0;  // Painted, with other work counted as pixels that take as long.
    double bytes = 0;   // Kept.
};

// The screen and the clock of a classic, which keeps them whatever the output's size and rate.
struct Machine {
    Size grid;
    int frames_per_second = 0;
    int64_t period = 0;              // In frames; 0 when it never repeats.
    bool fills_screen = false;       // Otherwise index 0 is the background.
    int64_t last_frame = INT64_MAX;  // Later ones would take too long to reach.

    [[nodiscard]] double period_s() const {
        return static_cast<double>(period) / frames_per_second;
    }
};

// A classic, running. It may keep its state at some frame, to reach the next ones sooner.
class Program {
public:
    virtual ~Program() = default;
    // The screen starts all 0, with a black palette.
    virtual void draw(int64_t frame, KeyScript script, IndexedImage& screen) = 0;
};

// Lent by the caller: what a scene names, by the name that it writes.
struct AssetLoader {
    std::function<Result<std::shared_ptr<const Bitmap>>(const std::string& path)> image;
    // Without this, all text is in the pixel font.
    std::function<Result<std::shared_ptr<const Typeface>>(const std::string& name, bool is_file)>
        typeface = {};
    bool has_canvas = false;
};

// A fault in one of an effect's values, or between them.
struct ParamError {
    std::string_view key;
    Error error;
};

// An effect's parameter values. It either animates primitives, or has a machine and boots a
// program.
class Effect {
public:
    virtual ~Effect() = default;
    virtual Params params() = 0;
    // Changes the defaults that depend on other values. The scene's values are then set again.
    virtual void adapt_defaults() {}
    // The default of its layer's `backdrop`.
    [[nodiscard]] virtual bool is_backdrop() const { return false; }
    // Checks the values together, and fetches the files that they name.
    virtual std::optional<ParamError> prepare(const AssetLoader& /*load*/) { return std::nullopt; }
    [[nodiscard]] virtual LoopInfo loop_info(double loop_s) const = 0;
    // Once prepared.
    [[nodiscard]] virtual Cost cost(const RenderContext& context) const { return {context.area()}; }

    [[nodiscard]] virtual KeySet key_set() const { return KeySet::none; }
    // A classic's own keys, as the player lists them; whether it reads this one; and how fast it
    // cycles after them all.
    [[nodiscard]] virtual std::span<const KeyHelp> key_help() const { return {}; }
    [[nodiscard]] virtual KeyEffect effect_of(int /*key*/) const { return KeyEffect::none; }
    [[nodiscard]] virtual double cycle_hz_after(KeyScript /*script*/) const { return 0; }
    // Whether a seed picked at random shows it well.
    [[nodiscard]] virtual bool suits(uint32_t /*seed*/) const { return true; }

    // The effect must outlive the animation or program.
    [[nodiscard]] virtual std::unique_ptr<Animation> animate(
        const RenderContext& /*context*/) const {
        return nullptr;
    }
    // `canvas` is the scene's fixed grid, or has no area.
    [[nodiscard]] virtual std::optional<Machine> machine(Size /*canvas*/) const {
        return std::nullopt;
    }
    [[nodiscard]] virtual std::unique_ptr<Program> boot(Size /*grid*/, uint32_t /*seed*/) const {
        return nullptr;
    }
};

std::span<const std::string_view> effect_names();
// With default values; `index` is into `effect_names`.
std::unique_ptr<Effect> make_effect(size_t index);

}  // namespace starwheel
