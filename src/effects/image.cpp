#include "effects/image.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/cycle.h"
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

// Its width and height at a scale of 1.
std::complex<double> fitted_size(const ImageLayer& image, Size frame) {
    const Size own = image.bitmap->image.size;
    const double across = 1.0 * frame.width / own.width;
    const double down = 1.0 * frame.height / own.height;
    const Fit fit = image.fit.as<Fit>();
    const double even = fit == Fit::cover ? std::max(across, down) : std::min(across, down);
    return {own.width * (fit == Fit::stretch ? across : even),
            own.height * (fit == Fit::stretch ? down : even)};
}

// Past twice the frame, the rasteriser does the rest of the enlarging.
Size texture_size(const ImageLayer& image, Size frame) {
    const std::complex<double> largest = fitted_size(image, frame) * image.scale.most();
    const auto side = [](double length, int most) {
        return static_cast<int>(std::clamp(std::round(length), 1.0, 2.0 * most));
    };
    return {side(largest.real(), frame.width), side(largest.imag(), frame.height)};
}

class ImageAnimation final : public Animation {
public:
    ImageAnimation(const ImageLayer& image, const RenderContext& context)
        : image_(image), context_(context), fitted_(fitted_size(image, context.size)) {
        const Size own = image.bitmap->image.size;
        const Size size = texture_size(image, context.size);
        if (image.cycles.empty()) {
            texture_ = resampled(image.bitmap->image, size, image.smooth && !context.has_canvas);
            return;
        }
        texture_ = Texture::Level::clear(size);
        for (int x = 0; x < size.width; ++x) columns_.push_back(nearest(x, size.width, own.width));
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const bool is_still =
            context_.has_canvas || (image_.scale.is_constant() && image_.center_x.is_constant() &&
                                    image_.center_y.is_constant());
        const auto snapped = [&](double length) {
            return static_cast<float>(is_still ? std::round(length) : length);
        };
        const float width = snapped(fitted_.real() * image_.scale.at(time_s));
        const float height = snapped(fitted_.imag() * image_.scale.at(time_s));
        if (width < 0.5F || height < 0.5F) return;
        plan.add_quad({&texture_at(opacity),
                       snapped(image_.center_x.at(time_s) * context_.size.width - width / 2.0),
                       snapped(image_.center_y.at(time_s) * context_.size.height - height / 2.0),
                       width, height, opacity});
        if (image_.cycles.empty()) return;
        turn_palette(cycles_at(image_.speed, context_.loop_s, time_s));
        for (int y = 0; y < texture_.size.height; y += rows_per_job)
            plan.add_job(*this, static_cast<size_t>(y), 0);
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

    // Opacity is alpha too, so a picture that is not solid at this moment needs sRGB texels.
    const Texture::Level& texture_at(double opacity) {
        if (!image_.cycles.empty()) {
            const auto colors = std::span(image_.bitmap->palette).first(image_.bitmap->colors);
            texture_.is_srgb = opacity < 1 || std::any_of(colors.begin(), colors.end(),
                                                          [](Rgba c) { return c.alpha < 255; });
        }
        if (opacity == 1 || texture_.is_srgb) return texture_;
        if (!faded_) faded_ = to_srgb(texture_);
        return *faded_;
    }

    static int nearest(int index, int count, int sources) {
        return static_cast<int>((2 * int64_t{index} + 1) * sources / (2 * int64_t{count}));
    }

    void turn_palette(double turned) {
        const ShownPalette& colors = image_.bitmap->palette;
        std::transform(colors.begin(), colors.end(), palette_.begin(), texel_of);
        for (const ImageLayer::Cycle& cycle : image_.cycles) {
            const double steps = phase_at(cycle.turns, turned) * static_cast<double>(cycle.count);
            const auto whole = static_cast<size_t>(steps + 1e-4);
            const double share =
                image_.smooth ? std::max(steps - static_cast<double>(whole), 0.0) : 0;
            for (size_t i = 0; i < cycle.count; ++i) {
                const auto back = [&](size_t by) {
                    return texel_of(colors[cycle.first + (i + 3 * cycle.count - by) % cycle.count]);
                };
                const LinearRgba16 from = back(whole);
                const LinearRgba16 to = back(whole + 1);
                for (uint16_t LinearRgba16::*channel :
                     {&LinearRgba16::red, &LinearRgba16::green, &LinearRgba16::blue,
                      &LinearRgba16::coverage})
                    palette_[cycle.first + i].*channel = static_cast<uint16_t>(
                        std::lround(from.*channel + share * (to.*channel - from.*channel)));
            }
        }
        if (!texture_.is_srgb) return;
        for (LinearRgba16& texel : palette_) texel = to_srgb(texel);
    }

    const ImageLayer& image_;
    RenderContext context_;
    std::complex<double> fitted_;
    mutable Texture::Level texture_;  // Each job paints its own rows.
    std::optional<Texture::Level> faded_;
    std::vector<int> columns_;
    std::array<LinearRgba16, 256> palette_;
};

}  // namespace

Params ImageLayer::params() {
    return {
        {.key = "file",
         .field = &file,
         .unit = file_unit,
         .help = "The PNG, relative to the scene file.",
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
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "Its middle: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "Its middle: 0 is the top edge and 1 the bottom."},
        {.key = "smooth",
         .field = &smooth,
         .help = "Otherwise it is enlarged with hard pixels, and its colours cycle in steps."},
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
    LoopInfo result{.period_s = 0, .has_gradients = true};
    int flashes = 0;
    for (const Cycle& range : cycles) {
        Colors colors;
        for (const Rgba color : std::span(bitmap->palette).subspan(range.first, range.count))
            colors.push_back({color.red, color.green, color.blue});
        flashes = std::max(flashes, std::abs(range.turns) * flashes_per_cycle(colors, {}));
    }
    return cycles.empty() ? result : cycling(speed, loop_s, flashes);
}

Cost ImageLayer::cost(const RenderContext& context) const {
    if (!bitmap) return {};
    return {context.area(),
            static_cast<double>(texture_size(*this, context.size).area() * sizeof(LinearRgba16))};
}

std::unique_ptr<Animation> ImageLayer::animate(const RenderContext& context) const {
    return bitmap ? std::make_unique<ImageAnimation>(*this, context) : nullptr;
}

}  // namespace starwheel
