#pragma once

#include "base/parallel.h"
#include "export/format.h"
#include "export/gif/palette.h"
#include "export/gif/rate_control.h"

namespace starwheel {

inline constexpr int gif_ticks_per_second = 100;
// Browsers stretch a shorter delay to 10.
inline constexpr int64_t least_gif_delay = 2;

// The format without its file.
inline constexpr Format gif_traits{.name = "gif",
                                   .has_alpha = true,
                                   .is_lossy = true,
                                   .size = Size{640, 360},
                                   .fps = FrameRate{50, 1},
                                   .most_fps = gif_ticks_per_second / least_gif_delay};

// What all the frames of a GIF share, decided from a few of them.
struct GifStyle {
    enum class Frames {
        cycled,   // The engine's own indices and palettes.
        whole,    // One palette for all.
        changes,  // The same, with pixels that keep their colour left out.
    };

    GifStyle(const Clip& clip, int most_colors, bool may_cycle, const Workers& workers);

    int colors;  // The most that it was allowed.
    Frames frames = Frames::whole;
    AlphaThreshold threshold;
    Colors palette;
    double tolerance = 0;  // Above 0, the frames go through a `LossyLzwCoder`.
    std::optional<GifRateControl> rate_control;  // It sets the tolerance instead.

    // Not for a style that cycles.
    void allow_loss(double levels);

    [[nodiscard]] WriterNeeds needs() const;
    // The first frame's bytes begin the file, and the last one's end it.
    [[nodiscard]] std::unique_ptr<Packer> packer(const Clip& clip) const;
};

// The colours that the clip's quality allows.
int gif_colors(const Clip& clip);

// One of `samples` frames that stand for the whole clip.
int64_t sampled_frame(const Clip& clip, int64_t sample, int64_t samples);

}  // namespace starwheel
