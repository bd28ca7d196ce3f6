#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

// What a user would pick instead of Starwheel. Never make one slower or its work lighter.
namespace rivals {

struct Target {
    int w;
    int h;
    int stars;
    std::vector<uint32_t> pixels = std::vector<uint32_t>(size_t(w) * h);
    bool bgra = false;  // Cairo's byte order; otherwise RGBA.
};

// Draws one frame into the target that it was made for.
using Draw = std::function<void(int frame)>;

Draw erasePoints(Target& s);
Draw plainShapes(Target& s, bool streaks);
Draw cairoStars(Target& s, bool streaks);
Draw lutSpiral(Target& s);
// Bilinear is quicker than Cairo's own choice of filter, but shimmers when it shrinks a picture.
Draw cairoSprites(Target& s, const char* png, bool bilinear);
// A six-level bloom, a vignette and grain, on one thread.
Draw opencvLens(int w, int h);
// Making one of these ends the use of the one before.
Draw glSpiral(Target& s);
Draw glVolume(Target& s);
Draw glPoints(Target& s);
Draw glQuads(Target& s, bool streaks);

}  // namespace rivals
