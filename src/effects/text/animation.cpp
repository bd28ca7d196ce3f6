// A text is drawn once for each size, as masks. Those are painted into a texture whenever their
// colours or places change.
#include <cmath>
#include <list>
#include <numbers>

#include "effects/cycle.h"
#include "effects/ramp.h"
#include "effects/text/countdown.h"
#include "effects/text/paint.h"
#include "effects/text/sizing.h"
#include "effects/text/text.h"
#include "effects/text/text_billboard.h"

namespace starwheel {
namespace {

// The text at one size.
struct DrawnText {
    double size = 0;
    double shrink = 1;
    TextMetrics metrics;
    TextMasks masks;
    int glow_room = 0;  // Round the masks, on the textures.
    int length = 0;     // With that room.
    Text::ScrollFit scroll_fit{};
    // Each job paints its own columns.
    Texture::Level texture;
    Texture::Level color_texture;  // Has no area unless there are colour glyphs.
    bool is_painted = false;

    [[nodiscard]] double bytes() const {
        return static_cast<double>(
            masks.letters.levels.size() + masks.outlined.levels.size() +
            2 * masks.glow.levels.size() + 4 * masks.color_glyphs[0].levels.size() +
            sizeof(LinearRgba16) * (texture.texels.size() + color_texture.texels.size()));
    }
};

class TextAnimation final : public Animation {
public:
    TextAnimation(const Text& text, const RenderContext& context)
        : text_(text),
          context_(context),
          scrolls_(!text.scroll.is_still()),
          headroom_(static_cast<int>(std::ceil(text.wave.most() * context.scale()))),
          sizer_(text, context) {}

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const TextSizing sizing = sizer_.at(time_s);
        use(sizing);
        const double zoom = sizing.zoom;
        const Size size = drawn_->texture.size;
        TexturedQuad quad{&drawn_->texture,
                          scrolls_ ? 0 : edge_at(text_.center_x, &Size::width, time_s, zoom),
                          edge_at(text_.center_y, &Size::height, time_s, zoom),
                          static_cast<float>(zoom * size.width),
                          static_cast<float>(zoom * size.height),
                          opacity};
        plan.add_quad(quad);
        if (drawn_->masks.has_color_glyphs()) {
            quad.picture = &drawn_->color_texture;
            plan.add_quad(quad);
        }
        const bool is_constant = !scrolls_ && text_.has_constant_paint();
        if (std::exchange(drawn_->is_painted, true) && is_constant) return;
        mix_colors(time_s);
        const ChangedMotion& motion = plan.input.motion;
        const double held_s = motion.held(time_s);
        travel_ =
            (text_.scroll.integral(0, held_s) + motion.travel(text_.scroll)) * context_.scale() +
            drawn_->scroll_fit.extra_speed * held_s;
        lift_ = text_.wave.at(time_s) * context_.scale() / zoom;
        ripple_ = text_.ripple_at(time_s, context_.loop_s);
        wave_length_ = text_.wave_length * context_.scale() / zoom;
        for (int left = 0; left < size.width; left += columns_per_job)
            plan.add_job(*this, static_cast<size_t>(left), 0);
    }

    void emit(size_t job, PrimitiveSink& /*sink*/) const override {
        const auto left = static_cast<int>(job);
        const int count = std::min(columns_per_job, drawn_->texture.size.width - left);
        MaskPoint points[columns_per_job];
        for (int i = 0; i < count; ++i) points[i] = column_at(left + i);
        const std::span<const MaskPoint> columns(points, static_cast<size_t>(count));
        paint_columns(drawn_->masks, colors_, columns, left, drawn_->texture);
        if (drawn_->masks.has_color_glyphs())
            paint_color_glyphs(drawn_->masks, columns, left, drawn_->color_texture);
    }

private:
    static constexpr int columns_per_job = most_columns_painted;

    [[nodiscard]] DrawnText draw(const TextSizing& sizing) const {
        TextSpec spec = sizing.spec;
        spec.outline = text_.outline * context_.scale() * sizing.shrink;
        const int glow_radius = text_.glow_radius(context_.scale() * sizing.shrink);
        DrawnText drawn;
        drawn.size = spec.size;
        drawn.shrink = sizing.shrink;
        drawn.metrics = sizing.metrics;
        drawn.masks = draw_masks(*text_.typeface, spec, sizing.metrics.size,
                                 text_.traits.has_color_glyphs, glow_radius);
        drawn.glow_room = 3 * glow_radius;
        drawn.length = drawn.masks.letters.size.width + 2 * drawn.glow_room;
        drawn.scroll_fit =
            text_.scroll_fit(sizing.metrics.size.width, context_.scale(), context_.loop_s);
        const Size size{scrolls_ ? context_.size.width : drawn.length,
                        drawn.masks.letters.size.height + 2 * (drawn.glow_room + wave_room())};
        drawn.texture = Texture::Level::clear(size);
        if (drawn.masks.has_color_glyphs())
            drawn.color_texture = Texture::Level::clear(size, /*is_srgb=*/true);
        return drawn;
    }

