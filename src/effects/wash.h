#pragma once

#include <cmath>

#include "effects/effect.h"

namespace starwheel {

// Soft colour over the whole frame, worked out on a coarse grid and smoothed by the rasteriser.
class Wash : public Animation {
public:
    // A cell is about `cell` of the scene's pixels.
    Wash(const Stage& stage, double cell)
        : stage_(stage),
          grid_(Texture::Level::clear(
              {cells_along(stage.size.width, cell), cells_along(stage.size.height, cell)})) {}

    void emit(size_t job, PrimitiveSink& /*sink*/) const final {
        // The border is painted too, so that the edges do not fade.
        const int first = static_cast<int>(job) - 1;
        for (int y = first; y < std::min(first + rows_per_job, grid_.size.height + 1); ++y)
            paint_row(y, grid_.row(y) - 1);
    }

protected:
    // From column -1 to one past the last.
    virtual void paint_row(int y, Light* out) const = 0;

    void add_to(Plan& plan, double opacity, bool repaint) const {
        plan.add_panel({&grid_, 0, 0, static_cast<float>(stage_.size.width),
                        static_cast<float>(stage_.size.height), opacity});
        for (int row = 0; repaint && row < grid_.size.height + 2; row += rows_per_job)
            plan.add_job(*this, static_cast<size_t>(row), 0);
    }

    [[nodiscard]] Size grid() const { return grid_.size; }
    [[nodiscard]] const Stage& stage() const { return stage_; }

private:
    static constexpr int rows_per_job = 12;

    [[nodiscard]] int cells_along(int side, double cell) const {
        return std::clamp(static_cast<int>(std::lround(side / (cell * stage_.scale()))), 1, side);
    }

    Stage stage_;
    mutable Texture::Level grid_;  // Each job paints its own rows.
};

}  // namespace starwheel
