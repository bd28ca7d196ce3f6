#include "api/lent_picture.h"

#include <fmt/format.h>

#include <cstring>

#include "base/text.h"

namespace starwheel::api {
namespace {

// What the host's `image` function fills in. It is handed the address of the first member.
struct ImageRequest {
    starwheel_image image;
    starwheel_draw_image draw;
    void* user;
};

class LentVectorPicture final : public VectorPicture {
public:
    explicit LentVectorPicture(const ImageRequest& request)
        : VectorPicture(request.image.width, request.image.height),
          draw_(request.draw),
          user_(request.user) {}

    void draw(const Placement& placement, Image& image) const override {
        const starwheel_placement lent{placement.left, placement.top, placement.width,
                                       placement.height};
        draw_(user_, &lent, &image.pixels.front().red, image.size.width, image.size.height);
    }

private:
    starwheel_draw_image draw_;
    void* user_;
};

}  // namespace

Result<std::shared_ptr<const Bitmap>> lent_image(const starwheel_assets& assets,
                                                 const std::string& path) {
    ImageRequest request{};
    const starwheel_image& lent = request.image;
    const auto unreadable = [&](std::string_view cause) {
        return Error{fmt::format("cannot read {}: {}", in_quotes(path), cause)};
    };
    const char* cause = assets.image(assets.user, path.c_str(), &request.image);
    const bool has_content = lent.pixels != nullptr || request.draw != nullptr;
    if (cause == nullptr && (!has_content || lent.width < 1 || lent.height < 1))
        cause = "it has no pixels";
    if (cause == nullptr && lent.palette != nullptr && (lent.colors < 1 || lent.colors > 256))
        cause = "a palette has 1 to 256 colours";
    if (cause != nullptr) return unreadable(cause);
    if (request.draw != nullptr) {
        const auto drawn = std::make_shared<Bitmap>();
        drawn->vector = std::make_shared<LentVectorPicture>(request);
        return std::shared_ptr<const Bitmap>(drawn);
    }
    const Size size{lent.width, lent.height};
    if (auto failure = check_bitmap_size(size)) return unreadable(failure->message);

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

void starwheel_image_set_vector(starwheel_image* image, starwheel_draw_image draw, void* user) {
    if (image == nullptr) return;
    auto* const request = reinterpret_cast<starwheel::api::ImageRequest*>(image);
    request->draw = draw;
    request->user = user;
}
