#pragma once

#include <array>
#include <vector>

#include "effects/billboard/mip_chain.h"
#include "effects/billboard/pose.h"
#include "effects/shader_data.h"
#include "effects/text/blur.h"

namespace starwheel {

// What a billboard shows, or a part of it, drawn once. The chains that are not empty have one size.
struct BillboardArt {
    MipChain letters;  // Take the gradient.
    MipChain outlined;
    MipChain picture;
    BlurredMask glow;
    int glow_radius = 0;  // In texels, as for `blurred`.
    Size size;
    // Whether enlarged texels stay square. Otherwise those of masks join into sharp edges, and
    // those of a picture are blended.
    bool has_hard_pixels = false;
    // In texels: the gradient runs down each line.
    double first_line_top = 0;
    double line_height = 1;
    int lines = 1;

    void set_glow(BlurredMask mask) {
        glow = std::move(mask);
        if (!glow.levels.empty()) glow.levels.resize(glow.levels.size() + MipChain::slack_bytes);
    }
};

// Art, stretched over a part of the plane.
struct PlacedArt {
    const BillboardArt* art;
    FloatRect place;

    bool operator==(const PlacedArt&) const = default;
    // With its glow and its filter.
    [[nodiscard]] FloatRect reach() const;
};

// All that one frame of a billboard is painted from. Colours are linear light.
struct BillboardFrame {
    static constexpr size_t gradient_steps = 1024;

    BillboardPose pose;
    std::vector<PlacedArt> parts;
    std::array<std::array<float, gradient_steps + MipChain::slack_bytes / sizeof(float)>, 3>
        gradient{};
    ShaderRgb outline_color{};
    ShaderRgb glow_color{};
    // A sine wave that lifts the parts, in the plane's units and in turns.
    double wave = 0;
    double wave_length = 1;
    double wave_phase = 0;
    double vanishing_distance = 0;  // If not 0, a tilted plane has faded away at this distance.
    bool has_canvas = false;
    int texel_side = 1;  // In pixels of the picture. The pose and the target are measured in these.
    std::vector<const Occluder*> occluders;
};

// Textures of the same size that lie on whole pixels of the picture.
struct BillboardTarget {
    int left;
    int top;
    Texture::Level* light;  // Letters, outline and glow; or null.
    Texture::Level* srgb;   // Pictures; or null.
};

inline constexpr int billboard_job_rows = 16;

// Paints every texel of that many rows. Each is the mean of the art under its pixel, so that edges
// are sharp and light is kept at any size.
void paint_billboard(const BillboardFrame& frame, const BillboardTarget& target, int first_row);

}  // namespace starwheel
