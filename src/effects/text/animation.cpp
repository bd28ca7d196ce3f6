// Letters are set once, as stencils. They become light when their colours or places change.
#include <cmath>
#include <numbers>

#include "effects/cycle.h"
#include "effects/ramp.h"
#include "effects/text/paint.h"
#include "effects/text/text.h"

namespace starwheel {
namespace {

class TextAnimation final : public Animation {
public:
    TextAnimation(const Text& text, const RenderContext& context)
        : text_(text), context_(context), scrolls_(!text.scroll.is_still()) {
        const std::string words = text.shown_text();
        Typesetting setting = fitted(words);
        const double shrink = setting.size / (text.font_size.most() * context.scale());
        const int glow_radius =
            text.glow.most() > 0 ? std::max(1, static_cast<int>(std::lround(
                                                   text.glow_size * context.scale() * shrink / 3)))
                                 : 0;
        const double outline = text.outline * context.scale() * shrink;
        margin_ = static_cast<int>(std::ceil(outline)) + 2;
        glow_room_ = 3 * glow_radius;
        lettering_.letters = stencil_of(setting);
        setting.outline = outline;
        if (outline > 0) lettering_.outlined = stencil_of(setting);
        if (glow_radius > 0)
            lettering_.glow =
                blurred(outline > 0 ? lettering_.outlined : lettering_.letters, glow_radius);
        const Size set = lettering_.letters.size;
        length_ = set.width + 2 * glow_room_;

        headroom_ = static_cast<int>(std::ceil(text.wave.most() * context.scale()));
        belt_ = text.belt(block_.size.width, context.scale(), context.loop_s);
        panel_ = Texture::Level::clear(
            {scrolls_ ? context.size.width : length_, set.height + 2 * (glow_room_ + headroom_)});
        inks_.rows.resize(static_cast<size_t>(set.height));
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        // It is set at its largest, and shrunk from there.
        const double zoom = text_.font_size.at(time_s) / text_.font_size.most();
        const auto place = [&](const Curve<double>& curve, int Size::*side) {
            // Within 0 to 1 the block stays inside the frame, and beyond it may leave.
            const double share = curve.at(time_s);
            const double half =
                std::min<double>(block_.size.*side / 2.0 + text_.outline * context_.scale() +
                                     0.03 * context_.size.shorter_side(),
                                 context_.size.*side / 2.0);
            const double inside = std::clamp(share, 0.0, 1.0);
            const double centre =
                std::clamp(inside * context_.size.*side, half, context_.size.*side - half) +
                (share - inside) * context_.size.*side;
            const double edge = centre - zoom * (panel_.size.*side) / 2;
            return static_cast<float>((curve.is_constant() && text_.font_size.is_constant()) ||
                                              context_.has_canvas
                                          ? std::round(edge)
                                          : edge);
        };
        plan.add_quad({&panel_, scrolls_ ? 0 : place(text_.center_x, &Size::width),
                       place(text_.center_y, &Size::height),
                       static_cast<float>(zoom * panel_.size.width),
                       static_cast<float>(zoom * panel_.size.height), opacity});
        const bool is_constant = !scrolls_ && headroom_ == 0 && text_.colors.is_constant() &&
                                 text_.glow.is_constant() && text_.glow_color.is_constant() &&
                                 text_.outline_color.is_constant();
        if (std::exchange(is_painted_, true) && is_constant) return;
        mix_inks(time_s);
        travel_ = text_.scroll.integral(0, time_s) * context_.scale() + belt_.hurry * time_s;
        lift_ = text_.wave.at(time_s) * context_.scale();
        ripple_ = text_.wave_rate > 0
                      ? phase_at(snapped_hz(text_.wave_rate, context_.loop_s), time_s)
                      : 0;
        for (int left = 0; left < panel_.size.width; left += columns_per_job)
            plan.add_job(*this, static_cast<size_t>(left), 0);
    }

    void emit(size_t job, PrimitiveSink& /*sink*/) const override {
        const auto left = static_cast<int>(job);
        const int count = std::min(columns_per_job, panel_.size.width - left);
        StencilPlace columns[columns_per_job];
        for (int i = 0; i < count; ++i) columns[i] = column_at(left + i);
        paint_columns(lettering_, inks_, {columns, static_cast<size_t>(count)}, left, panel_);
    }

private:
    static constexpr int columns_per_job = most_columns_painted;

