#include "effects/sky/map_animation.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "effects/cycle.h"

namespace starwheel {
namespace {

// A sway is a figure of eight, this high for its width, like a starfield's.
constexpr double sway_height = 0.4;

// Above 8K, where a star is many pixels wide, a texel covers two by two pixels to save memory.
// Above 16K it covers four by four.
int texel_side(const RenderContext& frame) {
    return frame.area() > 0x1p27 ? 4 : frame.area() > 0x1p26 ? 2 : 1;
}

RenderContext sky_map_context(RenderContext context) {
    const int step = texel_side(context);
    context.size = {(context.size.width + step - 1) / step,
                    (context.size.height + step - 1) / step};
    return context;
}

// Room for the sway, and for the filter that follows it.
Size sky_margin(const ViewSway& sway, const RenderContext& context) {
    const double reach = sway.reach.most() * context.scale();
    return {static_cast<int>(reach) + 3, static_cast<int>(sway_height * reach) + 3};
}

// It has room for the sway, and holds whole spans.
MapWindow window_round(const PaintedBox& box, Size margin, const RenderContext& context) {
    const auto range = [&](double middle, double reach, int spare, int side, int step) {
        const double half = reach * context.scale() + spare + 1;
        const auto edge = [&](double steps) {
            return static_cast<int>(std::clamp<double>(steps * step, 0, side));
        };
        return std::pair(edge(std::floor((middle * side - half) / step)),
                         edge(std::ceil((middle * side + half) / step)));
    };
    const auto [left, right] =
        range(box.center_x, box.half_width, margin.width, context.size.width, ShadedSpan::length);
    const auto [top, bottom] =
        range(box.center_y, box.half_height, margin.height, context.size.height, 1);
    return {left, top, {right - left, bottom - top}};
}

}  // namespace

Params ViewSway::params() {
    return {
        {.key = "sway",
         .field = &reach,
         .range = {0, 200},
         .unit = "px",
         .help = "How far the view swings, in a figure of eight. Give a starfield the same sway "
                 "and period to move them together.",
         .section = "Motion"},
        {.key = "sway_period",
         .field = &period,
         .range = {0.5, 600},
         .unit = "s",
         .help = "The time of one sway, fitted to the loop."},
    };
}

SkyMapAnimation::SkyMapAnimation(const ViewSway& sway, const RenderContext& frame, int strip_rows,
                                 const PaintedBox& box)
    : sway_(sway),
      context_(sky_map_context(frame)),
      step_(texel_side(frame)),
      strip_rows_(strip_rows),
      window_(window_round(box, sky_margin(sway, context_), context_)),
      map_(window_.size, sky_margin(sway, context_)) {}

Cost SkyMapAnimation::cost(const ViewSway& sway, const RenderContext& frame,
                           const PaintedBox& box) {
    const RenderContext context = sky_map_context(frame);
    const Size margin = sky_margin(sway, context);
    const Size size = window_round(box, margin, context).size;
    const double texels = (size.width + 2.0 * margin.width) * (size.height + 2.0 * margin.height);
    // The first frame paints the map, at this many pixels' time for a texel.
    constexpr double painting = 30;
    return {painting * texels, texels * SkyMap::plane_count * sizeof(int16_t)};
}

void SkyMapAnimation::set_light(size_t plane, Color color, double gain, SkyMap::View& view) {
    const LinearRgb light = light_of(color);
    for (size_t c = 0; c < light.size(); ++c)
        view.lights[plane][c] = static_cast<float>(gain / SkyMap::full * light[c]);
}

void SkyMapAnimation::plan(double time_s, double opacity, FramePlan& plan) {
    set_colors(time_s, opacity, view_);
    // A short loop sways less, and so no faster.
    const double hz = snapped_hz(1 / sway_.period, context_.loop_s);
    const double reach =
        sway_.reach.at(time_s) * std::min(1.0, 1 / (sway_.period * hz)) * context_.scale();
    const double phase = 2 * std::numbers::pi * phase_at(hz, time_s);
    view_.x = static_cast<float>(reach * std::sin(phase));
    view_.y = static_cast<float>(reach * sway_height * std::sin(2 * phase));

    plan.add_shader(*this);
    for (int top = 0; !is_painted_ && top < map_.size().height; top += strip_rows_)
        plan.add_job(*this, static_cast<size_t>(top), 0);
    is_painted_ = true;
}

void SkyMapAnimation::emit(size_t job, PrimitiveSink& /*sink*/) const {
    paint_strip(static_cast<int>(job), map_);
}

bool SkyMapAnimation::accept_new_curves() {
    return sky_margin(sway_, context_).width <= map_.margin().width;
}

bool SkyMapAnimation::shade(int left, int y, int count, ShadedSpan& span) const {
    const auto in_map = [&](int pixel) {
        return static_cast<float>(pixel) / static_cast<float>(step_);
    };
    if (!may_fill(in_map(left) - view_.x, in_map(left + count) - view_.x, in_map(y) - view_.y))
        return false;
    const int column = left / step_ - window_.left;
    const int row = y / step_ - window_.top;
    if (column < 0 || column >= window_.size.width || row < 0 || row >= window_.size.height)
        return false;
    if (step_ == 1) {
        map_.shade(view_, column, row, count, span);
        return true;
    }
    const int whole_vectors = (count + 7) / 8 * 8;
    map_.shade(view_, column, row, whole_vectors / step_, span);
    for (float* const values : {span.red, span.green, span.blue, span.coverage}) {
        for (int i = whole_vectors - 1; i > 0; --i) values[i] = values[i / step_];
    }
    return true;
}

}  // namespace starwheel
