#include "export/gif/palette.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <tuple>
#include <utility>

#include "raster/convert.h"

namespace starwheel {
namespace {

constexpr int cube_side = 8;
constexpr int cubes_across = 256 / cube_side;
constexpr uint32_t cube_colors = cube_side * cube_side * cube_side;

Rgba pixel_of(uint32_t bits) {
    return __builtin_bit_cast(Rgba, bits);
}

size_t hash_of(uint32_t bits, int width) {
    return bits * 0x9e3779b1U >> (32 - width);
}

// Whether the 16 pixels from here are all this one.
bool is_flat(const Rgba* pixels, uint32_t bits) {
    uint32_t differences = 0;
    for (size_t i = 0; i < 16; ++i) differences |= bits_of(pixels[i]) ^ bits;
    return differences == 0;
}

bool is_solid(const Rgba* pixels) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < 16; ++i) common &= bits_of(pixels[i]);
    return pixel_of(common).alpha == 255;
}

// Its cube's number times `cube_colors`, plus its number in that cube. Red counts most in both.
uint32_t place_of(Rgba pixel) {
    uint32_t cube = 0;
    uint32_t within = 0;
    for (const int shift : {0, 8, 16}) {
        const uint32_t level = bits_of(pixel) >> shift & 255;
        cube = cube * cubes_across + level / cube_side;
        within = within * cube_side + level % cube_side;
    }
    return cube * cube_colors + within;
}

struct Sample {
    std::array<uint8_t, 3> levels;
    float weight;
};

struct Moments {
    double weight = 0;
    std::array<double, 3> sums = {};

    void add(const Sample& sample) {
        weight += sample.weight;
        for (size_t c = 0; c < 3; ++c) sums[c] += double{sample.weight} * sample.levels[c];
    }
    void add(const Moments& other, double sign) {
        weight += sign * other.weight;
        for (size_t c = 0; c < 3; ++c) sums[c] += sign * other.sums[c];
    }
    // The squared error of a group is a constant less this.
    [[nodiscard]] double score() const {
        double squares = 0;
        for (size_t c = 0; c < 3; ++c) squares += std::pow(sums[c] * channel_weights[c], 2);
        return squares / weight;
    }
};

// Colours that share an entry, and the cut that would remove most of their error.
struct Box {
    explicit Box(std::span<Sample> own) : samples(own) {
        for (const Sample& sample : samples) whole.add(sample);
        for (size_t c = 0; c < 3 && samples.size() > 1; ++c) try_cuts(c);
    }

    void try_cuts(size_t c) {
        std::array<Moments, 256> by_level;
        for (const Sample& sample : samples) by_level[sample.levels[c]].add(sample);
        Moments below;
        for (size_t level = 0; level < by_level.size(); ++level) {
            if (by_level[level].weight == 0) continue;
            Moments above = whole;
            above.add(below, -1);
            const double saved =
                below.weight > 0 ? below.score() + above.score() - whole.score() : 0;
            if (saved > gain) std::tie(gain, channel, cut) = std::tuple(saved, c, level);
            below.add(by_level[level], 1);
        }
    }

    [[nodiscard]] Color mean() const {
        const auto level = [&](size_t c) {
            return static_cast<uint8_t>(std::lround(whole.sums[c] / whole.weight));
        };
        return {level(0), level(1), level(2)};
    }

    std::span<Sample> samples;
    Moments whole;
    double gain = 0;
    size_t channel = 0;
    size_t cut = 0;
};

}  // namespace

std::optional<Color> AlphaThreshold::operator()(Rgba pixel) const {
    if (pixel.alpha < (hard ? 1 : 128)) return std::nullopt;
    if (hard) pixel = premultiplied(pixel);
    return Color{pixel.red, pixel.green, pixel.blue};
}

void Histogram::add(std::span<const Rgba> pixels) {
    // Near pixels are alike, so a small table gathers most repeats before they are sorted.
    constexpr int recent_bits = 12;
    std::vector<Count> recent(size_t{1} << recent_bits);
    const auto retire = [&](Count count) {
        const auto color = count.pixels > 0 ? threshold_(pixel_of(count.rgb)) : std::nullopt;
        if (color)
            counts_.push_back({bits_of({color->red, color->green, color->blue, 0}), count.pixels});
    };
    for (size_t i = 0; i < pixels.size();) {
        const uint32_t bits = bits_of(pixels[i]);
        const uint32_t run =
            i % 16 == 0 && i + 16 <= pixels.size() && is_flat(&pixels[i], bits) ? 16 : 1;
        Count& count = recent[hash_of(bits, recent_bits)];
        if (count.rgb != bits) retire(std::exchange(count, {bits, 0}));
        count.pixels += run;
        i += run;
    }
    for (const Count count : recent) retire(count);
    if (counts_.size() > 2 * merged_ + 1'000'000) merge();
}

void Histogram::merge() {
    if (merged_ == counts_.size()) return;
    // A radix sort, since a sky has a million counts.
    std::vector<Count> sorted(counts_.size());
    for (const int shift : {0, 8, 16}) {
        std::array<size_t, 257> starts = {};
        for (const Count count : counts_) ++starts[(count.rgb >> shift & 255) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const Count count : counts_) sorted[starts[count.rgb >> shift & 255]++] = count;
        counts_.swap(sorted);
    }
    merged_ = 0;
    for (const Count count : counts_) {
        if (merged_ == 0 || counts_[merged_ - 1].rgb != count.rgb) {
            counts_[merged_++] = count;
        } else {
            uint32_t& total = counts_[merged_ - 1].pixels;
            total += std::min(count.pixels, UINT32_MAX - total);
        }
    }
    counts_.resize(merged_);
}