    // A texture that is zoomed out holds a taller wave.
    [[nodiscard]] int wave_room() const {
        return text_.font_size.is_constant() ? headroom_ : headroom_ + (headroom_ + 15) / 16;
    }

    // Finds or draws this size. A pulsing text comes back to the same few, so the latest are kept.
    void use(const TextSizing& sizing) {
        const auto known = std::find_if(sizes_.begin(), sizes_.end(), [&](const DrawnText& drawn) {
            return drawn.size == sizing.spec.size && drawn.shrink == sizing.shrink;
        });
        if (known != sizes_.end()) {
            sizes_.splice(sizes_.begin(), sizes_, known);
        } else {
            double spare_bytes = 0;
            sizes_.remove_if([&](const DrawnText& drawn) {
                spare_bytes += drawn.bytes();
                return spare_bytes > most_spare_text_bytes;
            });
            sizes_.push_front(draw(sizing));
        }
        drawn_ = &sizes_.front();
    }

    // The left or top edge of the texture.
    [[nodiscard]] float edge_at(const Curve<double>& center, int Size::*side, double time_s,
                                double zoom) const {
        const double middle =
            text_.middle_at(center, side, time_s, zoom * (drawn_->metrics.size.*side), context_);
        const double length = drawn_->texture.size.*side;
        const double edge = middle - zoom * length / 2;
        if (context_.has_canvas) return static_cast<float>(std::round(edge));
        if (!center.is_constant()) return static_cast<float>(edge);
        // Text that stands still lies on whole pixels, to be sharp, and zooms about that place.
        const double unzoomed = middle - length / 2;
        return static_cast<float>(std::round(unzoomed) + (edge - unzoomed));
    }

    void mix_colors(double time_s) {
        const auto scaled_rgb = [](const LinearRgb& light, double gain) {
            return FloatRgb{static_cast<float>(light[0] * gain),
                            static_cast<float>(light[1] * gain),
                            static_cast<float>(light[2] * gain)};
        };
        text_.colors.read(time_s, gradient_);
        const TextMetrics& block = drawn_->metrics;
        const double line = std::max(1.0 * block.size.height / block.lines, 1.0);
        colors_.rows.resize(static_cast<size_t>(drawn_->masks.letters.size.height));
        for (size_t y = 0; y < colors_.rows.size(); ++y) {
            const double lines =
                std::clamp((static_cast<double>(y) + 0.5 - drawn_->masks.margin) / line, 0.0,
                           block.lines - 1e-6);
            colors_.rows[y] = scaled_rgb(light_down_line(gradient_, lines - std::floor(lines)), 1);
        }
        colors_.outline = scaled_rgb(light_of(text_.outline_color.at(time_s)), 1);
        colors_.glow = scaled_rgb(light_of(text_.glow_color.at(time_s)), 3 * text_.glow.at(time_s));
    }

    [[nodiscard]] MaskPoint column_at(int x) const {
        const int glow_room = drawn_->glow_room;
        double across = x;
        if (scrolls_) {
            // The text starts a little in from the left, so that the first frame can be read.
            const double pitch = drawn_->scroll_fit.pitch;
            const double spare = (pitch - drawn_->length) / 2;
            const double along =
                x + travel_ + drawn_->masks.margin + glow_room - 0.1 * context_.size.width + spare;
            across = pitch * phase_at(1, along / pitch + 1e-9) - spare;
        }
        double down =
            lift_ * std::sin(2 * std::numbers::pi * (x / wave_length_ + ripple_)) - wave_room();
        if (context_.has_canvas)
            std::tie(across, down) =
                std::pair(std::floor(across + 0.501), std::floor(down + 0.501));
        return {across - glow_room, down - glow_room};
    }

    const Text& text_;
    RenderContext context_;
    bool scrolls_;
    int headroom_;  // The tallest wave.
    TextSizer sizer_;
    std::list<DrawnText> sizes_;  // The one used last comes first.

    // Of the frame in hand:
    DrawnText* drawn_ = nullptr;
    Colors gradient_;
    TextColors colors_;
    double travel_ = 0;
    double lift_ = 0;
    double wave_length_ = 1;
    double ripple_ = 0;
};

}  // namespace

std::unique_ptr<Animation> Text::animate(const RenderContext& context) const {
    if (typeface && countdown.count > 0) return animate_countdown(*this, context);
    if (typeface && is_billboard()) return animate_billboard(*this, context);
    return typeface ? std::make_unique<TextAnimation>(*this, context) : nullptr;
}

}  // namespace starwheel
