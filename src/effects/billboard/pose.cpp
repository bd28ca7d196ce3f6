#include "effects/billboard/pose.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace starwheel {
namespace {

template <class Map>
FloatRect bounds_of_corners(const FloatRect& rect, const Map& map) {
    const auto corner = [&](double x, double y) {
        const Point2 at = map(Point2(x, y));
        return FloatRect{at.real(), at.imag(), at.real(), at.imag()};
    };
    return corner(rect.left, rect.top)
        .joined(corner(rect.right, rect.top))
        .joined(corner(rect.left, rect.bottom))
        .joined(corner(rect.right, rect.bottom));
}

FloatRect rect_of(Size frame) {
    return {0, 0, 1.0 * frame.width, 1.0 * frame.height};
}

}  // namespace

FloatRect FloatRect::joined(const FloatRect& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
}

std::optional<FloatRect> FloatRect::clipped(const FloatRect& other) const {
    const FloatRect both{std::max(left, other.left), std::max(top, other.top),
                         std::min(right, other.right), std::min(bottom, other.bottom)};
    return both.width() > 0 && both.height() > 0 ? std::optional(both) : std::nullopt;
}

// The eye's distance follows the frame's height, so a horizon keeps its place in any shape.
void BillboardPose::set_tilt(double degrees, Size frame) {
    const double radians = degrees * std::numbers::pi / 180;
    upright = std::cos(radians);
    lean = std::sin(radians) / (1.2 * frame.height);
}

Point2 BillboardPose::to_picture(Point2 place) const {
    return pivot + turn * Point2(place.real(), place.imag() * upright) *
                       (scale / distance_at(place.imag()));
}

Point2 BillboardPose::to_plane(Point2 pixel) const {
    const Point2 seen = (pixel - pivot) * std::conj(turn) / std::norm(turn);
    const double nearness = std::max(upright + seen.imag() * lean, upright / most_distance);
    return Point2(seen.real() * upright, seen.imag()) / (nearness * scale);
}

Point2 BillboardPose::footprint(Point2 place) const {
    const double distance = std::clamp(distance_at(place.imag()), 1 / most_distance, most_distance);
    const double step = distance / (scale * std::sqrt(std::norm(turn)));
    const double skew = place.real() * scale * lean / upright;
    return {step * std::sqrt(1 + skew * skew), step * distance / upright};
}

std::optional<FloatRect> BillboardPose::pixels_of(const FloatRect& part, Size frame) const {
    std::optional<FloatRect> shown = part;
    if (lean != 0) {
        const double farthest = row_at_distance(most_distance);
        const double nearest = row_at_distance(1 / most_distance);
        shown = part.clipped(
            {part.left, std::min(farthest, nearest), part.right, std::max(farthest, nearest)});
    }
    if (!shown) return std::nullopt;
    const FloatRect box =
        bounds_of_corners(*shown, [&](Point2 place) { return to_picture(place); });
    return FloatRect{std::floor(box.left), std::floor(box.top), std::ceil(box.right),
                     std::ceil(box.bottom)}
        .grown(2)
        .clipped(rect_of(frame));
}

FloatRect BillboardPose::plane_in_view(Size frame) const {
    const FloatRect box =
        bounds_of_corners(rect_of(frame), [&](Point2 pixel) { return to_plane(pixel); });
    if (lean == 0) return box;
    // Where the horizon crosses the frame, the view is widest there and not at a corner.
    const FloatRect seen =
        bounds_of_corners(rect_of(frame), [&](Point2 pixel) { return (pixel - pivot) / turn; });
    const double distance =
        std::min(std::max(distance_at(box.top), distance_at(box.bottom)), most_distance);
    return box.joined(
        {seen.left * distance / scale, box.top, seen.right * distance / scale, box.bottom});
}

}  // namespace starwheel