    [[nodiscard]] Stencil stencil_of(const Typesetting& setting) const {
        const Size size{block_.size.width + 2 * margin_, block_.size.height + 2 * margin_};
        Stencil stencil{size, std::vector<uint8_t>(size.area() + painting_slack)};
        text_.typeface->draw(setting, margin_, stencil);
        // A lent typeface may have drawn outside its own measure.
        for (const int y : {0, size.height - 2, size.height - 1})
            std::fill_n(stencil.row(y), size.width, uint8_t{});
        for (int y = 0; y < size.height; ++y)
            stencil.row(y)[0] = stencil.row(y)[size.width - 1] = 0;
        return stencil;
    }

    // Smaller by steps, breaking words only when the letters are small already.
    Typesetting fitted(std::string_view words) {
        const double asked = text_.font_size.most() * context_.scale();
        const double most_width = scrolls_ ? 0 : std::max(text_.width * context_.size.width, 1.0);
        for (double size = asked;; size *= 0.95) {
            const Typesetting setting{words,
                                      size,
                                      text_.letter_spacing * size,
                                      most_width,
                                      size < std::max(0.04 * context_.size.shorter_side(), 6.0),
                                      text_.align.as<Align>()};
            block_ = text_.typeface->measure(setting);
            if (scrolls_ || size < 1 ||
                (block_.size.width <= most_width + 1 &&
                 block_.size.height <= 0.92 * context_.size.height))
                return setting;
        }
    }

    void mix_inks(double time_s) {
        const auto ink_of = [](const LinearRgb& light, double gain) {
            return Ink{static_cast<float>(light[0] * gain), static_cast<float>(light[1] * gain),
                       static_cast<float>(light[2] * gain)};
        };
        text_.colors.read(time_s, colors_);
        const double line = std::max(1.0 * block_.size.height / block_.lines, 1.0);
        for (size_t y = 0; y < inks_.rows.size(); ++y) {
            const double lines = std::clamp((static_cast<double>(y) + 0.5 - margin_) / line, 0.0,
                                            block_.lines - 1e-6);
            // Capitals fill about the middle three fifths of a line.
            inks_.rows[y] =
                ink_of(light_along(colors_, (lines - std::floor(lines) - 0.2) / 0.6), 1);
        }
        inks_.outline = ink_of(light_of(text_.outline_color.at(time_s)), 1);
        inks_.glow = ink_of(light_of(text_.glow_color.at(time_s)), 3 * text_.glow.at(time_s));
    }

    [[nodiscard]] StencilPlace column_at(int x) const {
        double across = x;
        if (scrolls_) {
            // The text starts a little in from the left, so that the first frame can be read.
            const double spare = (belt_.pitch - length_) / 2;
            across = belt_.pitch * phase_at(1, (x + travel_ + margin_ + glow_room_ -
                                                0.1 * context_.size.width + spare) /
                                                       belt_.pitch +
                                                   1e-9) -
                     spare;
        }
        double down = lift_ * std::sin(2 * std::numbers::pi *
                                       (x / (text_.wave_length * context_.scale()) + ripple_)) -
                      headroom_;
        if (context_.has_canvas)
            std::tie(across, down) =
                std::pair(std::floor(across + 0.501), std::floor(down + 0.501));
        return {across - glow_room_, down - glow_room_};
    }

    const Text& text_;
    RenderContext context_;
    bool scrolls_;
    TextBlock block_;
    int margin_ = 0;     // Round the block, on the stencils.
    int glow_room_ = 0;  // Round the stencils, on the panel.
    int length_ = 0;     // With both.
    int headroom_ = 0;
    Text::Belt belt_{};
    Lettering lettering_;
    mutable Texture::Level panel_;  // Each job paints its own columns.
    bool is_painted_ = false;

    // Of the frame in hand:
    Colors colors_;
    Inks inks_;
    double travel_ = 0;
    double lift_ = 0;
    double ripple_ = 0;
};

}  // namespace

std::unique_ptr<Animation> Text::animate(const RenderContext& context) const {
    return typeface ? std::make_unique<TextAnimation>(*this, context) : nullptr;
}

}  // namespace starwheel
