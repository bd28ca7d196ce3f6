// A distance transform in two sweeps, in which each pixel takes over the nearest of the shape's
// pixels that its neighbours know of.
#include "effects/text/dilate.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

// The offset to a pixel of the shape.
struct Nearest {
    static constexpr int16_t none = INT16_MAX;
    int16_t x = none;
    int16_t y = 0;
};

class DistanceField {
public:
    DistanceField(const CoverageMask& shape, float reach)
        : shape_(shape), reach_(reach), nearest_(shape.size.area()) {
        for (size_t i = 0; i < nearest_.size(); ++i) {
            if (shape.levels[i] >= 128) nearest_[i] = {0, 0};
        }
        sweep(1);
        sweep(-1);
    }

    // From the pixel's centre to the shape's edge, or the reach if that is less.
    [[nodiscard]] float at(int x, int y) const { return distance(x, y, nearest_[index(x, y)]); }

private:
    [[nodiscard]] size_t index(int x, int y) const {
        return Size{shape_.size.width, y}.area() + static_cast<size_t>(x);
    }

    // The edge lies as far beyond a pixel's centre as the pixel is more than half covered.
    [[nodiscard]] float distance(int x, int y, Nearest to) const {
        if (to.x == Nearest::none) return reach_;
        const float cover = static_cast<float>(shape_.row(y + to.y)[x + to.x]) / 255;
        return std::sqrt(static_cast<float>(to.x * to.x + to.y * to.y)) + 0.5F - cover;
    }

    void look(int x, int y, int across, int down) {
        const Nearest known = nearest_[index(x + across, y + down)];
        Nearest& own = nearest_[index(x, y)];
        if (known.x == Nearest::none || (own.x == 0 && own.y == 0)) return;
        const Nearest offered{static_cast<int16_t>(known.x + across),
                              static_cast<int16_t>(known.y + down)};
        if (distance(x, y, offered) < distance(x, y, own)) own = offered;
    }

    // Down the rows if `way` is 1, and up them if it is -1. The border is left out.
    void sweep(int way) {
        const Size size = shape_.size;
        for (int row = 1; row < size.height - 1; ++row) {
            const int y = way > 0 ? row : size.height - 1 - row;
            for (int x = 1; x < size.width - 1; ++x) {
                for (const int across : {-1, 0, 1}) look(x, y, across, -way);
                look(x, y, -1, 0);
            }
            for (int x = size.width - 2; x > 0; --x) look(x, y, 1, 0);
        }
    }

    const CoverageMask& shape_;
    float reach_;
    std::vector<Nearest> nearest_;
};

}  // namespace

void add_dilated(const CoverageMask& shape, double radius, CoverageMask& out) {
    const auto reach = static_cast<float>(radius + 0.5);
    const DistanceField field(shape, reach);
    for (int y = 0; y < shape.size.height; ++y) {
        for (int x = 0; x < shape.size.width; ++x) {
            const float cover = std::clamp(reach - field.at(x, y), 0.0F, 1.0F);
            out.row(y)[x] = std::max(out.row(y)[x], static_cast<uint8_t>(std::lround(255 * cover)));
        }
    }
}

}  // namespace starwheel
