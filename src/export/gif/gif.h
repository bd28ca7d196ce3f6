#pragma once

#include "export/format.h"
#include "export/gif/palette.h"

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

    GifStyle(const Clip& clip, const Cancel& cancel);

    Frames frames = Frames::whole;
    AlphaThreshold threshold;
    Colors palette;

    [[nodiscard]] WriterNeeds needs() const;
    // The first frame's bytes begin the file, and the last one's end it.
    [[nodiscard]] std::unique_ptr<Packer> packer(const Clip& clip) const;
};

// The colours that the clip's quality and budget allow.
int gif_colors(const Clip& clip);

// Drops colours and frames until the clip's GIF is within its `max_bytes`.
Failure fit_budget(Clip& clip, const Cancel& cancel, const Progress& progress);

}  // namespace starwheel
