#include "effects/image_billboard.h"

#include <algorithm>
#include <cmath>

#include "effects/billboard/animation.h"
#include "effects/texture.h"

namespace starwheel {
namespace {

BillboardArt art_of_image(const Image& image, bool has_hard_pixels) {
    BillboardArt art;
    art.picture = MipChain(image);
    art.size = image.size;
    art.has_hard_pixels = has_hard_pixels;
    return art;
}

// With straight alpha.
Rgba pixel_of_light(LinearRgba16 light) {
    const LinearRgba16 srgb = to_srgb(light);
    const auto level = [](int part, int whole) {
        return static_cast<uint8_t>(std::min((255 * part + whole / 2) / std::max(whole, 1), 255));
    };
    return {level(srgb.red, srgb.coverage), level(srgb.green, srgb.coverage),
            level(srgb.blue, srgb.coverage), level(srgb.coverage, opaque)};
}

class ImageBillboard final : public BillboardAnimation {
public:
    ImageBillboard(const ImageLayer& image, const RenderContext& context)
        : BillboardAnimation(image.billboard, context),
          image_(image),
          half_(image.fitted_size(context.size) / 2.0),
          whole_{-half_.real(), -half_.imag(), half_.real(), half_.imag()} {}

private:
    // A part of a vector picture, in texels of the whole at some resolution.
    struct Window {
        Size whole;
        FloatRect part;

        bool operator==(const Window& other) const {
            return whole == other.whole && part == other.part;
        }
    };

    [[nodiscard]] Point2 center_at(double time_s) const override {
        return {image_.center_x.at(time_s) * context_.size.width,
                image_.center_y.at(time_s) * context_.size.height};
    }
    [[nodiscard]] double scale_at(double time_s) const override { return image_.scale.at(time_s); }

    bool arrange(double time_s, const FramePlan& plan, BillboardFrame& frame) override {
        const Bitmap& bitmap = *image_.bitmap;
        const bool has_hard_pixels = !image_.smooth || context_.has_canvas;
        const bool cycles = !image_.cycles.empty();
        if (cycles) {
            art_ = art_of_image(cycled(time_s, plan.input.motion), has_hard_pixels);
        } else if (art_.picture.empty()) {
            art_ = bitmap.vector ? drawn(whole_window(usual_density()))
                                 : art_of_image(bitmap.image, has_hard_pixels);
        }
        if (image_.glow.most() > 0) {
            if (glow_.glow_radius == 0) make_glow();
            frame.parts.push_back({&glow_, whole_});
            frame.glow_color =
                shader_light(image_.glow_color.at(time_s), 3 * image_.glow.at(time_s));
        }
        const std::optional<Window> window = bitmap.vector ? close_up(frame.pose) : std::nullopt;
        if (window && window != window_) close_up_ = drawn(*window);
        if (window) window_ = window;
        frame.parts.push_back(window ? PlacedArt{&close_up_, place_of(*window)}
                                     : PlacedArt{&art_, whole_});
        return cycles || !image_.glow.is_constant() || !image_.glow_color.is_constant();
    }

    [[nodiscard]] Image cycled(double time_s, const ChangedMotion& motion) const {
        ShownPalette shown;
        const auto lights = image_.palette_at(time_s, context_.loop_s, motion);
        std::transform(lights.begin(), lights.end(), shown.begin(), pixel_of_light);
        Image image{image_.bitmap->image.size};
        std::transform(image_.bitmap->indices.begin(), image_.bitmap->indices.end(),
                       image.pixels.begin(), [&](uint8_t index) { return shown[index]; });
        return image;
    }

    // Texels to a unit of the plane, for a vector picture as a whole.
    [[nodiscard]] double usual_density() const {
        return std::min(1.5 * image_.scale.most() * path_.most_zoom(),
                        most_density(whole_, billboard_texel_budget(context_) / 3));
    }

    static double most_density(const FloatRect& part, double texels) {
        constexpr double longest_side = 8192;
        return std::min(std::sqrt(texels / (part.width() * part.height())),
                        longest_side / std::max(part.width(), part.height()));
    }

