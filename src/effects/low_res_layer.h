#pragma once

#include <cmath>

#include "effects/effect.h"

namespace starwheel {

// Soft colour over the whole frame, worked out on a coarse grid and smoothed by the rasteriser.
class LowResLayer : public Animation {
public:
    // A cell is about `cell` of the scene's pixels.
    LowResLayer(const RenderContext& context, double cell)
        : context_(context),
          grid_(Texture::Level::clear(
              {cells_along(context.size.width, cell), cells_along(context.size.height, cell)})) {}

    void emit(size_t job, PrimitiveSink& /*sink*/) const final {
        // The border is painted too, so that the edges do not fade.
        const int first = static_cast<int>(job) - 1;
        for (int y = first; y < std::min(first + rows_per_job, grid_.size.height + 1); ++y)
            paint_row(y, grid_.row(y) - 1);
    }

protected:
    // From column -1 to one past the last.
    virtual void paint_row(int y, LinearRgba16* out) const = 0;

    void add_to(FramePlan& plan, double opacity, bool repaint) const {
        plan.add_quad({&grid_, 0, 0, static_cast<float>(context_.size.width),
                       static_cast<float>(context_.size.height), opacity});
        for (int row = 0; repaint && row < grid_.size.height + 2; row += rows_per_job)
            plan.add_job(*this, static_cast<size_t>(row), 0);
    }

    [[nodiscard]] Size grid() const { return grid_.size; }
    [[nodiscard]] const RenderContext& context() const { return context_; }

private:
    static constexpr int rows_per_job = 12;

    [[nodiscard]] int cells_along(int side, double cell) const {
        return std::clamp(static_cast<int>(std::lround(side / (cell * context_.scale()))), 1, side);
    }

    RenderContext context_;
    mutable Texture::Level grid_;  // Each job paints its own rows.
};

}  // namespace starwheel
