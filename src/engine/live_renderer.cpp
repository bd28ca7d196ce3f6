#include "engine/live_renderer.h"

#include <algorithm>
#include <cmath>

#include "effects/starfield/camera.h"
#include "engine/param_values.h"

namespace starwheel {
namespace {

MotionHistory::Rates fitted_rates(Effect& effect, double loop_s) {
    MotionHistory::Rates rates;
    for (const Rate* const rate : rates_in(effect.params()))
        rates.push_back({*rate, effect.rate_trim(*rate, loop_s)});
    return rates;
}

std::optional<MotionHistory::CameraRates> camera_rates(Effect& effect) {
    const FlightCamera* const camera = effect.camera();
    if (camera == nullptr || !camera->can_drift) return std::nullopt;
    const std::vector<const Rate*> rates = rates_in(effect.params());
    const auto index_of = [&](const Rate& rate) {
        return static_cast<size_t>(std::find(rates.begin(), rates.end(), &rate) - rates.begin());
    };
    const MotionHistory::CameraRates found{index_of(camera->roll), index_of(camera->drift)};
    return std::max(found.roll, found.drift) < rates.size() ? std::optional(found) : std::nullopt;
}

}  // namespace

void LiveRenderer::start(Scene scene) {
    renderer_.reset();
    layout_ = scene;
    scene_ = std::move(scene);
    motions_.assign(scene_.layers.size(), std::nullopt);
    is_changed_ = false;
}

// Layers keep their seeds when others are added, moved or removed.
std::optional<size_t> LiveRenderer::earlier_self(Scene& changed, size_t layer) {
    Layer& sought = changed.layers[layer];
    for (size_t step = 0; step < scene_.layers.size(); ++step) {
        const size_t i = (layer + step) % scene_.layers.size();
        Layer& earlier = scene_.layers[i];
        if (earlier.kind.index == sought.kind.index &&
            scene_.seed_of(i) == changed.seed_of(layer) &&
            have_same_values(earlier.effect->params(), sought.effect->params(), ParamKind::fixed))
            return i;
    }
    return std::nullopt;
}

void LiveRenderer::record_rates(size_t before, Layer& changed, double time_s) {
    const Timing timing = timing_of(scene_);
    const double now_s = unwrapped_time(timing, time_s);
    std::optional<MotionHistory>& motion = motions_[before];
    Effect& effect = *scene_.layers[before].effect;
    if (!motion) {
        motion.emplace(fitted_rates(effect, timing.own_loop_s), camera_rates(effect), now_s,
                       timing.reduce(time_s), timing.own_loop_s);
    }
    motion->change(fitted_rates(*changed.effect, timing.own_loop_s), now_s);
}

bool LiveRenderer::change(Scene changed, double time_s) {
    const double loop_change_s = timing_of(changed).own_loop_s - timing_of(scene_).own_loop_s;
    // A first keyframe changes the loop, but by less than a frame.
    if (changed.origin != scene_.origin || !changed.is_composable() || !scene_.is_composable() ||
        std::abs(loop_change_s) >= changed.fps.seconds(1)) {
        start(std::move(changed));
        return false;
    }

    bool keeps_renderer = loop_change_s == 0;
    bool keeps_fixed = changed.layers.size() == scene_.layers.size() &&
                       have_same_values(scene_.params(), changed.params(), ParamKind::fixed);
    Scene layout = changed;
    LayerMotions motions(changed.layers.size());
    std::vector<bool> is_taken(scene_.layers.size());
    for (size_t i = 0; i < changed.layers.size(); ++i) {
        const std::optional<size_t> before = earlier_self(changed, i);
        if (!before || is_taken[*before]) {
            keeps_fixed = false;
            continue;
        }
        is_taken[*before] = true;
        Layer& old_layer = scene_.layers[*before];
        Layer& new_layer = changed.layers[i];
        if (*before != i ||
            !have_same_values(old_layer.own_params(), new_layer.own_params(), ParamKind::fixed))
            keeps_fixed = false;

        const Params old_params = with_followed_camera(*old_layer.effect);
        const Params new_params = with_followed_camera(*new_layer.effect);
        const bool has_new_rates = !have_same_values(old_params, new_params, ParamKind::rate);
        Effect& laid_out = *layout_.layers[*before].effect;
        if (!laid_out.continues_into(*new_layer.effect)) {
            const bool has_new_stars = new_layer.effect->stars() &&
                                       !have_same_values(old_params, new_params, ParamKind::curve);
            if (has_new_rates || has_new_stars || motions_[*before]) keeps_renderer = false;
            continue;
        }
        const Params from = laid_out.params();
        const Params to = layout.layers[i].effect->params();
        copy_values(from, to, ParamKind::curve);
        copy_values(from, to, ParamKind::rate);
        if (has_new_rates) record_rates(*before, new_layer, time_s);
        motions[i] = std::move(motions_[*before]);
    }
    scene_ = std::move(changed);
    layout_ = std::move(layout);
    motions_ = std::move(motions);
    is_changed_ = true;
    if (renderer_ && !(keeps_fixed && keeps_renderer && renderer_->follow(scene_, motions_)))
        renderer_.reset();
    return keeps_fixed;
}

void LiveRenderer::seek(double from_s, double to_s) {
    constexpr double longest_step_s = 0.25;
    const bool is_step = from_s != to_s && std::abs(to_s - from_s) <= longest_step_s;
    if (is_changed_ && !is_step) start(scene_);
}

Renderer& LiveRenderer::at_size(Size size) {
    if (!renderer_ || renderer_->timing().size != size) {
        renderer_.reset();
        renderer_.emplace(make_renderer(size, options_));
    }
    return *renderer_;
}

Renderer LiveRenderer::make_renderer(Size size, const RenderOptions& options) const {
    Renderer renderer(layout_.at_size(size), options);
    if (is_changed_) renderer.follow(scene_, motions_);
    return renderer;
}

}  // namespace starwheel
