#pragma once

#include <optional>
#include <vector>

#include "base/image.h"
#include "base/parallel.h"
#include "raster/band.h"
#include "raster/resolve.h"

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

    // Gives up that memory, for a caller that writes every pixel itself.
    Image& overwrite(Size size) {
        if (image_.size != size) image_ = Image{size};
        finish_.reset();
        box_.reset();
        return image_;
    }

private:
    friend class Rasteriser;
    friend void enlarge(const Image& source, const Letterbox& box, const Workers& workers,
                        Frame& frame);

    Image image_;

    // If it was last rasterised: how, and the lit part of each band.
    std::optional<Finish> finish_;
    std::vector<Damage> shown_;

    // If it was last enlarged: how, and from what.
    std::optional<Letterbox> box_;
    Image enlarged_;
    std::vector<int> lefts_;  // Where each column of that begins.
};

}  // namespace starwheel
