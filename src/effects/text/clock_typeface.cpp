#include "effects/text/clock_typeface.h"

#include <cmath>
#include <numeric>

#include "base/text.h"

namespace starwheel {
namespace {

constexpr std::string_view clock_digits = "0123456789";

TextSpec with_words(TextSpec spec, std::string_view text) {
    spec.text = text;
    return spec;
}

auto cache_key(const TextSpec& spec) {
    return std::tuple(std::string(spec.text), spec.size, spec.most_width, spec.most_height,
                      spec.outline);
}

int piece_margin(const TextSpec& spec) {
    return static_cast<int>(std::ceil(spec.outline)) + 2;
}

// The sum of a mask's levels, and of each times its row.
struct InkWeight {
    double total = 0;
    double moment = 0;

    explicit InkWeight(const CoverageMask& mask) {
        for (int y = 0; y < mask.size.height; ++y) {
            const int row = std::accumulate(mask.row(y), mask.row(y) + mask.size.width, 0);
            total += row;
            moment += static_cast<double>(row) * y;
        }
    }
    [[nodiscard]] double middle_row() const { return total > 0 ? moment / total : 0; }
};

// Whether its first letter is Hebrew, Arabic or of a script between them: U+0580 to U+07FF.
bool starts_right_to_left(std::string_view line) {
    for (const char byte : replace_all(line, clock_placeholder, "")) {
        const auto code = static_cast<uint8_t>(byte);
        if ((code >= 'A' && code <= 'Z') || (code >= 'a' && code <= 'z')) return false;
        if (code >= 0xc3 && code != 0xe2 && code != 0xf0) return code >= 0xd6 && code <= 0xdf;
    }
    return false;
}

// Calls `join(from, to, count)` with the indices of each row of a piece that falls within the
// whole.
template <class Join>
void paste(Size piece, int left, int top, Size whole, const Join& join) {
    const int first = std::max(-left, 0);
    const int count = std::min(piece.width, whole.width - left) - first;
    for (int y = std::max(-top, 0); count > 0 && y < std::min(piece.height, whole.height - top);
         ++y)
        join(ptrdiff_t{y} * piece.width + first, ptrdiff_t{y + top} * whole.width + left + first,
             count);
}

}  // namespace

const TextMetrics& ClockTypeface::metrics_of(const TextSpec& spec) const {
    TextSpec bare = spec;
    bare.outline = 0;
    const auto [entry, is_new] = metrics_.try_emplace(cache_key(bare));
    if (is_new) entry->second = font_->measure(bare);
    return entry->second;
}

const CoverageMask& ClockTypeface::mask_of(const TextSpec& spec) const {
    const auto [entry, is_new] = masks_.try_emplace(cache_key(spec));
    if (!is_new) return entry->second;
    const Size size = metrics_of(spec).size;
    const int margin = piece_margin(spec);
    entry->second = {{size.width + 2 * margin, size.height + 2 * margin}};
    font_->draw(spec, margin, entry->second);
    kept_bytes_ += entry->second.levels.size();
    return entry->second;
}

// A text whose size is animated asks for ever more sizes.
void ClockTypeface::forget_if_full() const {
    constexpr size_t most_bytes = 48'000'000;
    if (kept_bytes_ <= most_bytes) return;
    masks_.clear();
    images_.clear();
    kept_bytes_ = 0;
}

int ClockTypeface::width_of(const TextSpec& like, std::string_view text) const {
    return metrics_of(with_words(like, text)).size.width;
}

// How much lower than the digits' these words' baseline is in their own block, as under a tall
// accent or in another font. A typeface does not tell, so zeros are added to the words and weighed.
int ClockTypeface::drop_of_words(const TextSpec& words) const {
    TextSpec bare = words;
    bare.outline = 0;
    const std::string text(words.text);
    const InkWeight alone(mask_of(bare));
    const InkWeight with_one(mask_of(with_words(bare, text + " 0")));
    const InkWeight with_two(mask_of(with_words(bare, text + " 0 0")));
    const InkWeight zero(mask_of(with_words(bare, "0")));
    if (alone.total == 0 || zero.total == 0) return 0;
    const double zero_moment = with_two.moment - with_one.moment;
    const double zero_drop = zero_moment / zero.total - zero.middle_row();
    // The zeros' taller line may have pushed the words down.
    const double push = (with_one.moment - zero_moment - alone.moment) / alone.total;
    return static_cast<int>(std::lround(std::clamp(zero_drop - push, -words.size, words.size)));
}

// A block is as wide as its ink, so the room that characters take is found from pairs of them.
ClockTypeface::Block ClockTypeface::lay_out_clock_line(const TextSpec& line,
                                                       bool places_rows) const {
    TextSpec spec = line;
    spec.most_width = 0;
    int cell = 0;
    for (const char digit : clock_digits)
        cell = std::max(
            cell, width_of(spec, std::string(2, digit)) - width_of(spec, std::string(1, digit)));
    const int zeros = width_of(spec, "00");
    const int space = width_of(spec, "0 0") - zeros;
    const int side_room = (zeros - 2 * width_of(spec, "0")) / 2;

    std::vector<std::string_view> parts;
    std::string_view rest = trimmed(line.text);
    while (!rest.empty()) {
        const size_t at = rest.find(clock_placeholder);
        parts.push_back(rest.substr(0, at == 0 ? clock_placeholder.size() : at));
        rest.remove_prefix(parts.back().size());
    }
    const bool is_reversed = starts_right_to_left(line.text);
    if (is_reversed) std::reverse(parts.begin(), parts.end());

    Block block;
    int x = -side_room;
    const auto add = [&](std::string_view text, int room, int y) {
        block.pieces.push_back({with_words(spec, text), x + (room - width_of(spec, text)) / 2, y});
        block.metrics.size.height =
            std::max(block.metrics.size.height, metrics_of(with_words(spec, text)).size.height);
        x += room;
    };
    // A colon is raised to the middle of the digits, as on a clock.
    const auto colon_row = [&] {
        if (!places_rows || has_hard_pixels()) return 0;
        TextSpec bare = spec;
        bare.outline = 0;
        return static_cast<int>(
            std::lround(InkWeight(mask_of(with_words(bare, "0"))).middle_row() -
                        InkWeight(mask_of(with_words(bare, ":"))).middle_row()));
    };
    int most_drop = 0;
    for (const std::string_view part : parts) {
        if (part == clock_placeholder) {
            for (size_t i = 0; i < clock_.size(); ++i) {
                const std::string_view character = std::string_view(clock_).substr(i, 1);
                if (character == ":")
                    add(character, width_of(spec, "0:0") - zeros, colon_row());
                else
                    add(character, cell, 0);
            }
            continue;
        }
        const std::string_view words = trimmed(part);
        const auto spaces = static_cast<int>(part.size() - words.size());
        const int leading = words.empty() ? spaces : static_cast<int>(words.data() - part.data());
        x += space * (is_reversed ? spaces - leading : leading);
        if (!words.empty()) {
            const int drop = places_rows ? drop_of_words(with_words(spec, words)) : 0;
            most_drop = std::max(most_drop, drop);
            add(words, width_of(spec, words) + 2 * side_room, -drop);
        }
        x += space * (is_reversed ? leading : spaces - leading);
    }
    // Tight letter spacing lets ink overhang its cell, so the line has room for the widest digit.
    int overhang = 0;
    for (const char digit : clock_digits)
        overhang =
            std::max(overhang, (width_of(spec, std::string(1, digit)) - cell + 1) / 2 + side_room);
    for (Piece& piece : block.pieces) {
        piece.x += overhang;
        piece.y += most_drop;
    }
    block.metrics.size.width = std::max(x - side_room + 2 * overhang, 0);
    block.metrics.lines = 1;
    return block;
}

// Lines without a clock are wrapped by the font. Only `places_rows` has anything drawn, and it
// changes no size.
ClockTypeface::Block ClockTypeface::lay_out(const TextSpec& spec, bool places_rows) const {
    std::vector<Block> lines;
    Block whole;
    for (const std::string_view text : split(spec.text, '\n')) {
        const TextSpec line =
            with_words(spec, text.ends_with('\r') ? text.substr(0, text.size() - 1) : text);
        if (has_clock(text)) {
            lines.push_back(lay_out_clock_line(line, places_rows));
        } else {
            lines.push_back({{{line}}, metrics_of(line)});
        }
        whole.metrics.size.width =
            std::max(whole.metrics.size.width, lines.back().metrics.size.width);
    }
    for (const Block& line : lines) {
        const int spare = whole.metrics.size.width - line.metrics.size.width;
        const int left = spec.align == Align::left    ? 0
                         : spec.align == Align::right ? spare
                                                      : spare / 2;
        for (const Piece& piece : line.pieces)
            whole.pieces.push_back(
                {piece.spec, left + piece.x, whole.metrics.size.height + piece.y});
        whole.metrics.size.height += line.metrics.size.height;
        whole.metrics.lines += line.metrics.lines;
    }
    return whole;
}

TextMetrics ClockTypeface::measure(const TextSpec& spec) const {
    return lay_out(spec, false).metrics;
}

void ClockTypeface::draw(const TextSpec& spec, int margin, CoverageMask& mask) const {
    forget_if_full();
    const int shift = margin - piece_margin(spec);
    for (const Piece& piece : lay_out(spec, true).pieces) {
        const CoverageMask& drawn = mask_of(piece.spec);
        paste(drawn.size, piece.x + shift, piece.y + shift, mask.size,
              [&](ptrdiff_t from, ptrdiff_t to, int count) {
                  const uint8_t* const levels = drawn.levels.data() + from;
                  uint8_t* const under = mask.levels.data() + to;
                  for (int i = 0; i < count; ++i) under[i] = std::max(under[i], levels[i]);
              });
    }
}

void ClockTypeface::draw_in_color(const TextSpec& spec, int margin, uint8_t level,
                                  Image& image) const {
    const int own_margin = piece_margin(spec);
    for (const Piece& piece : lay_out(spec, true).pieces) {
        const auto [entry, is_new] = images_.try_emplace({cache_key(piece.spec), level});
        Image& drawn = entry->second;
        if (is_new) {
            drawn = Image{mask_of(piece.spec).size};
            font_->draw_in_color(piece.spec, own_margin, level, drawn);
            kept_bytes_ += drawn.bytes().size();
        }
        paste(drawn.size, piece.x + margin - own_margin, piece.y + margin - own_margin, image.size,
              [&](ptrdiff_t from, ptrdiff_t to, int count) {
                  const Rgba* const pixels = drawn.pixels.data() + from;
                  Rgba* const under = image.pixels.data() + to;
                  for (int i = 0; i < count; ++i)
                      under[i] = pixels[i].alpha > under[i].alpha ? pixels[i] : under[i];
              });
    }
}

}  // namespace starwheel
