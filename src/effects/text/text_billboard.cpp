// A text in space is drawn once, as large as it is ever shown or as memory allows. Every smaller
// size is filtered from that, so letters never tremble or change their shapes.
#include "effects/text/text_billboard.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "effects/billboard/animation.h"
#include "effects/cycle.h"
#include "effects/ramp.h"
#include "effects/text/masks.h"
#include "effects/text/sizing.h"

namespace starwheel {
namespace {

// A block of text as art, and that art's rectangle round the block's middle, in the pixels of the
// spec that it was drawn from.
struct BlockArt {
    BillboardArt art;
    Point2 half;

    [[nodiscard]] PlacedArt at(Point2 middle, double unit) const {
        const Point2 least = middle - half * unit;
        const Point2 most = middle + half * unit;
        return {&art, {least.real(), least.imag(), most.real(), most.imag()}};
    }
};

MipChain chain_of_color_glyphs(const std::array<CoverageMask, 4>& channels) {
    MipChain::Level level(channels[0].size, 4);
    for (int y = 0; y < level.size.height; ++y) {
        uint8_t* out = level.row(y);
        for (int x = 0; x < level.size.width; ++x) {
            for (const CoverageMask& channel : channels)
                *out++ = std::min(channel.row(y)[x], channels[3].row(y)[x]);
        }
    }
    return MipChain(std::move(level));
}

class TextBillboard : public BillboardAnimation {
protected:
    TextBillboard(const Text& text, const RenderContext& context)
        : BillboardAnimation(text.billboard, context), text_(text) {}

    // Adds the parts. It returns whether it drew any anew.
    virtual bool place_blocks(double time_s, const FramePlan& plan, BillboardFrame& frame) = 0;

    // The size that was laid out is the largest, and others are zoomed from it.
    [[nodiscard]] double scale_at(double time_s) const final {
        return text_.scale.at(time_s) * text_.font_size.at(time_s) / text_.font_size.most();
    }

    // Texels for each pixel of a spec. `unit` is such a pixel on the plane, `area` all that is kept
    // at once and `largest` the largest block.
    [[nodiscard]] double density_for(const TextSpec& spec, double unit, double area,
                                     Size largest) const {
        constexpr double largest_font = 2000;
        constexpr double tallest_mask = 12000;
        const double budget =
            billboard_texel_budget(context_) / (text_.traits.has_color_glyphs ? 3 : 1);
        const double most =
            std::min({std::sqrt(budget / std::max(area, 1.0)),
                      tallest_mask / std::max(largest.height, 1), largest_font / spec.size});
        const double wanted = 1.5 * unit * text_.scale.most() * path_.most_zoom();
        return std::max(std::min(wanted, most), std::min(8 / spec.size, 1.0));
    }

    // `pixel` is one of the scene's pixels in those of the spec.
    [[nodiscard]] BlockArt draw_block(TextSpec spec, int lines, double pixel,
                                      double density) const {
        spec.size *= density;
        spec.letter_spacing *= density;
        spec.most_width *= density;
        TextMetrics metrics = text_.typeface->measure(spec);
        // A line that only just fits at one size may not at another.
        for (int tries = 0; tries < 8 && metrics.lines != lines; ++tries) {
            spec.most_width *= metrics.lines > lines ? 1.002 : 0.998;
            metrics = text_.typeface->measure(spec);
        }
        spec.outline = text_.outline * pixel * density;
        BlockArt block;
        BillboardArt& art = block.art;
        art.glow_radius = text_.glow_radius(pixel * density);
        TextMasks masks = draw_masks(*text_.typeface, spec, metrics.size,
                                     text_.traits.has_color_glyphs, art.glow_radius);
        art.letters = MipChain(masks.letters);
        art.outlined = MipChain(masks.outlined);
        if (masks.has_color_glyphs()) art.picture = chain_of_color_glyphs(masks.color_glyphs);
        art.set_glow(std::move(masks.glow));
        art.size = masks.letters.size;
        art.has_hard_pixels = text_.typeface->has_hard_pixels();
        art.first_line_top = masks.margin;
        art.line_height = std::max(1.0 * metrics.size.height / metrics.lines, 1.0);
        art.lines = metrics.lines;
        block.half = Point2(art.size.width, art.size.height) / (2 * density);
        return block;
    }

