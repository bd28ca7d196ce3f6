#include "raster/bins.h"

#include <algorithm>
#include <numbers>

#include "raster/band.h"

namespace starwheel {
namespace {

// Calls `visit` with each band that has a pixel centre between the two heights.
template <class Visit>
void for_bands(float top, float bottom, float height, const Visit& visit) {
    const float first_row = std::max(top + 0.5F, 0.0F);
    const float last_row = std::min(bottom - 0.5F, height - 1);
    if (!(first_row < height && last_row >= 0)) return;
    const auto last = static_cast<size_t>(static_cast<int>(last_row)) / band_rows;
    for (auto band = static_cast<size_t>(static_cast<int>(first_row)) / band_rows; band <= last;
         ++band) {
        visit(band);
    }
}

}  // namespace

void Bins::reset(Size size, std::span<const Brush> brushes) {
    size_ = size;
    bands_ = static_cast<size_t>(band_count(size.height));
    brushes_ = brushes;
    bins_.resize(brushes.size() * bands_);
    for (Bin& bin : bins_) {
        bin.points.clear();
        bin.dots.clear();
        bin.sprites.clear();
        bin.streaks.clear();
    }
    streaks_.clear();
}

size_t Bins::bytes() const {
    size_t sum = streaks().size_bytes();
    for (const Bin& bin : bins_)
        sum += std::span(bin.points).size_bytes() + std::span(bin.dots).size_bytes() +
               std::span(bin.streaks).size_bytes();
    return sum;
}

void Bins::add(size_t brush, std::span<const Point> points) {
    Bin* const bins = &bins_[brush * bands_];
    const int block = brushes_[brush].block;
    if (block == 1) {
        for (const Point& point : points) bins[point.y / band_rows].points.push_back(point);
        return;
    }
    for (const Point& point : points) {
        const auto top = static_cast<float>(point.y * block);
        for_bands(top, top + static_cast<float>(block), static_cast<float>(size_.height),
                  [&](size_t band) { bins[band].points.push_back(point); });
    }
}

void Bins::add(size_t brush, std::span<const Dot> dots) {
    Bin* const bins = &bins_[brush * bands_];
    const auto width = static_cast<float>(size_.width);
    const auto height = static_cast<float>(size_.height);
    for (const Dot& dot : dots) {
        const Spot& spot = dot.spot;
        if (spot.x + spot.reach < 0.5F || spot.x - spot.reach > width - 0.5F) continue;
        for_bands(spot.y - spot.reach, spot.y + spot.reach, height,
                  [&](size_t band) { bins[band].dots.push_back(dot); });
    }
}

void Bins::add(size_t brush, std::span<const Streak> streaks) {
    Bin* const bins = &bins_[brush * bands_];
    const auto width = static_cast<float>(size_.width);
    const auto height = static_cast<float>(size_.height);
    const bool hard = brushes_[brush].shape == Shape::pixel;
    const int block = brushes_[brush].block;
    for (const Streak& streak : streaks) {
        const float margin =
            hard ? static_cast<float>(block) : std::numbers::sqrt2_v<float> * reach_of(streak);
        const auto [left, right] = std::minmax(streak.head.x, streak.tail.x);
        const auto [top, bottom] = std::minmax(streak.head.y, streak.tail.y);
        if (right + margin < 0 || left - margin > width || bottom + margin < 0 ||
            top - margin > height)
            continue;
        const auto index = static_cast<uint32_t>(streaks_.size());
        streaks_.push_back(streak);
        for_bands(top - margin, bottom + margin, height,
                  [&](size_t band) { bins[band].streaks.push_back(index); });
    }
}

void Bins::add(size_t brush, std::span<const Sprite> sprites) {
    Bin* const bins = &bins_[brush * bands_];
    for (const Sprite& sprite : sprites) {
        const float reach = reach_of(sprite, brushes_[brush].texture[sprite.texture]);
        for_bands(sprite.y - reach, sprite.y + reach, static_cast<float>(size_.height),
                  [&](size_t band) { bins[band].sprites.push_back(sprite); });
    }
}

}  // namespace starwheel
