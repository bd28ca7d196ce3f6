#pragma once

#include <optional>
#include <vector>

#include "base/image.h"
#include "base/parallel.h"
#include "raster/band.h"
#include "raster/resolve.h"
#include "raster/surface.h"

namespace starwheel {

// An `area` in the middle of a picture of `size`, with bars round it.
struct Letterbox {
    Size size;
    Size area;
    Rgba bars;

    bool operator==(const Letterbox&) const = default;
};

// A picture that remembers where it is lit, so that drawing into it again rewrites only the old
// and the new light. Any renderer may draw into any frame.
class Frame {
public:
    [[nodiscard]] const Image& image() const { return image_; }
    [[nodiscard]] PixelFormat format() const { return format_; }
    void set_format(PixelFormat format) { format_ = format; }

    // Makes the next picture go into the caller's surface, which has that picture's size.
    void borrow(const Surface& surface) {
        borrowed_ = surface;
        overwrite(surface.size);
    }

    // For a caller that writes every pixel itself. The frame forgets where it was lit.
    Surface overwrite(Size size) {
        if (!borrowed_ && image_.size != size) image_ = Image{size};
        params_.reset();
        box_.reset();
        return surface();
    }

private:
    friend class Rasteriser;
    friend void enlarge(const Image& source, const Letterbox& box, const Workers& workers,
                        Frame& frame);

    Surface surface() {
        return borrowed_.value_or(Surface{image_.pixels.data(), image_.size, image_.size.width});
    }

    Image image_;
    std::optional<Surface> borrowed_;
    PixelFormat format_;

    // If it was last rasterised: how, and the lit part of each band.
    std::optional<ResolveParams> params_;
    std::vector<Damage> shown_;

    // If it was last enlarged: how, and from what.
    std::optional<Letterbox> box_;
    Image enlarged_;
    std::vector<int> lefts_;  // Where each source column begins in the frame.
};

}  // namespace starwheel
