#include "reference_raster.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace starwheel::test {
namespace {

double unit(double value) {
    return std::clamp(value, 0.0, 1.0);
}

double square(double value) {
    return value * value;
}

double level_from_light(double light) {
    constexpr double one = 4 * 255 * 12.92;
    constexpr double knee = 2 * one - white_light;
    const double capped = std::clamp<double>(light, 0, white_light);
    const double linear =
        (capped - square(std::max(capped - knee, 0.0)) / (2 * (white_light - knee))) / one;
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

double light_from_level(double level) {
    double low = 0;
    double high = white_light;
    for (int step = 0; step < 24; ++step) {
        const double middle = (low + high) / 2;
        (level_from_light(middle) < level ? low : high) = middle;
    }
    return low + std::max(level - 255, 0.0) * white_light / 255;
}

// Screen or multiply. `over` is premultiplied light, with white at 1.
double blended(Blend blend, double under, double over, double alpha) {
    if (blend == Blend::multiply) return under * (1 - alpha + unit(over));
    return under + unit(over) * std::max(white_light - under, 0.0);
}

// `over` is premultiplied sRGB, with white at 1.
double blended_srgb(Blend blend, double under, double over, double alpha) {
    if (blend == Blend::add) return under + light_from_level(255 * over);
    if (alpha == 0) return under;
    const double solid =
        blend == Blend::normal
            ? 255 * over / alpha
            : level_from_light(
                  blended(blend, under, light_at(255 * unit(over / alpha)) / white_light, 1));
    return light_from_level(std::lerp(level_from_light(under), solid, alpha));
}

double glow(double distance, double per_reach, double per_radius, double halo) {
    const double window = std::max(1 - square(distance * per_reach), 0.0);
    const double falloff = 1 / (1 + square(distance * per_radius / glow_core));
    return square(window) * std::lerp(square(falloff), falloff, halo);
}

double disc(const Spot& spot, double x, double y) {
    const double distance_squared = square(x - spot.x) + square(y - spot.y);
    return unit(0.5 + (square(spot.radius) - distance_squared) / (2 * disc_edge * spot.radius));
}

double disc_level(const Spot& spot) {
    if (spot.reach > 4) return spot.level;
    double area = 0;
    for (int y = -5; y <= 5; ++y) {
        for (int x = -5; x <= 5; ++x)
            area += disc(spot, x + 0.5 + std::floor(spot.x), y + 0.5 + std::floor(spot.y));
    }
    return std::min<double>(spot.level * std::numbers::pi * square(spot.radius) / area, max_level);
}

double streak_level(const Brush& brush, const Streak& streak, double x, double y) {
    const auto& [head, tail, tint, head_is_joint, tail_is_joint] = streak;
    const double length = std::hypot(tail.x - head.x, tail.y - head.y);
    const double cosine = (tail.x - head.x) / length;
    const double sine = (tail.y - head.y) / length;
    const double along = (x - head.x) * cosine + (y - head.y) * sine;
    const double across = std::abs((y - head.y) * cosine - (x - head.x) * sine);
    const auto level_at = [&](double share) {
        return square(std::lerp(std::sqrt(streak.head.level), std::sqrt(streak.tail.level), share));
    };
    const auto edge = [&](double share, double distance) {
        const double radius = std::lerp(streak.head.radius, streak.tail.radius, share);
        return unit(0.5 + (radius - distance) / std::max(std::abs(cosine), std::abs(sine)));
    };

    if (brush.shape == Shape::disc && reach_of(streak) <= thin_reach) {
        const double first = -0.5 - (head_is_joint ? 0 : std::numbers::pi / 4 * head.radius);
        const double last = length + 0.5 + (tail_is_joint ? 0 : std::numbers::pi / 4 * tail.radius);
        const double share = unit((along - first) / (last - first));

        const double ends = unit(std::min(along - first, last - along));
        return level_at(share) * edge(share, across) * ends;
    }
    const double share = unit(along / length);
    const double past_end =
        std::max({head_is_joint ? 0 : -along, tail_is_joint ? 0 : along - length, 0.0});
    const double distance = std::hypot(past_end, across);
    const double weight =
        unit(std::min(head_is_joint ? 0.5 + along / (2 * joint_overlap(head)) : 1,
                      tail_is_joint ? 0.5 + (length - along) / (2 * joint_overlap(tail)) : 1));
    const double coverage =
        brush.shape == Shape::disc
            ? edge(share, distance)
            : glow(distance, std::lerp(1 / head.reach, 1 / tail.reach, share),
                   std::lerp(1 / head.radius, 1 / tail.radius, share), brush.halo);
    return level_at(share) * weight * coverage;
}

}  // namespace

template <class LevelAt>
void ReferenceRaster::paint(const LinearRgba16& tint, const LevelAt& level_at) {
    auto pixel = pixels_.begin();
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x, ++pixel) {
            const double gain = level_at(x + 0.5, y + 0.5) / 65536;
            pixel->light[0] += tint.red * gain;
            pixel->light[1] += tint.green * gain;
            pixel->light[2] += tint.blue * gain;
            pixel->additions += gain > 0 ? 1 : 0;
        }
    }
}

