#pragma once

#include <vector>

#include "effects/billboard/pose.h"

namespace starwheel {

struct Text;

// A rising text as a column of paragraphs. It wraps alike in every frame, so that it takes the same
// time to read.
struct CrawlLayout {
    // Lengths are in the pixels of this font size.
    static constexpr double font_size = 64;

    struct Paragraph {
        size_t begin;  // In the bytes of the text.
        size_t length;
        TextMetrics metrics;
        double zoom;      // Above 1 for a heading.
        FloatRect place;  // From the middle of the column's top.
    };

    CrawlLayout() = default;
    CrawlLayout(const Text& text, std::string_view words);
    [[nodiscard]] TextSpec spec_of(const Text& text, std::string_view paragraph) const;

    std::vector<Paragraph> paragraphs;
    double width = 0;
    double height = 0;
};

// The way that a rising text goes in one frame's shape, from below its foot until it is out of
// sight. Lengths are on the billboard's plane, which is zoomed by `scale`.
struct CrawlCourse {
    CrawlCourse(const Text& text, const RenderContext& context, double scale);

    // The column's top, this share of the way.
    [[nodiscard]] double top_at(double share) const { return start - share * length; }

    double unit;  // A pixel of the layout.
    double start;
    double length;
    double in_view;  // How much of the column can show at once.
    double vanishing_distance = 0;
};

// How a rising text is paced. `rise` is its speed in a frame of 16 by 9.
class CrawlTiming {
public:
    CrawlTiming(const Text& text, double loop_s);

    // Of its course. It is out of sight from 1 on.
    [[nodiscard]] double share_at(double time_s) const;
    // 0 if it never ends.
    [[nodiscard]] double play_time_s() const;
    // Above 1 if it is hurried, to pass within a loop.
    [[nodiscard]] double haste() const;

private:
    const Rate& rise_;
    double length_;
    double period_s_;
    double per_loop_;  // Courses, at the speed asked.
};

}  // namespace starwheel
