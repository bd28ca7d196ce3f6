#include "export/gif/lossy_lzw.h"

#include <algorithm>
#include <cstdlib>

namespace starwheel {

LossyLzwCoder::LossyLzwCoder(const Colors& palette, bool is_transparent)
    : is_transparent_(is_transparent), gap_(static_cast<uint8_t>(palette.size())) {
    for (size_t i = 0; i < palette.size(); ++i) {
        const Color color = palette[i];
        nodes_[i].last = {color.red, color.green, color.blue, static_cast<uint8_t>(i)};
    }
}

// Detail hides an error that a smooth sky would show, so a pixel that differs from its neighbours
// may be up to five times as far off.
void LossyLzwCoder::set_limits(const Image& image, double tolerance) {
    constexpr float gain_per_level = 0.02F;
    constexpr int most_contrast = 200;
    const size_t count = image.pixels.size();
    const auto width = static_cast<size_t>(image.size.width);
    // The first and last rows stand in for those beyond them.
    luma_.resize(count + 2 * width);
    uint8_t* const luma = &luma_[width];
    std::transform(image.pixels.begin(), image.pixels.end(), luma, [](Rgba pixel) {
        return static_cast<uint8_t>((5 * pixel.red + 9 * pixel.green + 2 * pixel.blue) >> 4);
    });
    std::copy_n(luma, width, luma - width);
    std::copy_n(luma + count - width, width, luma + count);

    limits_.resize(count);
    int* __restrict const limits = limits_.data();
    const auto smooth_limit = static_cast<float>(tolerance * tolerance * squared_distance(1, 1, 1));
    for (size_t i = 0; i < count; ++i) {
        const uint8_t* const at = luma + i;
        const int contrast = std::abs(*at - *(at - 1)) + std::abs(*at - *(at + 1)) +
                             std::abs(*at - *(at - width)) + std::abs(*at - *(at + width));
        const float gain =
            1 + gain_per_level * static_cast<float>(std::min(contrast, most_contrast));
        limits[i] = static_cast<int>(smooth_limit * gain * gain);
    }
}

void LossyLzwCoder::find_gaps(const Image& image, ByteView nearest) {
    const size_t count = nearest.size();
    may_be_gap_.resize(count);
    uint8_t* __restrict const may_be_gap = may_be_gap_.data();
    if (is_transparent_ || shown_.empty()) {
        shown_.assign(count, gap_);
        shown_colors_.resize(count);
        for (size_t i = 0; i < count; ++i) may_be_gap[i] = nearest[i] == gap_ ? 1 : 0;
        return;
    }
    const Rgba* const pixels = image.pixels.data();
    const Rgba* const shown = shown_colors_.data();
    const int* const limits = limits_.data();
    for (size_t i = 0; i < count; ++i) {
        const bool is_close = squared_distance(shown[i], pixels[i]) <= limits[i];
        const bool is_nearest = bits_of(shown[i]) >> 24 == nearest[i];
        may_be_gap[i] = is_close || is_nearest ? 1 : 0;
    }
}

// The palette's nearest colour always passes, however far off it is.
uint16_t LossyLzwCoder::closest_child(uint16_t code, Rgba pixel, uint8_t nearest, int limit) const {
    // With the code in its low bits, the least distance names its string.
    int64_t best = int64_t{limit + 1} << 16;
    for (uint16_t child = nodes_[code].first_child; child != 0;
         child = nodes_[child].next_sibling) {
        const Rgba color = nodes_[child].last;
        if (color.alpha == nearest) return child;
        best = std::min(best, int64_t{squared_distance(color, pixel)} << 16 | child);
    }
    return static_cast<uint16_t>(best);
}

void LossyLzwCoder::add_string(uint16_t code, uint16_t prefix, uint8_t index) {
    Node& parent = nodes_[prefix];
    nodes_[code] = {nodes_[index].last, parent.first_child, 0, 0};
    (index == gap_ ? parent.gap_child : parent.first_child) = code;
}

void LossyLzwCoder::compress(const Image& image, ByteView nearest, int bits, double tolerance,
                             Bytes& out) {
    set_limits(image, tolerance);
    find_gaps(image, nearest);
    CodeWriter writer(nearest.size(), bits, packed_);
    const auto clear = [&] {
        writer.clear();
        for (size_t i = 0; i <= gap_; ++i) nodes_[i].first_child = nodes_[i].gap_child = 0;
    };
    clear();

    const uint8_t* const may_be_gap = may_be_gap_.data();
    const auto first_index = [&](size_t at) { return may_be_gap[at] != 0 ? gap_ : nearest[at]; };
    const auto show = [&](size_t at, uint16_t code) {
        shown_colors_[at] = nodes_[code].last;
        shown_[at] = nodes_[code].last.alpha;
    };
    for (size_t at = 0; at < nearest.size();) {
        uint16_t code = first_index(at);
        if (code != gap_) show(at, code);
        for (++at; at < nearest.size(); ++at) {
            if (may_be_gap[at] != 0 && nodes_[code].gap_child != 0) {
                code = nodes_[code].gap_child;
                continue;
            }
            if (nearest[at] == gap_) break;
            const uint16_t child = closest_child(code, image.pixels[at], nearest[at], limits_[at]);
            if (child == 0) break;
            code = child;
            show(at, code);
        }
        writer.put(code);
        if (at == nearest.size()) break;
        writer.is_full() ? clear() : add_string(writer.new_code(), code, first_index(at));
    }
    writer.finish(out);
}

}  // namespace starwheel
