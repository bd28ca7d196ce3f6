#include "engine/planner.h"

#include <algorithm>

#include "effects/lens.h"
#include "effects/starfield/camera.h"
#include "engine/param_values.h"
#include "scene/palette.h"
#include "scene/shared_camera.h"

namespace starwheel {
namespace {

// In a thumbnail of a canvas, every star is still a whole pixel, and so many would glitter.
double pixel_gain(const Scene& scene, Size output) {
    const double share = 2.0 * output.shorter_side() / std::max(scene.canvas.shorter_side, 1);
    return std::min(share * share, 1.0);
}

RenderContext shared_context(const Scene& scene, const Timing& timing,
                             const RenderOptions& options) {
    const Size size = drawing_size(scene, timing.size);
    // Below about this side, a star of the usual size is too dim to see.
    constexpr double least_side = 420;
    const double side = scene.canvas.in_use() ? scene.canvas.shorter_side : least_side;
    return {.size = size,
            .loop_s = timing.own_loop_s,
            .pixel_gain = options.coarse ? 1 : pixel_gain(scene, timing.size),
            .has_canvas = scene.canvas.in_use(),
            .dither = !options.few_colors && !options.coarse,
            .small_palette = options.few_colors && scene.layers.size() == 1,
            .no_haze = options.no_haze || (options.few_colors && options.transparent),
            .boldness = options.coarse ? std::max(side / size.shorter_side(), 1.0) : 1,
            .reduction = options.reduction};
}

Scene with_palette_applied(const Scene& scene) {
    return scene.palette.empty() ? scene : recolored(scene);
}

bool has_gradient(const Scene& scene) {
    return scene.background.values().front().size() > 1;
}

}  // namespace

Planner::Planner(const Scene& scene, const RenderOptions& options)
    : scene_(with_palette_applied(scene)),
      timing_(timing_of(scene)),
      context_(shared_context(scene, timing_, options)) {
    if (has_gradient(scene_) && !options.transparent) {
        auto gradient = std::make_unique<Gradient>();
        gradient->colors = scene_.background;
        layers_.push_back({1.0, Blend::normal, gradient->animate(context_)});
        gradient_ = std::move(gradient);
    }
    has_flat_background_ = !options.transparent && !gradient_;
    for (size_t i = 0; i < scene_.layers.size(); ++i) {
        const Layer& layer = scene_.layers[i];
        if (!options.shows(layer)) continue;
        if (const Lens* const lens = layer.effect->lens(); lens != nullptr && !lens->is_bare()) {
            lens_layer_ = i;
            layers_before_lens_ = layers_.size();
        }
        if (auto animation = layer.effect->animate(context_of(i))) {
            layers_.push_back({layer.opacity, layer.blend.as<Blend>(), std::move(animation)});
            layers_.back().index = i;
            if (layer.effect->camera() != nullptr) layers_.back().camera = camera_owner(scene, i);
        }
    }
    for (AnimatedLayer& layer : layers_) make_nearer_slices(layer);
    const size_t lens = std::min(layers_before_lens_, layers_.size());
    put_occluders_first(0, lens);
    put_occluders_first(lens, layers_.size());
}

void Planner::make_nearer_slices(AnimatedLayer& layer) const {
    if (!layer.camera || !layer.index || !layer.animation->can_be_sliced()) return;
    for (const AnimatedLayer& other : layers_) {
        if (other.camera == layer.camera && other.index &&
            scene_.layers[*other.index].effect->camera()->only_follows)
            layer.nearer_slices.push_back(
                scene_.layers[*layer.index].effect->animate(context_of(*layer.index)));
    }
}

// Dust would cover all the stars that were drawn before it, near or far. So stars that share its
// camera are moved to just after it, and are dimmed one by one.
void Planner::put_occluders_first(size_t begin, size_t end) {
    const auto at = [&](size_t i) { return layers_.begin() + static_cast<ptrdiff_t>(i); };
    for (size_t i = begin; i < end; ++i) {
        if (layers_[i].animation->occluder() == nullptr) continue;
        std::stable_partition(
            at(begin), at(i + 1), [camera = layers_[i].camera](const AnimatedLayer& layer) {
                return layer.camera != camera || !layer.animation->can_be_occluded();
            });
    }
}

Planner::Followed Planner::follow(const Scene& changed, const LayerMotions& motions) {
    Scene next = with_palette_applied(changed);
    if (has_gradient(next) != has_gradient(scene_)) return Followed::not_at_all;
    scene_.background = next.background;
    if (gradient_) gradient_->colors = scene_.background;
    for (size_t i = 0; i < scene_.layers.size(); ++i) {
        const Lens* const lens = scene_.layers[i].effect->lens();
        if (lens == nullptr) continue;
        if (lens->is_bare() != next.layers[i].effect->lens()->is_bare())
            return Followed::not_at_all;
        scene_.layers[i] = next.layers[i];
    }
    Followed followed = Followed::in_place;
    for (AnimatedLayer& layer : layers_) {
        if (!layer.index) continue;
        if (follow_layer(layer, next.layers[*layer.index]))
            followed = Followed::with_new_animations;
        const std::optional<MotionHistory>& motion = motions[*layer.index];
        layer.history = motion ? &*motion : nullptr;
    }
    return followed;
}

// The layer keeps its rates, for which it was laid out.
bool Planner::follow_layer(AnimatedLayer& layer, Layer& changed) {
    layer.opacity = changed.opacity;
    Polymorphic<Effect>& effect = scene_.layers[*layer.index].effect;
    const Params own = with_followed_camera(*effect);
    const Params wanted = with_followed_camera(*changed.effect);
    layer.rates = rates_in(own);
    if (have_same_values(own, wanted, ParamKind::curve)) return false;
    copy_values(wanted, own, ParamKind::curve);
    const auto accepts = [](const auto& animation) { return animation->accept_new_curves(); };
    if (accepts(layer.animation) &&
        std::all_of(layer.nearer_slices.begin(), layer.nearer_slices.end(), accepts))
        return false;
    // What `prepare` worked out may depend on the curves, so the whole effect is taken.
    layer.animation.reset();
    layer.nearer_slices.clear();
    copy_values(own, wanted, ParamKind::rate);
    layer.rates = rates_in(wanted);
    effect = std::move(changed.effect);
    layer.animation = effect->animate(context_of(*layer.index));
    make_nearer_slices(layer);
    return true;
}

RenderContext Planner::context_of(size_t layer) const {
    RenderContext context = context_;
    context.seed = scene_.seed_of(layer);
    return context;
}

const ScenePlan& Planner::plan(double time_s, const LiveInput& input, bool is_hdr) {
    const double now_s = timing_.reduce(time_s);
    scene_.background.read(now_s, background_);
    plan_.layers.background =
        has_flat_background_ ? to_light(light_of(background_.front())) : LinearRgba16{};
    for (FramePlan* part : {&plan_.layers, &plan_.overlays}) {
        part->input = input;
        part->elapsed_s = timing_.elapsed(time_s);
        part->brushes.clear();
        part->jobs.clear();
    }
    if (lens_layer_) {
        const Layer& layer = scene_.layers[*lens_layer_];
        plan_.lens = layer.effect->lens()->settings(now_s, layer.opacity.at(now_s),
                                                    context_of(*lens_layer_));
    }
    const size_t lens = std::min(layers_before_lens_, layers_.size());
    plan_part(0, lens, time_s, is_hdr || lens_layer_, plan_.layers);
    plan_part(lens, layers_.size(), time_s, is_hdr, plan_.overlays);
    return plan_;
}

void Planner::plan_part(size_t begin, size_t end, double time_s, bool is_hdr, FramePlan& part) {
    const double now_s = timing_.reduce(time_s);
    std::vector<LayerDepth> depths;
    for (const AnimatedLayer& layer : std::span(layers_).subspan(begin, end - begin))
        depths.push_back(
            {layer.camera, layer.animation->depth_at(now_s), layer.animation->can_be_sliced()});
    for (const DrawStep& step : draw_order(depths)) {
        const size_t i = begin + step.layer;
        AnimatedLayer& layer = layers_[i];
        part.depths = step.depths;
        // Screen and multiply are defined only up to white.
        part.is_hdr = is_hdr && (layer.blend == Blend::normal || layer.blend == Blend::add);
        part.occluders.clear();
        for (const AnimatedLayer& earlier : std::span(layers_).first(i)) {
            const Occluder* const occluder = earlier.animation->occluder();
            if (occluder != nullptr && earlier.camera == layer.camera &&
                earlier.blend == Blend::normal)
                part.occluders.push_back(occluder);
        }
        part.input.motion = {layer.history, layer.rates, unwrapped_time(timing_, time_s)};
        const size_t first = part.brushes.size();
        (step.slice == 0 ? layer.animation : layer.nearer_slices[step.slice - 1])
            ->plan(now_s, layer.opacity.at(now_s), part);
        for (Brush& brush : std::span(part.brushes).subspan(first)) {
            brush.blend = layer.blend;
            brush.layer = first;
        }
    }
}

}  // namespace starwheel
