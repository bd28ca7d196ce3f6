#include "effects/texture.h"

#include <algorithm>
#include <cmath>

#include "effects/float_texture.h"

namespace starwheel {
namespace {

Size with_longer_side(Size size, int side) {
    const auto scaled = [&](int length) {
        return std::max(1, (length * side + longer_side(size) / 2) / longer_side(size));
    };
    return {scaled(size.width), scaled(size.height)};
}

// The sources that each texel of one axis is made of.
class Taps {
public:
    // A texel is the mean of the area that it covers, or else lies between the two nearest.
    Taps(int count, int sources, bool between) {
        for (int part = 0; part < count; ++part) {
            if (between) {
                const double at =
                    std::clamp((part + 0.5) * sources / count - 0.5, 0.0, sources - 1.0);
                const auto share = static_cast<float>(at - std::floor(at));
                taps_.push_back({static_cast<int>(at), 1 - share});
                taps_.push_back({std::min(static_cast<int>(at) + 1, sources - 1), share});
            }
            const int from = part * sources;
            const int to = from + sources;
            for (int i = from / count; !between && i * count < to; ++i) {
                const int overlap = std::min(to, (i + 1) * count) - std::max(from, i * count);
                taps_.push_back({i, static_cast<float>(overlap) / static_cast<float>(sources)});
            }
            ends_.push_back(taps_.size());
        }
    }

    template <class TexelAt>
    [[nodiscard]] Texel mean(size_t part, const TexelAt& texel_at) const {
        Texel sum{};
        for (size_t i = ends_[part]; i < ends_[part + 1]; ++i) {
            const Texel texel = texel_at(taps_[i].source);
            for (size_t c = 0; c < sum.size(); ++c) sum[c] += texel[c] * taps_[i].weight;
        }
        return sum;
    }

private:
    struct Tap {
        int source;
        float weight;
    };

    std::vector<Tap> taps_;
    std::vector<size_t> ends_{0};
};

// Hands each texel to `put(x, y, texel)`.
template <class TexelAt, class Put>
void resample(Size from, const TexelAt& texel_at, Size to, bool between, const Put& put) {
    const Taps across(to.width, from.width, between);
    const Taps down(to.height, from.height, between);
    std::vector<Texel> line(static_cast<size_t>(from.width));
    for (int y = 0; y < to.height; ++y) {
        for (int x = 0; x < from.width; ++x)
            line[static_cast<size_t>(x)] =
                down.mean(static_cast<size_t>(y), [&](int row) { return texel_at(x, row); });
        for (int x = 0; x < to.width; ++x)
            put(x, y, across.mean(static_cast<size_t>(x), [&](int column) {
                return line[static_cast<size_t>(column)];
            }));
    }
}

template <class TexelAt>
FloatTexture reduced(Size from, const TexelAt& texel_at, Size to) {
    FloatTexture picture{to};
    auto out = picture.texels.begin();
    resample(from, texel_at, to, false, [&](int, int, const Texel& texel) { *out++ = texel; });
    return picture;
}

LinearRgba16 rounded(const Texel& texel) {
    const auto whole = [&](size_t c) {
        return static_cast<uint16_t>(std::min<float>(texel[c] + 0.5F, white_light));
    };
    return {whole(0), whole(1), whole(2), whole(3)};
}

Texture::Level level_of(const FloatTexture& picture, bool is_srgb) {
    Texture::Level level = Texture::Level::clear(picture.size, is_srgb);
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) level.row(y)[x] = rounded(picture.at(x, y));
    }
    return level;
}

int top_side(const Bitmap* picture, double widest) {
    // A tiny picture is enlarged first, or filtering would blur its edges into a blob.
    constexpr int least_detail = 64;
    const int most =
        picture != nullptr ? std::max(longer_side(picture->size()), least_detail) : 1024;
    return static_cast<int>(std::clamp<double>(std::ceil(widest), 2 * min_sprite_radius, most));
}

float bell(float distance_squared, float width) {
    return std::exp(-distance_squared / (width * width));
}

// A soap film: nearly clear face on, bright and iridescent toward the rim, and mirroring one light
// from its front and, upside down, from its back. `x` and `y` run from -1 to 1.
Texel bubble_at(float x, float y, float texel_size, float iridescence) {
    const float radius = std::sqrt(x * x + y * y);
    const float inside = std::clamp((1 - radius) / texel_size, 0.0F, 1.0F);
    if (inside == 0) return {};
    const float grazing = 1 - std::sqrt(std::max(1 - radius * radius, 0.0F));
    const float lit_side = 0.75F - 0.25F * (0.6F * x + 0.8F * y);
    const float rim =
        (0.002F + 0.14F * std::pow(grazing, 2.5F) + 1.5F * std::pow(grazing, 5.0F)) * lit_side;

    const float toward_light = (-0.6F * x - 0.8F * y) / std::max(radius, 1e-6F);
    const auto arc = [&](float side, float at, float width, float spread) {
        return bell((radius - at) * (radius - at) + spread * (1 - side * toward_light), width);
    };
    const float window =
        std::min(1.6F * arc(1, 0.68F, 0.075F, 0.13F), 1.0F) + 0.035F * arc(1, 0.66F, 0.2F, 0.3F);
    const float shine = window + 0.22F * arc(-1, 0.8F, 0.06F, 0.02F);

    const float thickness = 5 * grazing + 1.7F * y + 0.8F * std::sin(3 * x + 2 * y);
    Texel texel;
    for (size_t c = 0; c < 3; ++c) {
        const float sheen =
            0.68F + 0.32F * iridescence * std::cos(thickness + 2.1F * static_cast<float>(c));
        texel[c] = white_light * inside * std::min(rim * sheen + shine, 1.0F);
    }
    texel[3] = opaque * inside * std::min(0.12F + rim + shine, 1.0F);
    return texel;
}