Colors Histogram::palette(size_t most) {
    merge();
    if (counts_.empty()) return {Color{}};
    std::iter_swap(counts_.begin(),
                   std::max_element(counts_.begin(), counts_.end(),
                                    [](Count a, Count b) { return a.pixels < b.pixels; }));
    // By their counts alone, wide dark areas would leave the stars no colours.
    std::vector<Sample> samples;
    samples.reserve(counts_.size());
    for (const Count count : counts_) {
        const auto pixel = pixel_of(count.rgb);
        samples.push_back({{pixel.red, pixel.green, pixel.blue},
                           std::pow(static_cast<float>(count.pixels), 0.75F)});
    }
    std::vector<Box> boxes{Box(std::span<Sample>(samples).first(1))};
    if (samples.size() > 1) boxes.emplace_back(std::span<Sample>(samples).subspan(1));
    while (boxes.size() < most) {
        Box& worst = *std::max_element(boxes.begin(), boxes.end(),
                                       [](const Box& a, const Box& b) { return a.gain < b.gain; });
        if (worst.gain == 0) break;
        const std::span<Sample> all = worst.samples;
        const auto above = std::partition(all.begin(), all.end(), [&](const Sample& sample) {
            return sample.levels[worst.channel] < worst.cut;
        });
        const auto below = static_cast<size_t>(above - all.begin());
        worst = Box(all.first(below));
        boxes.emplace_back(all.subspan(below));
    }
    Colors colors;
    for (const Box& box : boxes) colors.push_back(box.mean());
    return colors;
}

ColorMapper::ColorMapper(Colors palette, AlphaThreshold threshold)
    : threshold_(threshold),
      palette_(std::move(palette)),
      cube_starts_(size_t{cubes_across} * cubes_across * cubes_across),
      indices_(1) {}

uint32_t ColorMapper::add_cube(uint32_t cube) {
    const auto level = [](uint32_t step) {
        return static_cast<uint8_t>(step % cubes_across * cube_side);
    };
    const Color corner{level(cube / cubes_across / cubes_across), level(cube / cubes_across),
                       level(cube)};
    const auto distance = [&](Color color, const auto& along) {
        return squared_distance(along(color.red - corner.red), along(color.green - corner.green),
                                along(color.blue - corner.blue));
    };
    const auto near_side = [](int at) { return std::max({-at, at - (cube_side - 1), 0}); };
    const auto far_side = [](int at) { return std::max(at, cube_side - 1 - at); };
    int bound = INT32_MAX;
    for (const Color color : palette_) bound = std::min(bound, distance(color, far_side));

    // With the index in its low byte, the least distance names its colour.
    constexpr size_t face = size_t{cube_side} * cube_side;
    std::array<int, cube_colors> best;
    best.fill(INT32_MAX);
    for (size_t i = 0; i < palette_.size(); ++i) {
        const Color color = palette_[i];
        if (distance(color, near_side) > bound) continue;
        std::array<int, face> across;
        for (size_t at = 0; at < face; ++at) {
            const int green = corner.green + static_cast<int>(at / cube_side);
            const int blue = corner.blue + static_cast<int>(at % cube_side);
            across[at] = squared_distance(0, green - color.green, blue - color.blue) << 8 |
                         static_cast<int>(i);
        }
        for (int red = 0; red < cube_side; ++red) {
            const int along = squared_distance(corner.red + red - color.red, 0, 0) << 8;
            int* const slice = &best[static_cast<size_t>(red) * face];
            for (size_t at = 0; at < face; ++at)
                slice[at] = std::min(slice[at], across[at] + along);
        }
    }
    const size_t start = indices_.size();
    indices_.resize(start + best.size());
    std::transform(best.begin(), best.end(), &indices_[start],
                   [](int least) { return static_cast<uint8_t>(least); });
    return static_cast<uint32_t>(start);
}

inline uint8_t ColorMapper::index_at(uint32_t place) {
    uint32_t& start = cube_starts_[place / cube_colors];
    if (start == 0) [[unlikely]]
        start = add_cube(place / cube_colors);
    return indices_[start + place % cube_colors];
}

uint8_t ColorMapper::nearest(Rgba pixel) {
    const auto color = threshold_(pixel);
    return color ? index_at(place_of({color->red, color->green, color->blue, 255}))
                 : static_cast<uint8_t>(palette_.size());
}

void ColorMapper::map(std::span<const Rgba> pixels, Bytes& indices) {
    indices.resize(pixels.size());
    uint8_t* __restrict const out = indices.data();
    size_t i = 0;
    for (; i + 16 <= pixels.size(); i += 16) {
        if (is_flat(&pixels[i], bits_of(pixels[i]))) {
            std::memset(out + i, nearest(pixels[i]), 16);
        } else if (is_solid(&pixels[i])) {
            std::array<uint32_t, 16> places;
            std::transform(&pixels[i], &pixels[i] + 16, places.begin(), place_of);
            for (size_t j = 0; j < 16; ++j) out[i + j] = index_at(places[j]);
        } else {
            for (size_t j = i; j < i + 16; ++j) out[j] = nearest(pixels[j]);
        }
    }
    for (; i < pixels.size(); ++i) out[i] = nearest(pixels[i]);
}

}  // namespace starwheel
