#pragma once

#include <vector>

#include "window/designer/editor.h"
#include "window/designer/time_axis.h"

namespace starwheel {

// A labelled lane for each value that moves, with its curve and its keyframes.
class Tracks {
public:
    // Call it whenever the scene has changed.
    void follow(Editor& editor);
    [[nodiscard]] size_t count() const { return tracks_.size(); }
    // The lanes lie on `axis`, and their labels to the left of it.
    void draw(Editor& editor, const TimeAxis& axis);

    static float lane_height();

private:
    struct Track {
        ParamId param_id;
        // Evenly spaced across the view: a number's values, or else colours.
        std::vector<double> numbers = {};
        std::vector<ImU32> colors = {};
        // Only where a column of pixels spans many frames: the least and the most in each.
        std::vector<Range> spreads = {};
        Range range = {};  // From the lane's foot to its top.
    };
    struct Lane;
    // A keyframe that is being dragged. Its lane keeps its scale meanwhile.
    struct Drag {
        ParamId param_id;
        Range range;
        Keyframe keyframe;
        bool moves_time = false;
        bool moves_value = false;
    };

    static void sample(const Editor& editor, const Param& param, const TimeAxis& axis,
                       Track& track);
    static void draw_label(Editor& editor, const Lane& lane);
    static void draw_curve(const Lane& lane, ImU32 color);
    void draw_keyframe(Editor& editor, const Lane& lane, size_t index);
    void drag_keyframe(Editor& editor, const Lane& lane, size_t index);
    void draw_lane(Editor& editor, const Lane& lane);

    std::vector<Track> tracks_;
    TimeAxis sampled_axis_;
    std::optional<Drag> drag_;
    std::optional<ParamId> newest_;  // Scrolled into view.
};

}  // namespace starwheel