    [[nodiscard]] Window whole_window(double density) const {
        const auto texels = [&](double length) {
            return static_cast<int>(std::clamp(std::ceil(length * density), 1.0, 1e7));
        };
        const Size size{texels(whole_.width()), texels(whole_.height())};
        return {size, {0, 0, 1.0 * size.width, 1.0 * size.height}};
    }

    // What is in view of a vector picture that is too near for its usual texels. Resolutions come
    // in steps and edges lie on a grid, so that many frames share one.
    [[nodiscard]] std::optional<Window> close_up(const BillboardPose& pose) const {
        const std::optional<FloatRect> seen = pose.plane_in_view(context_.size).clipped(whole_);
        if (!seen) return std::nullopt;
        const double wanted = 1.2 / std::min(pose.footprint({0, seen->top}).real(),
                                             pose.footprint({0, seen->bottom}).real());
        const double most = most_density(*seen, billboard_texel_budget(context_));
        constexpr double step = 1.3;
        double density = usual_density();
        while (density < wanted && density * step < most) density *= step;
        if (density == usual_density()) return std::nullopt;
        const Window window = whole_window(density);
        const double grid = std::ceil(context_.size.shorter_side() / 4.0);
        const auto column = [&](double x) {
            return (x - whole_.left) / whole_.width() * window.whole.width / grid;
        };
        const auto row = [&](double y) {
            return (y - whole_.top) / whole_.height() * window.whole.height / grid;
        };
        const FloatRect cells{
            std::floor(column(seen->left)) * grid, std::floor(row(seen->top)) * grid,
            std::ceil(column(seen->right)) * grid, std::ceil(row(seen->bottom)) * grid};
        return Window{window.whole,
                      cells.grown(4).clipped(window.part).value_or(FloatRect{0, 0, 1, 1})};
    }

    [[nodiscard]] FloatRect place_of(const Window& window) const {
        const double across = whole_.width() / window.whole.width;
        const double down = whole_.height() / window.whole.height;
        return {whole_.left + window.part.left * across, whole_.top + window.part.top * down,
                whole_.left + window.part.right * across, whole_.top + window.part.bottom * down};
    }

    [[nodiscard]] BillboardArt drawn(const Window& window) const {
        Image image{
            {static_cast<int>(window.part.width()), static_cast<int>(window.part.height())}};
        image_.bitmap->vector->draw({-window.part.left, -window.part.top, 1.0 * window.whole.width,
                                     1.0 * window.whole.height},
                                    image);
        return art_of_image(image, false);
    }

    // The glow is blurred from a mask with square texels, whatever the picture's are.
    void make_glow() {
        const double scale = std::clamp(image_.scale.most(), 1e-3, 1.0);
        const double radius = image_.glow_size * context_.scale() / scale / 3;
        const double density =
            std::max(std::min(16 / radius, most_density(whole_, 2e6)), most_density(whole_, 4096));
        glow_.size = whole_window(density).whole;
        glow_.glow_radius = static_cast<int>(std::clamp(std::round(radius * density), 1.0, 4096.0));
        const std::vector<MipChain::Level>& levels = art_.picture.levels;
        size_t index = 0;
        while (index + 1 < levels.size() && levels[index + 1].size.width >= glow_.size.width &&
               levels[index + 1].size.height >= glow_.size.height)
            ++index;
        const auto texel = [&](int at, int Size::*side) {
            return static_cast<int>((at + 0.5) * (art_.size.*side) / (glow_.size.*side)) >> index;
        };
        CoverageMask mask{glow_.size};
        for (int y = 0; y < mask.size.height; ++y) {
            const uint8_t* const row = levels[index].row(texel(y, &Size::height));
            for (int x = 0; x < mask.size.width; ++x)
                mask.row(y)[x] = row[4 * texel(x, &Size::width) + 3];
        }
        glow_.set_glow(blurred(mask, glow_.glow_radius));
    }

    const ImageLayer& image_;
    Point2 half_;
    FloatRect whole_;
    BillboardArt art_;
    BillboardArt glow_;
    std::optional<Window> window_;
    BillboardArt close_up_;
};

}  // namespace

std::unique_ptr<Animation> animate_billboard(const ImageLayer& image,
                                             const RenderContext& context) {
    return std::make_unique<ImageBillboard>(image, context);
}

}  // namespace starwheel
