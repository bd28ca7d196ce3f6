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
#include "base/polymorphic.h"
#include "base/primitives.h"
#include "base/size.h"
#include "base/typeface.h"
#include "effects/classic.h"
#include "effects/live_input.h"

namespace starwheel {

// The size, loop and quality at which a layer is drawn.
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
    // The flash check's small copy stands for a picture this many times as high. A pattern that is
    // visible there must not be blurred away here, even if it aliases.
    double reduction = 1;

    // Scenes measure lengths in pixels of a frame whose shorter side is 1080.
    [[nodiscard]] double scale() const { return size.shorter_side() / 1080.0; }
    [[nodiscard]] double area() const { return static_cast<double>(size.area()); }
};

class Animation;
class Occluder;
struct FlightCamera;
struct Lens;

// A share of a frame's primitives, which any thread may produce.
struct Job {
    const Animation* animation;
    size_t index;
    size_t weight;           // About the bytes that they take; 0 if they must be sorted.
    size_t brushes_reached;  // How many of the plan's brushes exist once this job's are added.
};

inline constexpr Range all_depths{-1e9, 1e9};

// All that the layers of one frame will draw.
struct FramePlan {
    std::vector<Brush> brushes;
    std::vector<Job> jobs;
    LiveInput input;
    double elapsed_s = 0;     // Since the scene's start, however many loops have passed.
    LinearRgba16 background;  // Dark if it is transparent, or is drawn by a layer.

    // Whether the layer being planned keeps light far above white, for a lens or a file of linear
    // light.
    bool is_hdr = false;
    // The earlier layers that share the camera of the layer being planned, and may hide it.
    std::vector<const Occluder*> occluders;
    // A layer that `can_be_sliced` draws only what lies from the least of these depths of its
    // flight up to the most.
    Range depths = all_depths;

    [[nodiscard]] float most_level() const { return is_hdr ? max_hdr_level : max_level; }
    void add_shader(const PixelShader& shader) {
        brushes.push_back({.shape = Shape::shaded, .shader = &shader});
    }
    void add_quad(const TexturedQuad& quad) {
        brushes.push_back({.shape = Shape::quad, .quad = quad});
    }
    void add_job(const Animation& animation, size_t index, size_t weight) {
        jobs.push_back({&animation, index, weight, brushes.size()});
    }
};

// An effect at one size. It keeps working memory, but nothing that changes a later frame.
class Animation {
public:
    virtual ~Animation() = default;
    // Adds its part of the frame at `time_s`, which lies within the loop.
    virtual void plan(double time_s, double opacity, FramePlan& plan) = 0;
    virtual void emit(size_t job, PrimitiveSink& sink) const = 0;
    [[nodiscard]] virtual const Occluder* occluder() const { return nullptr; }
    // Whether it heeds the plan's occluders.
    [[nodiscard]] virtual bool can_be_occluded() const { return false; }
    // Whether it heeds the plan's depths.
    [[nodiscard]] virtual bool can_be_sliced() const { return false; }
    // Where it is in its camera's flight, if it is flat and in sight.
    [[nodiscard]] virtual std::optional<double> depth_at(double /*time_s*/) const { return {}; }
    // Its effect's curves have been replaced during playing. Returns whether it can go on with
    // them; if not, it is made again.
    virtual bool accept_new_curves() { return false; }
};

// How an effect behaves in a loop of a given length.
struct LoopInfo {
    std::optional<double> period_s = {};  // If it repeats sooner than the loop; 0 if it is still.
    bool has_gradients = false;           // Otherwise it is small marks on a flat ground.
    std::vector<std::string> notes = {};  // Where it cannot do just what was asked.
};

// What a layer's busiest frame takes, within a factor of a few.
struct Cost {
    double pixels = 0;  // Painted, with other work counted as pixels that take as long.
    double bytes = 0;   // Kept.
};

// Lent by the caller: what a scene names, by the name that it writes.
struct AssetLoader {
    std::function<Result<std::shared_ptr<const Bitmap>>(const std::string& path)> image;
    // Without this, all text is in the pixel font.
    std::function<Result<std::shared_ptr<const Typeface>>(const std::string& name, bool is_file)>
        typeface = {};
    bool has_canvas = false;
    // A text file. It may stop reading once it has more than `most_bytes`.
    std::function<Result<std::string>(const std::string& path, size_t most_bytes)> text = {};
};

// A fault in one of an effect's values, or between them.
struct ParamError {
    std::string_view key;
    Error error;
};

struct StarSummary {
    double most;
    bool are_bubbles = false;
};

// An effect's parameter values. It animates primitives, or is a classic or a lens.
class Effect {
public:
    virtual ~Effect() = default;
    virtual Params params() = 0;
    // Changes the defaults that depend on fixed values, never on animatable ones. The scene's
    // values are then set again.
    virtual void adapt_defaults() {}
    // The default of its layer's `backdrop`.
    [[nodiscard]] virtual bool is_backdrop() const { return false; }
    // Whether it is a title or a picture, which usually lies over the rest and after any lens.
    [[nodiscard]] virtual bool is_overlay() const { return false; }
    // Whether it makes the picture transparent, which shows only with alpha.
    [[nodiscard]] virtual bool erases() const { return false; }
    // Lines of a scene file that an editor gives a new layer, so that it starts out looking good.
    [[nodiscard]] virtual std::string_view starting_keys() const { return {}; }
    // Checks the values together, and fetches the files that they name.
    virtual std::optional<ParamError> prepare(const AssetLoader& /*load*/) { return std::nullopt; }
    [[nodiscard]] virtual LoopInfo loop_info(double loop_s) const = 0;
    // The seconds that it counts down from, if it does.
    [[nodiscard]] virtual double countdown_s() const { return 0; }
    // Once prepared: the seconds that it takes to play through without a loop; 0 if it has no end.
    [[nodiscard]] virtual double play_time_s() const { return 0; }
    // Once prepared.
    [[nodiscard]] virtual Cost cost(const RenderContext& context) const { return {context.area()}; }

    // Whether its animation moves by `LiveInput::motion`, and can go on in that way as `changed`.
    // That is an effect of the same kind, with the same fixed values.
    [[nodiscard]] virtual bool continues_into(const Effect& /*changed*/) const { return false; }
    // What is added to one of its rates, to fit the loop.
    [[nodiscard]] virtual double rate_trim(const Rate& /*rate*/, double /*loop_s*/) const {
        return 0;
    }

    [[nodiscard]] virtual KeySet key_set() const { return KeySet::none; }
    // What its stars are, if it is made of stars.
    [[nodiscard]] virtual std::optional<StarSummary> stars() const { return std::nullopt; }

    // The effect must outlive the animation.
    [[nodiscard]] virtual std::unique_ptr<Animation> animate(
        const RenderContext& /*context*/) const {
        return nullptr;
    }
    [[nodiscard]] virtual const Classic* classic() const { return nullptr; }
    // Null unless it has depth.
    [[nodiscard]] virtual const FlightCamera* camera() const { return nullptr; }
    virtual FlightCamera* camera() { return nullptr; }
    [[nodiscard]] virtual const Lens* lens() const { return nullptr; }
};

std::span<const std::string_view> effect_names();
// With default values; `index` is into `effect_names`.
Polymorphic<Effect> make_effect(size_t index);

}  // namespace starwheel
