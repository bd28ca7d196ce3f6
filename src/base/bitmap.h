#pragma once

#include <memory>
#include <vector>

#include "base/error.h"
#include "base/image.h"

namespace starwheel {

// Where a whole picture lies, in the pixels of what it is drawn on. It may hang over the edges.
struct Placement {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    bool operator==(const Placement&) const = default;
};

// A picture without pixels of its own, such as an SVG.
class VectorPicture {
public:
    // In any unit. Both are above 0.
    VectorPicture(double width, double height);
    virtual ~VectorPicture() = default;

    // The image starts all 0. Any thread may call this.
    virtual void draw(const Placement& placement, Image& image) const = 0;
    // Its proportions, at the largest size that a picture may have.
    [[nodiscard]] Size shape() const { return shape_; }

private:
    Size shape_;
};

// A picture that a scene names. An indexed one also has its indices, and `colors` entries of
// palette. A vector picture has nothing else.
struct Bitmap {
    Image image = {};
    std::vector<uint8_t> indices = {};
    ShownPalette palette = {};
    size_t colors = 0;
    std::shared_ptr<const VectorPicture> vector = {};

    [[nodiscard]] Size size() const { return vector ? vector->shape() : image.size; }
    // Fills the image from the indices. One that is past the palette shows its last entry.
    void look_up_colors();
};

// The error's message is a cause, without the picture's name.
Failure check_bitmap_size(Size size);

}  // namespace starwheel
