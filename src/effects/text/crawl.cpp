#include "effects/text/crawl.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "effects/rate_search.h"
#include "effects/text/letter_case.h"
#include "effects/text/text.h"

namespace starwheel {
namespace {

constexpr Size crawl_reference_frame{1920, 1080};

}  // namespace

TextSpec CrawlLayout::spec_of(const Text& text, std::string_view paragraph) const {
    TextSpec spec = text.spec_at(paragraph, font_size);
    spec.most_width = width;
    spec.breaks_words = true;
    return spec;
}

CrawlLayout::CrawlLayout(const Text& text, std::string_view words)
    : width(text.width * crawl_reference_frame.width * font_size / text.font_size.most()) {
    const double line = text.typeface->measure(spec_of(text, "x")).size.height;
    for (const std::string_view paragraph : split(words, '\n')) {
        if (trimmed(paragraph).empty()) {
            height += 0.75 * line;
            continue;
        }
        const TextMetrics metrics = text.typeface->measure(spec_of(text, paragraph));
        const double zoom =
            metrics.lines == 1 && is_in_capitals(paragraph)
                ? std::clamp(width / std::max(metrics.size.width, 1), 1.0, text.heading_scale)
                : 1;
        const Point2 size = zoom * Point2(metrics.size.width, metrics.size.height);
        // Among justified paragraphs, which fill the column, a single line lies in the middle.
        const auto align = text.align.as<Align>();
        const double spare = width - size.real();
        const double left = -width / 2 + (align == Align::left    ? 0
                                          : align == Align::right ? spare
                                                                  : spare / 2);
        paragraphs.push_back({static_cast<size_t>(paragraph.data() - words.data()),
                              paragraph.size(),
                              metrics,
                              zoom,
                              {left, height, left + size.real(), height + size.imag()}});
        height += size.imag();
    }
}

CrawlCourse::CrawlCourse(const Text& text, const RenderContext& context, double scale) {
    const Size frame = context.size;
    // A narrower frame shrinks the column, and does not wrap it anew.
    const double fit = std::min(frame.width / context.scale() / crawl_reference_frame.width, 1.0);
    unit = fit * context.scale() * text.font_size.most() / CrawlLayout::font_size;
    BillboardPose pose{
        .pivot = {frame.width / 2.0, text.center_y.at(0) * frame.height},
        .turn = std::polar(1.0, text.billboard.rotation.at(0) * std::numbers::pi / 180),
        .scale = std::max(scale, 0.05)};
    pose.set_tilt(text.billboard.tilt.at(0), frame);
    const FloatRect view = pose.plane_in_view(frame);
    const double margin = text.reach() * fit * context.scale();
    start = view.bottom + margin;
    double end = view.top - margin;
    if (pose.lean > 0) {
        // It has faded away once it is too small to read.
        vanishing_distance = std::max(pose.distance_at(view.bottom), 1.0) * (1 + 1.8 * fit);
        end = std::max(end, pose.row_at_distance(vanishing_distance));
    }
    in_view = std::max(start - end, 1.0);
    length = in_view + text.crawl.height * unit;
}

CrawlTiming::CrawlTiming(const Text& text, double loop_s)
    : rise_(text.rise),
      length_(CrawlCourse(text, {.size = crawl_reference_frame}, text.scale.most()).length),
      period_s_(text.billboard.period_in(loop_s)),
      per_loop_(rise_.integral(0, period_s_) / length_) {}

double CrawlTiming::haste() const {
    return per_loop_ > 0 && per_loop_ < 1 ? 1 / per_loop_ : 1;
}

double CrawlTiming::share_at(double time_s) const {
    const double start_s = period_s_ > 0 ? period_s_ * std::floor(time_s / period_s_) : 0;
    const double share = haste() * rise_.integral(start_s, time_s) / length_;
    return per_loop_ >= 2 ? std::fmod(share, per_loop_ / std::floor(per_loop_)) : share;
}

double CrawlTiming::play_time_s() const {
    const double time_s = time_of_integral(rise_, length_).value_or(0);
    return std::clamp(std::ceil(time_s), 0.0, max_seconds);
}

}  // namespace starwheel