    const Text& text_;

private:
    bool arrange(double time_s, const FramePlan& plan, BillboardFrame& frame) final {
        if (gradient_.empty() || !text_.colors.is_constant()) {
            text_.colors.read(time_s, gradient_);
            constexpr size_t steps = BillboardFrame::gradient_steps;
            for (size_t i = 0; i < steps; ++i) {
                const LinearRgb light =
                    light_down_line(gradient_, (static_cast<double>(i) + 0.5) / (steps - 1));
                for (size_t c = 0; c < 3; ++c) frame.gradient[c][i] = static_cast<float>(light[c]);
            }
        }
        frame.outline_color = shader_light(text_.outline_color.at(time_s), 1);
        frame.glow_color = shader_light(text_.glow_color.at(time_s), 3 * text_.glow.at(time_s));
        frame.wave = text_.wave.at(time_s) * context_.scale();
        frame.wave_length = text_.wave_length * context_.scale();
        frame.wave_phase = text_.ripple_at(time_s, context_.loop_s);
        return place_blocks(time_s, plan, frame) || !text_.has_constant_paint();
    }

    Colors gradient_;
};

// One block, laid out as it would be flat in the frame: a title, or the copies of a scroller.
class TitleBillboard final : public TextBillboard {
public:
    TitleBillboard(const Text& text, const RenderContext& context)
        : TextBillboard(text, context),
          sizer_(text, context),
          sizing_(sizer_.at(text.font_size.time_of_most())) {}

private:
    [[nodiscard]] Point2 center_at(double time_s) const override {
        const auto middle = [&](const Curve<double>& center, int Size::*side) {
            const double length = sizing_.metrics.size.*side * text_.scale.most();
            return text_.middle_at(center, side, time_s, length, context_);
        };
        return {text_.scroll.is_still() ? middle(text_.center_x, &Size::width)
                                        : context_.size.width / 2.0,
                middle(text_.center_y, &Size::height)};
    }

    bool place_blocks(double time_s, const FramePlan& /*plan*/, BillboardFrame& frame) override {
        const Size size = sizing_.metrics.size;
        if (!block_) {
            const double pixel = context_.scale() * sizing_.shrink;
            const double border = 2 * text_.outline * pixel;
            const double density =
                text_.typeface->has_hard_pixels()
                    ? 1
                    : density_for(sizing_.spec, 1, (size.width + border) * (size.height + border),
                                  size);
            block_ = draw_block(sizing_.spec, sizing_.metrics.lines, pixel, density);
        }
        if (text_.scroll.is_still()) {
            frame.parts.push_back(block_->at({}, 1));
            return false;
        }
        const Text::ScrollFit fit = text_.scroll_fit(size.width, context_.scale(), context_.loop_s);
        const double travel =
            text_.scroll.integral(0, time_s) * context_.scale() + fit.extra_speed * time_s;
        const double first = size.width / 2.0 - 0.4 * context_.size.width - travel;
        constexpr double most_copies_aside = 32;
        const FloatRect view = frame.pose.plane_in_view(context_.size);
        const auto copy_at = [&](double x) {
            const double reach = most_copies_aside * fit.pitch;
            return static_cast<int64_t>(
                std::floor((std::clamp(x, -reach, reach) - first) / fit.pitch));
        };
        for (int64_t copy = copy_at(view.left); copy <= copy_at(view.right) + 1; ++copy)
            frame.parts.push_back(
                block_->at({first + static_cast<double>(copy) * fit.pitch, 0}, 1));
        return false;
    }

