#pragma once

#include "export/gif/palette.h"
#include "export/writer.h"

namespace starwheel {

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
