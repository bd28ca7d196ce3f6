#include "effects/image.h"

#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "effects/billboard/animation.h"
#include "effects/center_params.h"
#include "effects/cycle.h"
#include "effects/image_billboard.h"
#include "effects/texture.h"

namespace starwheel {
namespace {

enum class Fit { contain, cover, stretch };
constexpr std::string_view fit_names[] = {"contain", "cover", "stretch"};

// "16-31", backward as "31-16", or twice as fast as "16-31x2".
std::optional<ImageLayer::Cycle> parse_cycle(std::string_view text) {
    const auto factors = split(text, 'x');
    const auto ends = split(factors.front(), '-');
    const auto from = parse_whole(ends.front(), 0, 255);
    const auto to = parse_whole(ends.back(), 0, 255);
    const auto turns = factors.size() == 1 ? 1 : parse_whole(factors.back(), 1, 64);
    if (ends.size() != 2 || factors.size() > 2 || !from || !to || !turns) return std::nullopt;
    return ImageLayer::Cycle{static_cast<size_t>(std::min(*from, *to)),
                             static_cast<size_t>(std::abs(*to - *from) + 1),
                             static_cast<int>(*to < *from ? -*turns : *turns)};
}

// Past twice the frame, the rasteriser does the rest of the enlarging.
Size texture_size(const ImageLayer& image, Size frame) {
    const std::complex<double> largest = image.fitted_size(frame) * image.scale.most();
    const auto side = [](double length, int most) {
        return static_cast<int>(std::clamp(std::round(length), 1.0, 2.0 * most));
    };
    return {side(largest.real(), frame.width), side(largest.imag(), frame.height)};
}

// Places the picture. Each kind of picture has its own way to make the texture.
class ImageAnimation : public Animation {
public:
    ImageAnimation(const ImageLayer& image, const RenderContext& context)
        : image_(image), context_(context), fitted_(image.fitted_size(context.size)) {}

    void plan(double time_s, double opacity, FramePlan& plan) final {
        const bool is_still =
            context_.has_canvas || (image_.scale.is_constant() && image_.center_x.is_constant() &&
                                    image_.center_y.is_constant());
        const auto snapped = [&](double length) {
            return static_cast<float>(is_still ? std::round(length) : length);
        };
        const float width = snapped(fitted_.real() * image_.scale.at(time_s));
        const float height = snapped(fitted_.imag() * image_.scale.at(time_s));
        if (width < 0.5F || height < 0.5F) return;
        plan_quad({nullptr, snapped(image_.center_x.at(time_s) * context_.size.width - width / 2.0),
                   snapped(image_.center_y.at(time_s) * context_.size.height - height / 2.0), width,
                   height, opacity},
                  time_s, plan);
    }
    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}

protected:
    // The quad has no picture yet.
    virtual void plan_quad(TexturedQuad quad, double time_s, FramePlan& plan) = 0;

    const ImageLayer& image_;
    RenderContext context_;

private:
    std::complex<double> fitted_;
};

class RasterImage final : public ImageAnimation {
public:
    using ImageAnimation::ImageAnimation;

private:
    struct Mipmap {
        Texture::Level texture;
        // Opacity is alpha too, so an opaque picture needs sRGB texels while it fades.
        std::optional<Texture::Level> faded = {};
    };

    void plan_quad(TexturedQuad quad, double /*time_s*/, FramePlan& plan) override {
        Mipmap& mipmap = mipmap_for(quad);
        quad.picture = &mipmap.texture;
        if (quad.opacity < 1 && !mipmap.texture.is_srgb) {
            if (!mipmap.faded) mipmap.faded = to_srgb(mipmap.texture);
            quad.picture = &*mipmap.faded;
        }
        plan.add_quad(quad);
    }

    // With more than two texels to a pixel, the rasteriser would skip some and the picture shimmer.
    Mipmap& mipmap_for(const TexturedQuad& quad) {
        Size size = texture_size(image_, context_.size);
        const auto reduce = [](int& texels, float pixels) {
            while (static_cast<float>(texels) > 2 * pixels) texels = texels * 5 / 7;
        };
        reduce(size.width, quad.width);
        reduce(size.height, quad.height);
        const auto [entry, is_new] = mipmaps_.try_emplace({size.width, size.height});
        if (is_new) {
            entry->second.texture =
                resampled(image_.bitmap->image, size, image_.smooth && !context_.has_canvas);
        }
        return entry->second;
    }