void ReferenceRaster::add_block(int column, int row, const Brush& brush, size_t tint,
                                double level) {
    paint(brush.tints[tint], [&](double x, double y) {
        return static_cast<int>(x) / brush.block == column &&
                       static_cast<int>(y) / brush.block == row
                   ? level
                   : 0;
    });
}

void ReferenceRaster::add_line(const Brush& brush, const Streak& streak) {
    const auto grid = [&](float at) {
        return static_cast<int>(std::floor(at / static_cast<float>(brush.block)));
    };
    const int dx = grid(streak.tail.x) - grid(streak.head.x);
    const int dy = grid(streak.tail.y) - grid(streak.head.y);
    const int steps = std::max(std::abs(dx), std::abs(dy));
    for (int step = streak.head_is_joint ? 1 : 0; step <= steps; ++step) {
        const double whole = std::max(steps, 1);
        const auto moved = [&](int change) {
            return static_cast<int>(std::floor(step * change / whole + 0.5));
        };
        add_block(grid(streak.head.x) + moved(dx), grid(streak.head.y) + moved(dy), brush,
                  streak.tint,
                  square(std::lerp(std::sqrt(streak.head.level), std::sqrt(streak.tail.level),
                                   step / whole)));
    }
}

void ReferenceRaster::add(size_t brush, std::span<const Point> points) {
    for (const Point& point : points)
        add_block(point.x, point.y, brushes_[brush], point.tint, point.level);
}

void ReferenceRaster::add(size_t brush, std::span<const Dot> dots) {
    const Brush& used = brushes_[brush];
    for (const Dot& dot : dots) {
        const Spot& spot = dot.spot;
        const double level = used.shape == Shape::disc ? disc_level(spot) : spot.level;
        paint(used.tints[dot.tint], [&](double x, double y) {
            if (used.shape == Shape::disc) return level * disc(spot, x, y);
            return level * glow(std::hypot(x - spot.x, y - spot.y), 1 / spot.reach, 1 / spot.radius,
                                used.halo);
        });
    }
}

void ReferenceRaster::add(size_t brush, std::span<const Streak> streaks) {
    const Brush& used = brushes_[brush];
    for (const Streak& streak : streaks) {
        if (used.shape == Shape::pixel) {
            add_line(used, streak);
        } else {
            paint(used.tints[streak.tint],
                  [&](double x, double y) { return streak_level(used, streak, x, y); });
        }
    }
}

void ReferenceRaster::cover(Pixel& pixel, const Gains& texel) {
    const double alpha = texel[3] / opaque;
    for (size_t c = 0; c < 3; ++c) pixel.light[c] = pixel.light[c] * (1 - alpha) + texel[c];
    pixel.coverage = std::lerp(pixel.coverage, 1.0, alpha);
    pixel.additions += 3;
}

void ReferenceRaster::stretch(const Texture::Level& level, const Box& box, const Gains& gains) {
    for (size_t i = 0; i < pixels_.size(); ++i) {
        const auto [y, x] = std::div(static_cast<int>(i), size_.width);
        const double u = (x + 0.5 - box.left) / box.width * level.size.width + 0.5;
        const double v = (y + 0.5 - box.top) / box.height * level.size.height + 0.5;
        if (u <= 0 || v <= 0 || u >= level.size.width + 1 || v >= level.size.height + 1) continue;
        Gains sample{};
        for (int row = int(v); row <= int(v) + 1; ++row) {
            for (int column = int(u); column <= int(u) + 1; ++column) {
                const LinearRgba16 texel = level.texels[row * level.stride() + column];
                const int channels[] = {texel.red, texel.green, texel.blue, texel.coverage};
                for (size_t c = 0; c < 4; ++c)
                    sample[c] += (1 - std::abs(u - column)) * (1 - std::abs(v - row)) *
                                 channels[c] * gains[c];
            }
        }
        cover(pixels_[i], sample);
    }
}

