#include "export/gif/palette.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>
#include <utility>

#include "raster/convert.h"

namespace starwheel {
namespace {

// The eye minds an error in green most.
constexpr int channel_weights[] = {3, 4, 2};
constexpr int known_bits = 14;
constexpr int cube_side = 8;
constexpr int cubes_across = 256 / cube_side;

int squared_distance(int red, int green, int blue) {
    red *= channel_weights[0];
    green *= channel_weights[1];
    blue *= channel_weights[2];
    return red * red + green * green + blue * blue;
}

// Emscripten has no std::bit_cast.
uint32_t bits_of(Rgba pixel) {
    return __builtin_bit_cast(uint32_t, pixel);
}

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
    std::sort(counts_.begin(), counts_.end(), [](Count a, Count b) { return a.rgb < b.rgb; });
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
      list_of_cube_(size_t{cubes_across} * cubes_across * cubes_across),
      lists_(1) {
    known_.assign(size_t{1} << known_bits, {0, nearest({})});
}

void ColorMapper::list_candidates(Color corner) {
    const auto distance = [&](Color color, const auto& along) {
        return squared_distance(along(color.red - corner.red), along(color.green - corner.green),
                                along(color.blue - corner.blue));
    };
    const auto near_side = [](int at) { return std::max({-at, at - (cube_side - 1), 0}); };
    const auto far_side = [](int at) { return std::max(at, cube_side - 1 - at); };
    int bound = INT32_MAX;
    for (const Color color : palette_) bound = std::min(bound, distance(color, far_side));
    const size_t head = lists_.size();
    lists_.emplace_back();
    for (size_t i = 0; i < palette_.size(); ++i) {
        const Color color = palette_[i];
        if (distance(color, near_side) <= bound)
            lists_.push_back({color.red, color.green, color.blue, static_cast<uint8_t>(i)});
    }
    lists_[head] = pixel_of(static_cast<uint32_t>(lists_.size() - head - 1));
}

uint8_t ColorMapper::nearest(Rgba pixel) {
    const auto color = threshold_(pixel);
    if (!color) return static_cast<uint8_t>(palette_.size());
    const auto floor = [](uint8_t level) {
        return static_cast<uint8_t>(level / cube_side * cube_side);
    };
    const Color corner{floor(color->red), floor(color->green), floor(color->blue)};
    uint32_t& list = list_of_cube_[static_cast<size_t>(
        ((corner.red * cubes_across + corner.green) * cubes_across + corner.blue) / cube_side)];
    if (list == 0) {
        list = static_cast<uint32_t>(lists_.size());
        list_candidates(corner);
    }
    // With the index in its low byte, the least distance names its colour.
    int best = INT32_MAX;
    for (const Rgba entry : std::span<const Rgba>(&lists_[list + 1], bits_of(lists_[list]))) {
        best = std::min(best, squared_distance(entry.red - color->red, entry.green - color->green,
                                               entry.blue - color->blue)
                                      << 8 |
                                  entry.alpha);
    }
    return static_cast<uint8_t>(best);
}

void ColorMapper::map(std::span<const Rgba> pixels, Bytes& indices) {
    indices.resize(pixels.size());
    uint8_t* const out = indices.data();
    Known* const table = known_.data();
    const auto index_of = [&](Rgba pixel) {
        Known& known = table[hash_of(bits_of(pixel), known_bits)];
        if (known.pixel != bits_of(pixel)) [[unlikely]]
            known = {bits_of(pixel), nearest(pixel)};
        return static_cast<uint8_t>(known.index);
    };
    size_t i = 0;
    for (; i + 16 <= pixels.size(); i += 16) {
        if (is_flat(&pixels[i], bits_of(pixels[i]))) {
            std::memset(out + i, index_of(pixels[i]), 16);
        } else {
            for (size_t j = i; j < i + 16; ++j) out[j] = index_of(pixels[j]);
        }
    }
    for (; i < pixels.size(); ++i) out[i] = index_of(pixels[i]);
}

}  // namespace starwheel
