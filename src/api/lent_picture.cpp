#include "api/lent_picture.h"

#include <fmt/format.h>

#include <cstring>

#include "base/text.h"

namespace starwheel::api {

Result<std::shared_ptr<const Bitmap>> lent_image(const starwheel_assets& assets,
                                                 const std::string& path) {
    starwheel_image lent{};
    const char* cause = assets.image(assets.user, path.c_str(), &lent);
    if (cause == nullptr && (lent.pixels == nullptr || lent.width < 1 || lent.height < 1))
        cause = "it has no pixels";
    if (cause == nullptr && lent.palette != nullptr && (lent.colors < 1 || lent.colors > 256))
        cause = "a palette has 1 to 256 colours";
    if (cause != nullptr) return Error{fmt::format("cannot read {}: {}", in_quotes(path), cause)};
    const Size size{lent.width, lent.height};
    if (auto failure = check_bitmap_size(size))
        return Error{fmt::format("cannot read {}: {}", in_quotes(path), failure->message)};

    const auto bitmap = std::make_shared<Bitmap>(Bitmap{{size}});
    if (lent.palette == nullptr) {
        std::memcpy(bitmap->image.pixels.data(), lent.pixels, size.area() * sizeof(Rgba));
    } else {
        bitmap->colors = static_cast<size_t>(lent.colors);
        std::memcpy(bitmap->palette.data(), lent.palette, bitmap->colors * sizeof(Rgba));
        bitmap->indices.assign(lent.pixels, lent.pixels + size.area());
        bitmap->look_up_colors();
    }
    return std::shared_ptr<const Bitmap>(bitmap);
}

}  // namespace starwheel::api
