#include "raster/lens/scatter.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/light.h"

namespace starwheel {
namespace {

// Widths are deviations in the scene's pixels. Each share is that of a blur twice as wide as the
// one before, so light falls off about as the square of the distance, as it does in an eye.
constexpr double narrowest_bloom = 6.4;
constexpr float bloom_shares[] = {0.23F, 0.19F, 0.16F, 0.14F, 0.12F, 0.1F, 0.06F};
constexpr double narrowest_flare = 51;
constexpr float flare_shares[] = {0.08F, 0.16F, 0.31F, 0.45F};
constexpr double edge_fade = 56;

double scale_of(Size size) {
    return size.shorter_side() / 1080.0;
}

int step_of(Size size) {
    return size.shorter_side() < 1000 ? 2 : 4;
}

Size grid_of(Size size) {
    const auto samples = [step = step_of(size)](int side) { return (side + step - 1) / step + 1; };
    return {samples(size.width), samples(size.height)};
}

FloatPlane edge_weights(int side, double scale) {
    FloatPlane weights({side, 1});
    for (int i = 0; i < side; ++i) {
        const double in = std::min(std::min(i + 0.5, side - i - 0.5) / (edge_fade * scale), 1.0);
        weights.row(0)[i] = static_cast<float>(in * in * (3 - 2 * in));
    }
    return weights;
}

// What a sample gathers of a row of weights.
float gathered(const FloatPlane& weights, int step, int sample) {
    float sum = 0;
    for (int i = 1 - step; i < step; ++i) {
        const int at = sample * step + i;
        if (at < weights.width())
            sum += weights.row(0)[at] * static_cast<float>(step - std::abs(i));
    }
    return sum / static_cast<float>(step * step);
}

// Shares each blur between the two levels nearest in width. The first level is as sharp as its
// grid, which would show as a point moves, so what is that fine stays unblurred.
void weigh_levels(double narrowest_in_samples, std::span<const float> shares,
                  std::vector<float>& weights) {
    constexpr double first_level = 0.8;
    const double first = std::log2(narrowest_in_samples / first_level) + 1e-6;
    const int whole = static_cast<int>(std::floor(first));
    const auto upper = first - whole < 1e-5 ? 0 : static_cast<float>(first - whole);
    weights.assign(static_cast<size_t>(std::max(whole + static_cast<int>(shares.size()) + 1, 1)),
                   0);
    int level = whole;
    for (const float share : shares) {
        if (level > 0) weights[static_cast<size_t>(level)] += share * (1 - upper);
        if (++level > 0) weights[static_cast<size_t>(level)] += share * upper;
    }
}

}  // namespace

Scatter::Scatter(Size size)
    : size_(size),
      step_(step_of(size)),
      column_weights_(edge_weights(size.width, scale_of(size))),
      row_weights_(edge_weights(size.height, scale_of(size))),
      channels_{BlurPyramid(grid_of(size), BlurPyramid::Axes::both),
                BlurPyramid(grid_of(size), BlurPyramid::Axes::both),
                BlurPyramid(grid_of(size), BlurPyramid::Axes::both)},
      brightness_(grid_of(size), BlurPyramid::Axes::both),
      flare_(grid_of(size), BlurPyramid::Axes::horizontal),
      normaliser_(grid_of(size), BlurPyramid::Axes::both) {}

void Scatter::update_normaliser() {
    if (normalised_weights_ == level_weights_) return;
    normalised_weights_ = level_weights_;
    FloatPlane& plane = normaliser_.base();
    float* const columns = plane.row(0);
    for (int x = 0; x < plane.width(); ++x) columns[x] = gathered(column_weights_, step_, x);
    for (int y = plane.height(); y-- > 0;) {
        std::transform(
            columns, columns + plane.width(), plane.row(y),
            [weight = gathered(row_weights_, step_, y)](float column) { return weight * column; });
    }
    normaliser_.blur(level_weights_);
    FloatPlane& blurred = normaliser_.base();
    for (int y = 0; y < blurred.height(); ++y) {
        for (float& value : std::span(blurred.row(y), static_cast<size_t>(blurred.width())))
            value = 1 / std::max(value, 1e-9F);
    }
}

// Only small, very bright lights flare, or the streaks of a whole sky would add up to a fog.
void Scatter::make_flare(const LensSettings& settings) {
    const int width = flare_.base().width();
    const int height = flare_.base().height();
    for (int y = 0; y < height; ++y) {
        const float* const in[] = {plane(0).row(y), plane(1).row(y), plane(2).row(y)};
        float* __restrict const out = brightness_.base().row(y);
        for (int x = 0; x < width; ++x)
            out[x] = 0.3F * in[0][x] + 0.45F * in[1][x] + 0.25F * in[2][x];
    }
    // Brightness is judged over the same area of the scene at every size.
    const double scale = scale_of(size_) / step_;
    for (auto pass = std::clamp(std::lround((13.3 * scale * scale - 0.33) / 0.5), 1L, 8L); pass > 0;
         --pass)
        brightness_.soften();
    // Taking away what lies above and below leaves the streak thin, and gives a tall trail none.
    const int distance = std::max(static_cast<int>(std::lround(12 * scale)), 1);
    constexpr float knee = 5 * white_light;
    for (int y = 0; y < height; ++y) {
        const FloatPlane& brightness = brightness_.base();
        const float* const own = brightness.row(y);
        const float* const above = brightness.row(std::max(y - distance, 0));
        const float* const below = brightness.row(std::min(y + distance, height - 1));
        float* __restrict const out = flare_.base().row(y);
        for (int x = 0; x < width; ++x) {
            const float peak = std::max(own[x] - (above[x] + below[x]) / 2, 0.0F);
            out[x] = peak * (peak * peak / (peak * peak + knee * knee));
        }
    }
    weigh_levels(narrowest_flare * scale * settings.flare_size, flare_shares, flare_weights_);
    flare_.blur(flare_weights_);
}

float Scatter::spread(const LensSettings& settings, const Workers& workers) {
    if (settings.flare > 0) make_flare(settings);
    weigh_levels(narrowest_bloom * scale_of(size_) / step_ * settings.bloom_size, bloom_shares,
                 level_weights_);
    const float scattered = (1 - std::pow(0.55F, settings.bloom)) *
                            std::accumulate(level_weights_.begin(), level_weights_.end(), 0.0F);
    if (scattered > 0) update_normaliser();
    workers.for_each(0, channels_.size(), [&](size_t c, size_t /*worker*/) {
        if (scattered > 0) channels_[c].blur(level_weights_);
        const float flare_gain = settings.flare * settings.flare_color[c];
        const int width = plane(c).width();
        for (int y = 0; y < plane(c).height(); ++y) {
            const float* const gains = normaliser_.base().row(y);
            const float* const flare = flare_.base().row(y);
            float* __restrict const out = plane(c).row(y);
            for (int x = 0; x < width; ++x)
                out[x] = out[x] * (gains[x] * scattered) + flare[x] * flare_gain;
        }
    });
    return 1 - scattered;
}

}  // namespace starwheel
