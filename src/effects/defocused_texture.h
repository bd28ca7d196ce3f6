#pragma once

#include "base/primitives.h"

namespace starwheel {

// A sprite's texture at many degrees of blur, each a little more than the one before.
struct DefocusedTextures {
    // How a sprite is drawn at one blur.
    struct Choice {
        uint16_t index;  // Into `textures`.
        float growth;    // Of its radius.
        float gain;      // Of its light and its coverage.
    };

    // The first is sharp. All hold light and not sRGB, since a blur must keep a sprite's light.
    std::vector<Texture> textures;

    DefocusedTextures() = default;
    // `most_blur` is in radii of the sprite, like the next `blur`.
    DefocusedTextures(const Texture& sharp, const Aperture& aperture, double most_blur);
    [[nodiscard]] Choice choose(float blur) const;

private:
    std::vector<float> growths_;
};

}  // namespace starwheel