    TextSizer sizer_;
    TextSizing sizing_;
    std::optional<BlockArt> block_;
};

// A rising column. A paragraph is drawn as it comes into view, and forgotten once it has left.
class CrawlBillboard final : public TextBillboard {
public:
    CrawlBillboard(const Text& text, const RenderContext& context)
        : TextBillboard(text, context),
          words_(text.shown_text()),
          timing_(text, context.loop_s),
          density_(choose_density()) {}

private:
    [[nodiscard]] double choose_density() const {
        const CrawlLayout& layout = text_.crawl;
        // The most of the column shows when it is smallest.
        const CrawlCourse course(
            text_, context_,
            text_.scale.least() * text_.font_size.least() / text_.font_size.most());
        Size largest;
        for (const CrawlLayout::Paragraph& paragraph : layout.paragraphs) {
            largest = {std::max(largest.width, static_cast<int>(paragraph.place.width())),
                       std::max(largest.height, static_cast<int>(paragraph.place.height()))};
        }
        const double border = 2 * text_.outline * pixel();
        const double rows =
            std::min(layout.height, course.in_view / course.unit + 2 * largest.height) *
            (1 + border / CrawlLayout::font_size);
        return density_for(layout.spec_of(text_, ""), course.unit, (largest.width + border) * rows,
                           largest);
    }

    [[nodiscard]] double density_of(const CrawlLayout::Paragraph& paragraph, double unit) const {
        if (!text_.typeface->has_hard_pixels()) return density_ * paragraph.zoom;
        // The pixel font has eight dots to its size, each of whole texels.
        const double dot = CrawlLayout::font_size / 8;
        return std::max(std::round(std::min(density_, unit) * dot), 1.0) / dot;
    }

    [[nodiscard]] double pixel() const { return CrawlLayout::font_size / text_.font_size.most(); }

    [[nodiscard]] Point2 center_at(double time_s) const override {
        return {text_.center_x.at(time_s) * context_.size.width,
                text_.center_y.at(time_s) * context_.size.height};
    }

    bool place_blocks(double time_s, const FramePlan& /*plan*/, BillboardFrame& frame) override {
        const CrawlCourse course(text_, context_, scale_at(time_s));
        frame.vanishing_distance = course.vanishing_distance;
        const double top = course.top_at(timing_.share_at(time_s));
        const double margin = course.unit * pixel() * text_.reach();
        const auto is_in_view = [&](size_t index) {
            const FloatRect& place = text_.crawl.paragraphs[index].place;
            return top + place.top * course.unit < course.start &&
                   top + place.bottom * course.unit + margin > course.start - course.in_view;
        };
        for (auto block = blocks_.begin(); block != blocks_.end();)
            block = is_in_view(block->first) ? std::next(block) : blocks_.erase(block);
        bool has_drawn = false;
        for (size_t i = 0; i < text_.crawl.paragraphs.size(); ++i) {
            if (!is_in_view(i)) continue;
            const CrawlLayout::Paragraph& paragraph = text_.crawl.paragraphs[i];
            const auto [block, is_new] = blocks_.try_emplace(i);
            if (is_new) {
                const auto words =
                    std::string_view(words_).substr(paragraph.begin, paragraph.length);
                block->second =
                    draw_block(text_.crawl.spec_of(text_, words), paragraph.metrics.lines,
                               pixel() / paragraph.zoom, density_of(paragraph, course.unit));
            }
            has_drawn = has_drawn || is_new;
            const FloatRect& place = paragraph.place;
            const Point2 middle = Point2(place.left + place.right, place.top + place.bottom) / 2.0;
            frame.parts.push_back(block->second.at(middle * course.unit + Point2(0, top),
                                                   course.unit * paragraph.zoom));
        }
        return has_drawn;
    }

    std::string words_;
    CrawlTiming timing_;
    double density_;
    std::map<size_t, BlockArt> blocks_;  // By their place among the paragraphs.
};

}  // namespace

std::unique_ptr<Animation> animate_billboard(const Text& text, const RenderContext& context) {
    if (text.rises()) return std::make_unique<CrawlBillboard>(text, context);
    return std::make_unique<TitleBillboard>(text, context);
}

}  // namespace starwheel
