#pragma once

#include "effects/effect.h"
#include "effects/sky/sky_map.h"

namespace starwheel {

// How the view of something far away swings.
struct ViewSway {
    Curve<double> reach = 0;
    double period = 12;

    Params params();
};

// The box outside which a layer is clear. Its middle is in shares of the frame, and its reach in
// the scene's pixels.
struct PaintedBox {
    double center_x = 0;
    double center_y = 0;
    double half_width = 1e9;
    double half_height = 1e9;
};

// The part of the frame that a map covers, in the map's pixels.
struct MapWindow {
    int left;
    int top;
    Size size;
};

// A layer that its first frame paints into a `SkyMap`, and that later frames only shift and colour.
class SkyMapAnimation : public Animation, protected PixelShader {
public:
    SkyMapAnimation(const ViewSway& sway, const RenderContext& frame, int strip_rows,
                    const PaintedBox& box = {});

    [[nodiscard]] static Cost cost(const ViewSway& sway, const RenderContext& frame,
                                   const PaintedBox& box = {});
    void plan(double time_s, double opacity, FramePlan& plan) final;
    void emit(size_t job, PrimitiveSink& sink) const final;
    bool accept_new_curves() final;

protected:
    // Sets the view's lights and coverage.
    virtual void set_colors(double time_s, double opacity, SkyMap::View& view) const = 0;
    virtual void paint_strip(int top, SkyMap& map) const = 0;
    // Whether that box of the frame, in the map's pixels, may have anything in it.
    [[nodiscard]] virtual bool may_fill(float /*left*/, float /*right*/, float /*y*/) const {
        return true;
    }
    static void set_light(size_t plane, Color color, double gain, SkyMap::View& view);

    // Its size is that of the frame in the map's pixels.
    [[nodiscard]] const RenderContext& context() const { return context_; }

    [[nodiscard]] const MapWindow& window() const { return window_; }

private:
    bool shade(int left, int y, int count, ShadedSpan& span) const final;

    const ViewSway& sway_;
    RenderContext context_;
    int step_;  // The side of a texel, in pixels.
    int strip_rows_;
    MapWindow window_;
    mutable SkyMap map_;  // Each job of the first frame paints its own rows.
    bool is_painted_ = false;
    SkyMap::View view_;
};

}  // namespace starwheel