void ReferenceRaster::add(size_t brush, std::span<const Sprite> sprites) {
    const Brush& used = brushes_[brush];
    const std::vector<Texture::Level>& levels = used.texture->levels;
    const auto longer = [](Size size) { return std::max(size.width, size.height); };
    for (const Sprite& sprite : sprites) {
        const double diameter = 2 * sprite.radius;
        const Texture::Level* level = levels.data();
        while (level != &levels.back() && longer(level->size) > diameter) ++level;
        const double alpha = 1.0 * sprite.coverage / opaque;
        const auto gain = [&](int tint) {
            const double full = tint * (full_level / 65536.0);
            const double share = sprite.level / double{full_level};
            if (!level->is_srgb) return full * share / white_light;
            const double solid = share / std::max(alpha, 1.0 / opaque);
            return alpha * level_from_light(full * std::min(solid, 1.0)) / 255 *
                   std::sqrt(std::max(solid, 1.0));
        };
        const LinearRgba16& tint = used.tints[sprite.tint];
        const Size shape = levels.front().size;
        const double width = diameter * shape.width / longer(shape);
        const double height = diameter * shape.height / longer(shape);
        stretch(*level, {sprite.x - width / 2, sprite.y - height / 2, width, height},
                {gain(tint.red), gain(tint.green), gain(tint.blue), used.covers() ? alpha : 0});
    }
}

void ReferenceRaster::add_quad(size_t brush) {
    const TexturedQuad& quad = brushes_[brush].quad;
    stretch(
        *quad.picture, {quad.left, quad.top, quad.width, quad.height},
        {quad.opacity, quad.opacity, quad.opacity, brushes_[brush].covers() ? quad.opacity : 0});
}

void ReferenceRaster::add_field(size_t brush) {
    const Brush& used = brushes_[brush];
    std::vector<uint16_t> indices(size_.width + field_padding);
    auto pixel = pixels_.begin();
    for (int y = 0; y < size_.height; ++y) {
        used.field->fill_row(y, indices.data());
        for (int x = 0; x < size_.width; ++x, ++pixel) {
            const LinearRgba16 entry = used.palette[indices[x]];
            cover(*pixel, {1.0 * entry.red, 1.0 * entry.green, 1.0 * entry.blue,
                           used.covers() ? 1.0 * entry.coverage : 0});
        }
    }
}

void ReferenceRaster::fill(const LinearRgba16& background) {
    for (Pixel& pixel : pixels_)
        pixel.light = {1.0 * background.red, 1.0 * background.green, 1.0 * background.blue};
}

void ReferenceRaster::blend(size_t brush, const ReferenceRaster& layer) {
    const Brush& used = brushes_[brush];
    for (size_t i = 0; i < pixels_.size(); ++i) {
        const Pixel& over = layer.pixels_[i];
        Pixel& under = pixels_[i];
        if (over.additions == 0) continue;
        // Added light is as opaque as its brightest channel.
        const double alpha =
            unit(std::max(over.coverage, std::ranges::max(over.light) / white_light));
        for (size_t c = 0; c < 3; ++c) {
            under.light[c] =
                used.is_srgb()
                    ? blended_srgb(used.blend, under.light[c], over.light[c] / white_light,
                                   over.coverage)
                    : blended(used.blend, under.light[c], over.light[c] / white_light, alpha);
        }
        under.additions += used.is_srgb() ? 1 : over.additions + 1;
        under.was_encoded |= used.is_srgb();
    }
}

testing::AssertionResult ReferenceRaster::matches(const Image& image,
                                                  const LinearRgba16& background) const {
    for (size_t i = 0; i < pixels_.size(); ++i) {
        // Rounding, dither and the straight pieces of the tone curve: 0.5 + 0.3 + 0.7 of a level.
        // A pixel that was composited in sRGB met those pieces once more.
        const double level_tolerance = pixels_[i].was_encoded ? 2 : 1.5;
        const int drawn[] = {image.pixels[i].red, image.pixels[i].green, image.pixels[i].blue};
        const int under[] = {background.red, background.green, background.blue};
        // Each addition is rounded to whole units twice.
        const double lost = 1.5 * pixels_[i].additions;
        for (size_t c = 0; c < 3; ++c) {
            const double light = pixels_[i].light[c] + under[c];
            if (drawn[c] >= level_from_light(light - lost) - level_tolerance &&
                drawn[c] <= level_from_light(light + lost) + level_tolerance &&
                image.pixels[i].alpha == 255) {
                continue;
            }
            return testing::AssertionFailure() << fmt::format(
                       "at ({}, {}), channel {} is {} and should be {:.2f}", i % size_.width,
                       i / size_.width, c, drawn[c], level_from_light(light));
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace starwheel::test
