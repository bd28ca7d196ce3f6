#pragma once

#include <optional>
#include <vector>

#include "base/image.h"
#include "raster/band.h"
#include "raster/resolve.h"

namespace starwheel {

// A picture that remembers where it is lit, so that drawing into it again rewrites only the old
// and the new light. Any renderer may draw into any frame.
class Frame {
public:
    [[nodiscard]] const Image& image() const { return image_; }

    // Gives up that memory, for a caller that writes every pixel itself.
    Image& overwrite(Size size) {
        if (image_.size != size) image_ = Image{size};
        finish_.reset();
        return image_;
    }

private:
    friend class Rasteriser;

    Image image_;
    std::optional<Finish> finish_;
    std::vector<Damage> shown_;  // For each band.
};

}  // namespace starwheel