    std::map<std::pair<int, int>, Mipmap> mipmaps_;
};

// It is rasterised at the size shown: once if it only moves, and otherwise for each new placement.
class VectorImage final : public ImageAnimation {
public:
    using ImageAnimation::ImageAnimation;

private:
    void plan_quad(TexturedQuad quad, double /*time_s*/, FramePlan& plan) override {
        const Size frame = context_.size;
        const bool only_moves = image_.scale.is_constant() &&
                                !(image_.center_x.is_constant() && image_.center_y.is_constant());
        if (only_moves && quad.width <= 2.0 * frame.width && quad.height <= 2.0 * frame.height) {
            const Size size = texture_size(image_, frame);
            rasterise({0, 0, 1.0 * size.width, 1.0 * size.height}, size);
            return plan.add_quad(
                {&texture_, quad.left, quad.top, quad.width, quad.height, quad.opacity});
        }
        // Only the pixels within the frame are drawn.
        const float left = std::max(std::floor(quad.left), 0.0F);
        const float top = std::max(std::floor(quad.top), 0.0F);
        const float width =
            std::min(std::ceil(quad.left + quad.width), static_cast<float>(frame.width)) - left;
        const float height =
            std::min(std::ceil(quad.top + quad.height), static_cast<float>(frame.height)) - top;
        if (width < 1 || height < 1) return;
        rasterise({quad.left - left, quad.top - top, quad.width, quad.height},
                  {static_cast<int>(width), static_cast<int>(height)});
        plan.add_quad({&texture_, left, top, width, height, quad.opacity});
    }

    void rasterise(const Placement& placement, Size size) {
        if (placement == placement_ && size == texture_.size) return;
        texture_ = rasterised(*image_.bitmap->vector, placement, size);
        placement_ = placement;
    }

    Placement placement_;
    Texture::Level texture_;
};

class CyclingImage final : public ImageAnimation {
public:
    CyclingImage(const ImageLayer& image, const RenderContext& context)
        : ImageAnimation(image, context),
          texture_(Texture::Level::clear(texture_size(image, context.size))) {
        for (int x = 0; x < texture_.size.width; ++x)
            columns_.push_back(nearest(x, texture_.size.width, image.bitmap->image.size.width));
    }

    void emit(size_t job, PrimitiveSink& /*sink*/) const override {
        const Bitmap& bitmap = *image_.bitmap;
        const auto first = static_cast<int>(job);
        for (int y = first; y < std::min(first + rows_per_job, texture_.size.height); ++y) {
            const Size own = bitmap.image.size;
            const uint8_t* const row =
                &bitmap
                     .indices[Size{own.width, nearest(y, texture_.size.height, own.height)}.area()];
            std::transform(columns_.begin(), columns_.end(), texture_.row(y),
                           [&](int x) { return palette_[row[x]]; });
        }
    }

private:
    static constexpr int rows_per_job = 64;

    void plan_quad(TexturedQuad quad, double time_s, FramePlan& plan) override {
        const auto colors = std::span(image_.bitmap->palette).first(image_.bitmap->colors);
        texture_.is_srgb = quad.opacity < 1 || std::any_of(colors.begin(), colors.end(),
                                                           [](Rgba c) { return c.alpha < 255; });
        quad.picture = &texture_;
        plan.add_quad(quad);
        palette_ = image_.palette_at(time_s, context_.loop_s, plan.input.motion);
        if (texture_.is_srgb) {
            for (LinearRgba16& texel : palette_) texel = to_srgb(texel);
        }
        for (int y = 0; y < texture_.size.height; y += rows_per_job)
            plan.add_job(*this, static_cast<size_t>(y), 0);
    }

    static int nearest(int index, int count, int sources) {
        return static_cast<int>((2 * int64_t{index} + 1) * sources / (2 * int64_t{count}));
    }

    mutable Texture::Level texture_;  // Each job paints its own rows.
    std::vector<int> columns_;
    std::array<LinearRgba16, 256> palette_;
};

}  // namespace

Params ImageLayer::params() {
    const Params picture = {
        {.key = "file",
         .field = &file,
         .unit = file_unit,
         .help = "The PNG, JPEG, WebP or SVG, relative to the scene file.",
         .section = "Picture",
         .editor_hint = EditorHint::required_file},
        {.key = "fit",
         .field = &fit,
         .choices = fit_names,
         .help = "All of it shows, or it fills the frame, or it takes the frame's shape."},
        {.key = "scale",
         .field = &scale,
         .range = {0, 8},
         .help = "Multiplies that size; 0.3 suits a logo."},
        {.key = "smooth",
         .field = &smooth,
         .help = "Otherwise it is enlarged with hard pixels, and its colours cycle in steps."},
    };
    const Params cycle_rows = {
        {.key = "cycle",
         .field = &cycle,
         .help = R"(Ranges of an indexed PNG's palette to cycle, such as "16-31, 47-40, 48-63x2".)",
         .section = "Cycling"},
        {.key = "speed",
         .field = &speed,
         .range = {-30, 30},
         .unit = "cycles/s",
         .help = "How fast they go round, fitted to the loop."},
    };
    return joined({picture, center_params(center_x, center_y),
                   glow_params(glow, glow_size, glow_color), billboard.params(), cycle_rows});
}

