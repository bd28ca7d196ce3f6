#pragma once

#include <optional>

#include "effects/starfield/camera_path.h"

namespace starwheel {

struct FloatRect {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    bool operator==(const FloatRect&) const = default;
    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] FloatRect grown(double by) const {
        return {left - by, top - by, right + by, bottom + by};
    }
    [[nodiscard]] FloatRect joined(const FloatRect& other) const;
    [[nodiscard]] std::optional<FloatRect> clipped(const FloatRect& other) const;
};

// The projection of a billboard's plane on the picture. Places on the plane are measured from its
// pivot, in the pixels that they would be if it lay flat in the frame at a scale of 1.
struct BillboardPose {
    // Parts of a tilted plane are left out if they are this many times as far as the pivot, or as
    // near.
    static constexpr double most_distance = 64;

    Point2 pivot;
    Point2 turn = 1;  // Its length is the zoom of its depth.
    double scale = 1;
    double upright = 1;  // The cosine of the tilt.
    double lean = 0;     // Its sine, over the eye's distance in pixels.
    double depth = 0;    // In the camera's flight.
    double opacity = 1;

    bool operator==(const BillboardPose&) const = default;
    void set_tilt(double degrees, Size frame);

    // How many times as far as the pivot a row of the plane is, and the reverse.
    [[nodiscard]] double distance_at(double y) const { return 1 - y * scale * lean; }
    [[nodiscard]] double row_at_distance(double distance) const {
        return (1 - distance) / (scale * lean);
    }
    [[nodiscard]] Point2 to_picture(Point2 place) const;
    // What lies past the horizon gives a place far away on the plane.
    [[nodiscard]] Point2 to_plane(Point2 pixel) const;
    // The width and the height on the plane of the pixel that shows this place.
    [[nodiscard]] Point2 footprint(Point2 place) const;

    // The whole pixels that a part of the plane may touch, if it is in the frame.
    [[nodiscard]] std::optional<FloatRect> pixels_of(const FloatRect& part, Size frame) const;
    // A part of the plane that holds all that the frame shows.
    [[nodiscard]] FloatRect plane_in_view(Size frame) const;
};

}  // namespace starwheel