bool has_alpha(const Image& image) {
    return std::any_of(image.pixels.begin(), image.pixels.end(),
                       [](Rgba pixel) { return pixel.alpha < 255; });
}

// The inverse of `light_at`, in the units of sRGB texels.
double srgb_at(double light) {
    const double shown = std::min<double>(light, white_light);
    const ToneKnot* from = tone_curve;
    while (from[1].light < shown) ++from;
    const double share = (shown - from->light) / (from[1].light - from->light);
    return std::lerp(from->level, from[1].level, share) * white_light / 255;
}

auto texels_of(const Image& image, bool is_srgb) {
    std::array<float, 256> values;
    for (size_t i = 0; i < values.size(); ++i) {
        const auto level = static_cast<double>(i);
        values[i] = static_cast<float>(is_srgb ? level * white_light / 255 : light_at(level));
    }
    return [&image, values](int x, int y) -> Texel {
        const Rgba pixel = image.row(y)[x];
        const float alpha = static_cast<float>(pixel.alpha) / 255;
        return {values[pixel.red] * alpha, values[pixel.green] * alpha, values[pixel.blue] * alpha,
                std::floor(opaque * alpha)};
    };
}

}  // namespace

// Levels a fifth apart are close enough that a growing sprite changes over unseen.
Texture with_levels(FloatTexture top, bool is_srgb) {
    const Size shape = top.size;
    Texture texture{{level_of(top, is_srgb)}};
    std::vector<FloatTexture> pictures;
    pictures.push_back(std::move(top));
    size_t source = 0;
    for (int side = longer_side(shape) * 5 / 6; side >= static_cast<int>(2 * min_sprite_radius);
         side = side * 5 / 6) {
        while (source + 1 < pictures.size() && longer_side(pictures[source + 1].size) >= 2 * side)
            ++source;
        const FloatTexture& from = pictures[source];
        FloatTexture next = reduced(
            from.size, [&](int x, int y) { return from.at(x, y); }, with_longer_side(shape, side));
        texture.levels.push_back(level_of(next, is_srgb));
        pictures.push_back(std::move(next));
    }
    return texture;
}

LinearRgba16 texel_of(Rgba pixel) {
    LinearRgba16 light =
        to_light(light_of({pixel.red, pixel.green, pixel.blue}), pixel.alpha / 255.0);
    light.coverage = static_cast<uint16_t>(opaque * pixel.alpha / 255);
    return light;
}

LinearRgba16 to_srgb(LinearRgba16 light) {
    if (light.coverage == 0) return {};
    const double alpha = 1.0 * light.coverage / opaque;
    const auto encoded = [&](uint16_t channel) {
        return static_cast<uint16_t>(std::lround(srgb_at(channel / alpha) * alpha));
    };
    return {encoded(light.red), encoded(light.green), encoded(light.blue), light.coverage};
}

Texture::Level to_srgb(Texture::Level light) {
    std::vector<uint16_t> solid(white_light + 1);
    for (uint16_t i = 0; i <= white_light; ++i) solid[i] = to_srgb({i, 0, 0, opaque}).red;
    for (LinearRgba16& texel : light.texels) {
        texel = texel.coverage == opaque
                    ? LinearRgba16{solid[texel.red], solid[texel.green], solid[texel.blue], opaque}
                    : to_srgb(texel);
    }
    light.is_srgb = true;
    return light;
}

Texture::Level resampled(const Image& image, Size size, bool smooth) {
    Texture::Level level = Texture::Level::clear(size, has_alpha(image));
    resample(image.size, texels_of(image, level.is_srgb), size,
             smooth && size.width > image.size.width && size.height > image.size.height,
             [&](int x, int y, const Texel& texel) { level.row(y)[x] = rounded(texel); });
    return level;
}

Texture::Level rasterised(const VectorPicture& picture, const Placement& placement, Size size) {
    Image image{size};
    picture.draw(placement, image);
    Texture::Level level = Texture::Level::clear(size, true);
    const auto texel_at = texels_of(image, true);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (image.row(y)[x].alpha > 0) level.row(y)[x] = rounded(texel_at(x, y));
        }
    }
    return level;
}

Texture texture_of(const Bitmap& picture, double widest) {
    const Size top = with_longer_side(picture.size(), top_side(&picture, widest));
    Image drawn{picture.vector ? top : Size{}};
    if (picture.vector) picture.vector->draw({0, 0, 1.0 * top.width, 1.0 * top.height}, drawn);
    const Image& image = picture.vector ? drawn : picture.image;
    const bool is_srgb = has_alpha(image);
    return with_levels(reduced(image.size, texels_of(image, is_srgb), top), is_srgb);
}

double texture_bytes(const Bitmap* picture, double widest) {
    constexpr double all_levels = 3.3;
    const double side = top_side(picture, widest);
    return all_levels * side * side * sizeof(LinearRgba16);
}

Texture bubble_texture(double widest, double iridescence) {
    const int side = top_side(nullptr, widest);
    const int fine = side < 128 ? 4 * side : side;
    const float texel_size = 2 / static_cast<float>(fine);
    const auto texel_at = [&](int x, int y) {
        return bubble_at((static_cast<float>(x) + 0.5F) * texel_size - 1,
                         (static_cast<float>(y) + 0.5F) * texel_size - 1, texel_size,
                         static_cast<float>(iridescence));
    };
    return with_levels(reduced({fine, fine}, texel_at, {side, side}), false);
}

}  // namespace starwheel
