#pragma once

#include "window/designer/tracks.h"

namespace starwheel {

// What lies under the picture: the transport, the scrub bar, and the tracks or the presets.
class Timeline {
public:
    // Call it whenever the scene has changed. `is_new` is for another document.
    void follow(Editor& editor, bool is_new);

    // With the row of tabs.
    [[nodiscard]] float height() const;
    void draw_tabs();
    // Returns the preset that was clicked.
    const Preset* draw(Editor& editor);

private:
    void follow_playhead(const Editor& editor);
    void zoom(const Editor& editor);
    void draw_scrub_bar(Editor& editor, float top);

    Tracks tracks_;
    TimeAxis axis_;
    double zoom_ = 1;
    bool was_playing_ = false;  // When the scrub began.
    bool shows_tracks_ = false;
};

}  // namespace starwheel