std::complex<double> ImageLayer::fitted_size(Size frame) const {
    const Size own = bitmap->size();
    const double across = 1.0 * frame.width / own.width;
    const double down = 1.0 * frame.height / own.height;
    const auto mode = fit.as<Fit>();
    const double even = mode == Fit::cover ? std::max(across, down) : std::min(across, down);
    return {own.width * (mode == Fit::stretch ? across : even),
            own.height * (mode == Fit::stretch ? down : even)};
}

std::array<LinearRgba16, 256> ImageLayer::palette_at(double time_s, double loop_s,
                                                     const ChangedMotion& motion) const {
    const double turned = cycles_at(speed, loop_s, time_s, motion);
    std::array<LinearRgba16, 256> lights;
    const ShownPalette& colors = bitmap->palette;
    std::transform(colors.begin(), colors.end(), lights.begin(), texel_of);
    for (const Cycle& range : cycles) {
        const double steps = phase_at(range.turns, turned) * static_cast<double>(range.count);
        const auto whole = static_cast<size_t>(steps + 1e-4);
        const double share = smooth ? std::max(steps - static_cast<double>(whole), 0.0) : 0;
        for (size_t i = 0; i < range.count; ++i) {
            const auto back = [&](size_t by) {
                return texel_of(colors[range.first + (i + 3 * range.count - by) % range.count]);
            };
            const LinearRgba16 from = back(whole);
            const LinearRgba16 to = back(whole + 1);
            for (uint16_t LinearRgba16::*channel : {&LinearRgba16::red, &LinearRgba16::green,
                                                    &LinearRgba16::blue, &LinearRgba16::coverage})
                lights[range.first + i].*channel = static_cast<uint16_t>(
                    std::lround(from.*channel + share * (to.*channel - from.*channel)));
        }
    }
    return lights;
}

std::optional<ParamError> ImageLayer::prepare(const AssetLoader& load) {
    if (file.empty())
        return ParamError{"effect", {"an image needs a picture", "add file = \"logo.png\""}};
    const auto loaded = load.image(file);
    if (!loaded) return ParamError{"file", loaded.error()};
    bitmap = *loaded;
    cycles.clear();
    if (trimmed(cycle).empty()) return std::nullopt;
    if (bitmap->indices.empty())
        return ParamError{"cycle",
                          {fmt::format("{} has no palette to cycle", in_quotes(file)),
                           "save it as an indexed PNG"}};
    for (const std::string_view range : split(cycle, ',')) {
        const auto parsed = parse_cycle(range);
        if (!parsed)
            return ParamError{"cycle",
                              {in_quotes(trimmed(range)) + " is not a range of the palette",
                               "write one such as 16-31"}};
        if (parsed->first + parsed->count > bitmap->colors)
            return ParamError{
                "cycle",
                {fmt::format("the palette of {} ends at {}", in_quotes(file), bitmap->colors - 1)}};
        cycles.push_back(*parsed);
    }
    return std::nullopt;
}

LoopInfo ImageLayer::loop_info(double loop_s) const {
    LoopInfo result =
        cycles.empty() ? LoopInfo{.period_s = 0, .has_gradients = true} : cycling(speed, loop_s);
    billboard.describe(result);
    return result;
}

Cost ImageLayer::cost(const RenderContext& context) const {
    if (!bitmap) return {};
    if (is_billboard()) {
        Cost own = billboard_cost(context, bitmap->vector ? 4 : 0, glow.most() > 0 ? 2 : 1);
        own.bytes += 1.4 * sizeof(Rgba) * static_cast<double>(bitmap->image.size.area());
        return own;
    }
    return {context.area(),
            static_cast<double>(texture_size(*this, context.size).area() * sizeof(LinearRgba16))};
}

std::unique_ptr<Animation> ImageLayer::animate(const RenderContext& context) const {
    if (!bitmap) return nullptr;
    if (is_billboard()) return animate_billboard(*this, context);
    if (bitmap->vector) return std::make_unique<VectorImage>(*this, context);
    if (!cycles.empty()) return std::make_unique<CyclingImage>(*this, context);
    return std::make_unique<RasterImage>(*this, context);
}

}  // namespace starwheel
