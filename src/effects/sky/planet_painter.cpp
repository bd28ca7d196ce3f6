#include "effects/sky/planet_painter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/hash.h"

namespace starwheel {
namespace {

constexpr float inner_ring = 1.28F;
constexpr float outer_ring = 2.2F;
constexpr float top_of_air = 1.16F;
constexpr int ring_steps = 2048;

float smooth_between(float from, float to, float value) {
    const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

float radians_of(double degrees) {
    return static_cast<float>(degrees * std::numbers::pi / 180);
}

// Ringlets of every width, with one clear gap. `along` runs from 0 to 1.
float ringlets_at(uint64_t seed, float along) {
    float sum = 0.55F;
    float gain = 0.62F;
    for (int octave = 0; octave < 8; ++octave, gain *= 0.84F) {
        const float place = along * static_cast<float>(5 << octave);
        const auto value = [&](int step) {
            return static_cast<float>(
                unit_from(hash(hash(seed, 50 + octave), static_cast<int>(place) + step)));
        };
        sum += gain * (std::lerp(value(0), value(1),
                                 smooth_between(0.3F, 0.7F, place - std::floor(place))) -
                       0.5F);
    }
    return std::clamp(sum, 0.02F, 1.0F) * (0.25F + 0.75F * smooth_between(0.15F, 0.25F, along)) *
           smooth_between(0, 0.06F, along) * smooth_between(1, 0.95F, along) *
           smooth_between(0.015F, 0.03F, std::abs(along - 0.69F));
}

}  // namespace

PaintedBox box_round(const Planet& planet) {
    const float cosine = std::cos(radians_of(planet.angle));
    const float sine = std::sin(radians_of(planet.angle));
    const float opening = std::sin(radians_of(planet.tilt));
    const auto reach = [&](float along, float across) {
        const float rings = planet.rings > 0 ? outer_ring * std::hypot(along, opening * across) : 0;
        return planet.radius * std::max(top_of_air, rings);
    };
    return {planet.center_x, planet.center_y, reach(cosine, sine), reach(sine, cosine)};
}

PlanetPainter::PlanetPainter(const Planet& planet, const RenderContext& context)
    : planet_(planet),
      centre_x_(static_cast<float>(planet.center_x * context.size.width)),
      centre_y_(static_cast<float>(planet.center_y * context.size.height)),
      pixel_(static_cast<float>(1 / (planet.radius * context.scale()))),
      cosine_(std::cos(radians_of(planet.angle))),
      sine_(std::sin(radians_of(planet.angle))),
      pole_{0, std::cos(radians_of(planet.tilt)), std::sin(radians_of(planet.tilt))} {
    const float bearing = radians_of(planet.light_angle - planet.angle);
    surface_ = {context.seed, pixel_, static_cast<float>(planet.bands), std::cos(bearing),
                std::sin(bearing)};
    const auto facing = static_cast<float>(2 * planet.phase - 1);
    const float aside = std::sqrt(1 - facing * facing);
    sun_ = {aside * surface_.sun_x, aside * surface_.sun_y, facing};
    ring_sums_.push_back(0);
    for (int i = 0; planet.rings > 0 && i < ring_steps; ++i)
        ring_sums_.push_back(ring_sums_.back() +
                             ringlets_at(context.seed, static_cast<float>(i) / ring_steps));
}

PlanetPainter::Vector PlanetPainter::place_of(float x, float y) const {
    const float right = (x - centre_x_) * pixel_;
    const float up = (centre_y_ - y) * pixel_;
    return {right * cosine_ + up * sine_, up * cosine_ - right * sine_, 0};
}

bool PlanetPainter::may_fill(float left, float right, float y) const {
    const Vector from = place_of(left, y);
    const Vector to = place_of(right, y);
    // Whether the row comes within an ellipse, with room for the filter that shifts it.
    const auto meets = [&](float half_width, float half_height) {
        const auto squeezed = [&](Vector place) {
            return Vector{place.x / (half_width + 6 * pixel_), place.y / (half_height + 6 * pixel_),
                          0};
        };
        const Vector start = squeezed(from);
        const Vector way = squeezed({to.x - from.x, to.y - from.y, 0});
        const float share = std::clamp(-start.dot(way) / way.dot(way), 0.0F, 1.0F);
        const Vector nearest{start.x + share * way.x, start.y + share * way.y, 0};
        return nearest.dot(nearest) < 1;
    };
    return meets(top_of_air, top_of_air) ||
           (planet_.rings > 0 && meets(outer_ring, outer_ring * pole_.z));
}

float PlanetPainter::ring_density(float radius, float width) const {
    if (planet_.rings == 0 || radius - width > outer_ring || radius + width < inner_ring) return 0;
    constexpr double steps_in_radius = ring_steps / double{outer_ring - inner_ring};
    const auto sum_to = [&](double edge) {
        const double place =
            std::clamp((edge - inner_ring) * steps_in_radius, 0.0, ring_steps - 1e-6);
        const auto step = static_cast<size_t>(place);
        return std::lerp(ring_sums_[step], ring_sums_[step + 1], place - std::floor(place));
    };
    const double sum = sum_to(radius + width / 2.0) - sum_to(radius - width / 2.0);
    return static_cast<float>(planet_.rings * sum / (width * steps_in_radius));
}

PlanetPainter::Planes PlanetPainter::ground(const SurfaceRun& run, size_t i) const {
    const Vector normal{run.x[i], run.y[i], run.z[i]};
    const float height = normal.dot(sun_);
    const float relief =
        0.09F * run.slope[i] * (1.2F - std::abs(height)) * smooth_between(-0.12F, 0.05F, height);
    const float sunlit = std::max(height + relief + 0.06F * surface_.bands, 0.0F);
    // Dust throws light back evenly, and clouds dim toward the dusk.
    float light = std::lerp(1.4F * sunlit / (sunlit + 0.45F), sunlit * std::sqrt(sunlit) * 1.3F,
                            surface_.bands);
    const float to_rings =
        -run.latitude[i] /
        std::copysign(std::max(std::abs(sun_.dot(pole_)), 1e-3F), sun_.dot(pole_));
    if (to_rings > 0) {
        const float radius = std::sqrt(std::max(1 + to_rings * (2 * height + to_rings), 0.0F));
        light *= 1 - 0.95F * ring_density(radius, 0.012F + 4 * pixel_);
    }
    const float paleness = 0.5F + 0.5F * run.tone[i] / std::sqrt(1.1F + run.tone[i] * run.tone[i]);
    light *= std::max(1 + 0.16F * run.grain[i], 0.0F) * (0.5F + 0.5F * paleness);
    const float pale_share =
        paleness * std::lerp(1.0F, smooth_between(-0.15F, 0.5F, height), surface_.bands);
    // The night side keeps a trace of its markings.
    return {light * pale_share, light * (1 - pale_share),
            (0.002F + 0.012F * paleness * paleness) / air_range, 1};
}

float PlanetPainter::air_light(Vector place) const {
    const float out = std::sqrt(place.dot(place));
    if (out >= top_of_air) return 0;
    const float z = std::sqrt(std::max(1 - out * out, 0.0F));
    const float height = (place.dot(sun_) + z * sun_.z) / std::max(out, 1.0F);
    const float edge = std::abs(out - 1) / std::max(0.008F, pixel_);
    const float spread =
        out < 1 ? (1 - z) * (1 - z) : smooth_between(top_of_air, 1, out) / (1 + 60 * (out - 1));
    const float thickness = 0.008F / std::max(0.008F, pixel_) * std::exp(-edge) + 0.4F * spread;
    // Air scatters most light onward, so it blazes where the sun is behind it.
    const float toward =
        std::max(place.x * surface_.sun_x + place.y * surface_.sun_y, 0.0F) / std::max(out, 1.0F);
    const float onward = 1 + 9 * std::max(-sun_.z, 0.0F) * std::pow(toward, 10.0F);
    return thickness * smooth_between(-0.35F, 0.7F, height) * onward;
}

void PlanetPainter::add_rings(Vector place, Planes& planes) const {
    const float hidden = place.y > 0 ? planes[coverage] : 0;
    place.z = -place.y * pole_.y / pole_.z;
    const float radius = std::max(std::sqrt(place.dot(place)), 1.0F);
    const float steep = place.y / (pole_.z * pole_.z);
    const float width =
        pixel_ * std::max(std::sqrt(place.x * place.x + steep * steep) / radius, 1.0F);
    const float density = ring_density(radius, width);
    if (density == 0) return;
    const float sunward = place.dot(sun_);
    const float soft = 0.03F + 2 * width;
    const float unshaded =
        sunward > 0 ? 1 : smooth_between(1 - soft, 1 + soft, radius * radius - sunward * sunward);
    const float shown = density * (1 - hidden);
    const float light =
        shown * (0.006F + unshaded * (0.42F + 0.3F * sunward / radius)) * (0.3F + density);
    const float pale_share = smooth_between(0.1F, 0.9F, density);
    const float cover = shown * (2 - shown);
    for (float& plane : planes) plane *= 1 - cover;
    planes[pale] += light * pale_share;
    planes[dark] += light * (1 - pale_share);
    planes[coverage] += cover;
}

void PlanetPainter::paint_strip(int top, const MapWindow& window, SkyMap& map) const {
    constexpr int run_length = SurfaceRun::length;
    for (int row = top; row < std::min(top + strip_rows, map.size().height); ++row) {
        const float y = static_cast<float>(window.top + row - map.margin().height) + 0.5F;
        for (int column = 0; column < map.size().width; column += run_length) {
            const float left = static_cast<float>(window.left + column - map.margin().width) + 0.5F;
            if (!may_fill(left, left + run_length, y)) continue;
            SurfaceRun run{};
            SurfaceRun::Values solid;
            for (size_t i = 0; i < solid.size(); ++i) {
                const Vector place = place_of(left + static_cast<float>(i), y);
                const float out = std::sqrt(place.dot(place));
                solid[i] = std::clamp((1 - out) / pixel_ + 0.5F, 0.0F, 1.0F);
                run.x[i] = place.x / std::max(out, 1.0F);
                run.y[i] = place.y / std::max(out, 1.0F);
                run.z[i] = std::sqrt(std::max(1 - out * out, 0.0F));
                run.latitude[i] = pole_.dot({run.x[i], run.y[i], run.z[i]});
            }
            if (*std::max_element(solid.begin(), solid.end()) > 0) find_surface(surface_, run);
            for (int x = 0; x < std::min(run_length, map.size().width - column); ++x) {
                const auto i = static_cast<size_t>(x);
                const Vector place = place_of(left + static_cast<float>(x), y);
                Planes planes = solid[i] > 0 ? ground(run, i) : Planes{};
                for (float& plane : planes) plane *= solid[i];
                planes[air] += air_light(place) / air_range;
                add_rings(place, planes);
                for (size_t plane = 0; plane < planes.size(); ++plane)
                    map.row(plane, row)[column + x] = static_cast<int16_t>(
                        std::min(planes[plane] * SkyMap::full + 0.5F, 32767.0F));
            }
        }
    }
}

}  // namespace starwheel
