#pragma once

#include "effects/billboard/painter.h"
#include "effects/billboard/path.h"

namespace starwheel {

// How many texels a billboard's art may have, in a frame of this size.
double billboard_texel_budget(const RenderContext& context);
// What a billboard takes, with this many bytes in each texel of its art. Light and pictures are
// painted in a texture each.
Cost billboard_cost(const RenderContext& context, double texel_bytes, double textures);

// Places a text or a picture in space, and paints the pixels that it covers.
class BillboardAnimation : public Animation {
public:
    // The keys must outlive it.
    BillboardAnimation(const BillboardKeys& keys, const RenderContext& context)
        : context_(context), path_(keys, context) {}

    void plan(double time_s, double opacity, FramePlan& plan) final;
    void emit(size_t job, PrimitiveSink& sink) const final;
    [[nodiscard]] bool can_be_occluded() const final { return true; }
    [[nodiscard]] std::optional<double> depth_at(double time_s) const final {
        return path_.flight_depth(time_s);
    }

protected:
    // In pixels.
    [[nodiscard]] virtual Point2 center_at(double time_s) const = 0;
    [[nodiscard]] virtual double scale_at(double time_s) const = 0;
    // Gives a frame that has its pose the parts and their colours. It returns whether art or
    // colours may differ from those of the last call.
    virtual bool arrange(double time_s, const FramePlan& plan, BillboardFrame& frame) = 0;

    RenderContext context_;
    BillboardPath path_;

private:
    BillboardFrame frame_;
    // What the textures hold.
    BillboardPose painted_pose_;
    std::vector<PlacedArt> painted_parts_;
    Texture::Level light_;
    Texture::Level srgb_{.size = {}, .texels = {}, .is_srgb = true};
    BillboardTarget target_{};  // Each job paints its own rows.
};

}  // namespace starwheel
