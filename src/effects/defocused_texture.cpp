#include "effects/defocused_texture.h"

#include <algorithm>
#include <cmath>

#include "effects/float_texture.h"

namespace starwheel {
namespace {

// In radii of the sprite. The steps are small enough that a sprite changes over unseen.
constexpr float least_blur = 0.02F;
constexpr float greatest_blur = 16;
constexpr float steps_per_octave = 5;

float blur_of_step(size_t step) {
    return least_blur * std::exp2(static_cast<float>(step) / steps_per_octave);
}

FloatTexture texels_as_light(const Texture::Level& level) {
    FloatTexture texture{level.size};
    auto out = texture.texels.begin();
    for (int y = 0; y < level.size.height; ++y) {
        for (const LinearRgba16& texel :
             std::span(level.row(y), static_cast<size_t>(level.size.width))) {
            const auto light = [&](float value) {
                return level.is_srgb ? static_cast<float>(light_at(value * (255.0 / white_light)))
                                     : value;
            };
            *out++ = {light(texel.red), light(texel.green), light(texel.blue),
                      static_cast<float>(texel.coverage)};
        }
    }
    return texture;
}

// Weights that sum to 1, in a square that reaches `reach` texels from its middle.
std::vector<float> kernel_of(const Aperture& aperture, float radius, int reach) {
    std::vector<float> weights;
    float sum = 0;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const float distance = aperture.distance(static_cast<float>(x), static_cast<float>(y));
            sum += weights.emplace_back(std::clamp(radius + 0.5F - distance, 0.0F, 1.0F));
        }
    }
    for (float& weight : weights) weight /= sum;
    return weights;
}

FloatTexture convolved(const FloatTexture& source, const std::vector<float>& kernel, int reach) {
    const int side = 2 * reach + 1;
    FloatTexture blurred{{source.size.width + 2 * reach, source.size.height + 2 * reach}};
    for (int y = 0; y < source.size.height; ++y) {
        const Texel* const in = &source.texels[Size{source.size.width, y}.area()];
        for (int tap = 0; tap < side * side; ++tap) {
            const float weight = kernel[static_cast<size_t>(tap)];
            if (weight == 0) continue;
            Texel* __restrict const out =
                &blurred.texels[Size{blurred.size.width, y + tap / side}.area()] + tap % side;
            for (int x = 0; x < source.size.width; ++x) {
                for (size_t c = 0; c < 4; ++c) out[x][c] += in[x][c] * weight;
            }
        }
    }
    return blurred;
}

}  // namespace

DefocusedTextures::DefocusedTextures(const Texture& sharp, const Aperture& aperture,
                                     double most_blur) {
    const FloatTexture top = texels_as_light(sharp.levels.front());
    textures.push_back(with_levels(top, false));
    for (size_t step = 0; blur_of_step(step) <= std::min<double>(most_blur, greatest_blur);
         ++step) {
        // Three texels describe the softest edge: the blur's, or a small sprite's own.
        const float blur = blur_of_step(step);
        const int side =
            std::min(static_cast<int>(std::max(6 / blur, 10.0F)), longer_side(top.size));
        const auto level = std::find_if(
            sharp.levels.rbegin(), sharp.levels.rend() - 1,
            [&](const Texture::Level& each) { return longer_side(each.size) >= side; });
        const auto texels = static_cast<float>(longer_side(level->size));
        const float radius = blur * texels / 2;
        const auto reach = static_cast<int>(std::ceil((radius + 0.5F) * aperture.reach)) - 1;
        textures.push_back(with_levels(
            convolved(texels_as_light(*level), kernel_of(aperture, radius, reach), reach), false));
        growths_.push_back(1 + 2 * static_cast<float>(reach) / texels);
    }
}

DefocusedTextures::Choice DefocusedTextures::choose(float blur) const {
    if (blur < least_blur || growths_.empty()) return {0, 1, 1};
    const size_t step = std::min(
        static_cast<size_t>(std::log2(blur / least_blur) * steps_per_octave), growths_.size() - 1);
    // The texture is stretched to the true blur, so that a sprite's size does not change in steps.
    const float stretch = (1 + blur) / (1 + blur_of_step(step));
    return {static_cast<uint16_t>(step + 1), growths_[step] * stretch, 1 / (stretch * stretch)};
}

}  // namespace starwheel
