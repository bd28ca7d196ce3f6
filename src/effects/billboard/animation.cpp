#include "effects/billboard/animation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace starwheel {
namespace {

// The side in pixels of a painted texel. Past twice the area of 8K, it grows to bound the memory.
int billboard_texel_side(const RenderContext& context) {
    return static_cast<int>(std::ceil(std::sqrt(context.area() / (8192.0 * 8192.0))));
}

Size billboard_grid(const RenderContext& context) {
    const int side = billboard_texel_side(context);
    return {(context.size.width + side - 1) / side, (context.size.height + side - 1) / side};
}

}  // namespace

double billboard_texel_budget(const RenderContext& context) {
    return std::clamp(6 * context.area(), 1e6, 48e6);
}

Cost billboard_cost(const RenderContext& context, double texel_bytes, double textures) {
    // The smaller levels add a third, and the largest is held twice while they are made.
    return {20 * context.area(), 2.4 * texel_bytes * billboard_texel_budget(context) +
                                     textures * sizeof(LinearRgba16) *
                                         static_cast<double>(billboard_grid(context).area())};
}

void BillboardAnimation::plan(double time_s, double opacity, FramePlan& plan) {
    const auto pose = path_.pose(time_s, center_at(time_s), scale_at(time_s), plan.input);
    if (!pose || opacity == 0) return;
    frame_.pose = *pose;
    frame_.has_canvas = context_.has_canvas;
    frame_.occluders = plan.occluders;
    frame_.parts.clear();
    const bool has_changed = arrange(time_s, plan, frame_);
    const bool has_moved = std::exchange(painted_pose_, *pose) != *pose;
    const bool is_painted =
        !has_changed && !has_moved && painted_parts_ == frame_.parts && plan.occluders.empty();
    painted_parts_ = frame_.parts;

    const int side = frame_.texel_side = billboard_texel_side(context_);
    frame_.pose.pivot /= side;
    frame_.pose.turn /= side;
    std::optional<FloatRect> box;
    bool has_light = false;
    bool has_picture = false;
    for (const PlacedArt& part : frame_.parts) {
        if (const auto own =
                frame_.pose.pixels_of(part.reach().grown(frame_.wave), billboard_grid(context_)))
            box = box ? box->joined(*own) : own;
        has_light = has_light || !part.art->letters.empty() || part.art->glow_radius > 0;
        has_picture = has_picture || !part.art->picture.empty();
    }
    if (!box) return;

    const Size size{static_cast<int>(box->width()), static_cast<int>(box->height())};
    target_ = {static_cast<int>(box->left), static_cast<int>(box->top),
               has_light ? &light_ : nullptr, has_picture ? &srgb_ : nullptr};
    for (Texture::Level* const texture : {target_.light, target_.srgb}) {
        if (texture == nullptr) continue;
        // Texels that are pixels are drawn without their border, so it need not be cleared.
        if (!is_painted && side > 1) texture->texels.clear();
        const size_t needed = Size{size.width + 2, size.height + 3}.area() + 4;
        texture->texels.resize(std::max(texture->texels.size(), needed));
        texture->size = size;
        plan.add_quad({texture, static_cast<float>(side * box->left),
                       static_cast<float>(side * box->top), static_cast<float>(side * size.width),
                       static_cast<float>(side * size.height), opacity * pose->opacity});
    }
    for (int y = 0; !is_painted && y < size.height; y += billboard_job_rows)
        plan.add_job(*this, static_cast<size_t>(y), 0);
}

void BillboardAnimation::emit(size_t job, PrimitiveSink& /*sink*/) const {
    paint_billboard(frame_, target_, static_cast<int>(job));
}

}  // namespace starwheel
