// The module starwheel-svg.
#include <librsvg/rsvg.h>

#include <bit>
#include <mutex>

#include "assets/font_config.h"
#include "assets/picture_modules.h"
#include "assets/pictures/svg_limits.h"

namespace starwheel {
namespace {

using SvgHandle = std::unique_ptr<RsvgHandle, decltype(&g_object_unref)>;

Error from_glib(GError* error) {
    const std::unique_ptr<GError, decltype(&g_error_free)> owner(error, g_error_free);
    return damaged(error != nullptr ? g_strstrip(error->message) : "it cannot be drawn");
}

// The size that a browser gives it.
RsvgRectangle viewport_of(RsvgHandle* handle) {
    RsvgRectangle viewport{};
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &viewport.width, &viewport.height) != 0)
        return viewport;
    gboolean has_view_box = FALSE;
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_view_box,
                                         &viewport);
    return has_view_box != 0 ? RsvgRectangle{0, 0, viewport.width, viewport.height}
                             : RsvgRectangle{0, 0, 300, 150};
}

// Cairo's pixels are premultiplied, and packed in a word.
Rgba from_cairo(Rgba bytes) {
    const auto word = std::bit_cast<uint32_t>(bytes);
    const uint32_t alpha = word >> 24;
    const auto straight = [&](int shift) {
        const uint32_t level = word >> shift & 0xff;
        if (alpha == 0 || alpha == 255) return static_cast<uint8_t>(level);
        return static_cast<uint8_t>(std::min((level * 255 + alpha / 2) / alpha, 255U));
    };
    return {straight(16), straight(8), straight(0), static_cast<uint8_t>(alpha)};
}

class SvgPicture final : public VectorPicture {
public:
    SvgPicture(SvgHandle handle, const RsvgRectangle& viewport)
        : VectorPicture(viewport.width, viewport.height),
          handle_(std::move(handle)),
          viewport_(viewport) {}

    // It was drawn once when it was opened, so what fails now is a surface that is too large.
    void draw(const Placement& placement, Image& image) const override {
        if (try_drawing(placement, image)) throw std::bad_alloc();
    }

    Failure try_drawing(const Placement& placement, Image& image) const {
        const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
            cairo_image_surface_create_for_data(
                reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_ARGB32,
                image.size.width, image.size.height, 4 * image.size.width),
            cairo_surface_destroy);
        const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface.get()),
                                                                       cairo_destroy);
        cairo_translate(cairo.get(), placement.left, placement.top);
        cairo_scale(cairo.get(), placement.width / viewport_.width,
                    placement.height / viewport_.height);
        cairo_rectangle(cairo.get(), 0, 0, viewport_.width, viewport_.height);
        cairo_clip(cairo.get());
        {
            const std::lock_guard lock(mutex_);
            GError* error = nullptr;
            if (rsvg_handle_render_document(handle_.get(), cairo.get(), &viewport_, &error) == 0)
                return from_glib(error);
        }
        cairo_surface_flush(surface.get());
        for (Rgba& pixel : image.pixels) pixel = from_cairo(pixel);
        return std::nullopt;
    }

private:
    SvgHandle handle_;
    RsvgRectangle viewport_;
    mutable std::mutex mutex_;  // A handle serves one thread at a time.
};

Result<std::shared_ptr<const VectorPicture>> open_svg(std::string_view file) {
    if (auto failure = check_svg_limits(file)) return *failure;
    prepare_default_font_config();
    // Without a base address, librsvg follows no link but a data: URL.
    GError* error = nullptr;
    SvgHandle handle(rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(file.data()),
                                               file.size(), &error),
                     g_object_unref);
    if (!handle) return from_glib(error);
    rsvg_handle_set_dpi(handle.get(), 96);
    const RsvgRectangle viewport = viewport_of(handle.get());
    if (!(viewport.width > 0 && viewport.height > 0)) return Error{"it has no width or no height"};

    const auto picture = std::make_shared<const SvgPicture>(std::move(handle), viewport);
    Image trial{{32, 32}};
    if (auto failure = picture->try_drawing({0, 0, 32, 32}, trial)) return *failure;
    return std::shared_ptr<const VectorPicture>(picture);
}

}  // namespace
}  // namespace starwheel

const starwheel::SvgCodec* starwheel_svg_codec() {
    static constexpr starwheel::SvgCodec codec{starwheel::open_svg};
    return &codec;
}
