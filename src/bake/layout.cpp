#include "bake/layout.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/polar/atari.h"

namespace starwheel {
namespace {

constexpr int no_word = 0xffff;

template <size_t count>
std::array<uint8_t, 2 * count> big_endian(const int (&words)[count]) {
    std::array<uint8_t, 2 * count> bytes;
    for (size_t i = 0; i < count; ++i) {
        bytes[2 * i] = static_cast<uint8_t>(words[i] >> 8);
        bytes[2 * i + 1] = static_cast<uint8_t>(words[i]);
    }
    return bytes;
}

// The byte offset in the ST's screen memory of the first bit plane's word for this pixel.
int st_offset(int x, int y) {
    return 160 * y + 8 * (x >> 4);
}

auto plain_record(const BakedAnimation& /*animation*/, const BakedPoint& point) {
    return big_endian({point.x, point.y, point.index << 8 | point.color.red,
                       point.color.green << 8 | point.color.blue});
}

auto star_record(const BakedAnimation& animation, const BakedPoint& point) {
    if (point.index == 0) return big_endian({0, 0});
    const int plane = animation.st_index(point) - 1;
    return big_endian({st_offset(point.x, point.y) + 2 * plane, 0x8000 >> (point.x & 15)});
}

auto bubble_record(const BakedAnimation& /*animation*/, const BakedPoint& point) {
    if (point.index == 0 || !bubble_fits(point.x, point.y, st_screen))
        return big_endian({no_word, no_word});
    const int left = point.x - bubble_side / 2;
    return big_endian({st_offset(left, point.y - bubble_side / 2), left & 15});
}

constexpr size_t sprite_bytes = 2048;

template <auto record_of>
void add_frames(BakedTable& table, const BakedAnimation& animation, const Workers& workers) {
    table.frame_bytes = animation.stars * record_of(animation, {}).size();
    table.bytes.reserve(table.frame_bytes * animation.frames.size() + sprite_bytes);
    table.bytes.resize(table.frame_bytes * animation.frames.size());
    workers.for_each(0, animation.frames.size(), [&](size_t frame, size_t /*worker*/) {
        const BakedFrame& points = animation.frames[frame];
        uint8_t* next = table.bytes.data() + frame * table.frame_bytes;
        for (size_t star = 0; star < animation.stars; ++star) {
            const auto bytes =
                record_of(animation, star < points.size() ? points[star] : BakedPoint{});
            next = std::copy(bytes.begin(), bytes.end(), next);
        }
    });
}

// Encodes one star's path as runs of frames in one colour. A run may cross the loop's end.
Bytes runs_of(const BakedAnimation& animation, size_t star) {
    BakedFrame path(animation.frames.size());
    std::ranges::transform(animation.frames, path.begin(),
                           [&](const BakedFrame& all) { return all[star]; });
    const auto at = [&](size_t frame) -> const BakedPoint& {
        return path[frame < path.size() ? frame : frame - path.size()];
    };
    const bool never_changes = std::ranges::all_of(
        path, [&](const BakedPoint& point) { return point.index == path[0].index; });
    Bytes bytes;
    for (size_t first = 0; first < path.size(); ++first) {
        const uint8_t index = path[first].index;
        const bool starts = never_changes ? first == 0 : at(first + path.size() - 1).index != index;
        if (index == 0 || !starts) continue;
        size_t length = 1;
        while (length < path.size() && at(first + length).index == index) ++length;
        append(bytes, big_endian({static_cast<int>(first), static_cast<int>(length), index}));
        for (size_t frame = first; frame < first + length; ++frame)
            append_big_endian(bytes, at(frame).y * st_screen.width + at(frame).x, 2);
    }
    return bytes;
}

void add_paths(BakedTable& table, const BakedAnimation& animation, const Workers& workers) {
    std::vector<Bytes> paths(animation.stars);
    workers.for_each(0, animation.stars, [&](size_t star, size_t /*worker*/) {
        paths[star] = runs_of(animation, star);
    });
    for (const Bytes& path : paths) append(table.bytes, path);
    append(table.bytes, big_endian({no_word}));
}

void add_sprites(BakedTable& table) {
    table.sprites_at = table.bytes.size();
    for (int shift = 0; shift < 16; ++shift) {
        IndexedImage sprite{{2 * bubble_side, bubble_side}};
        draw_bubble(shift + bubble_side / 2, bubble_side / 2, sprite);
        const auto plane_word = [&](int left, int y, int plane) {
            int word = 0;
            for (int x = left; x < left + 16; ++x)
                word = word << 1 | (sprite.at(x, y) >> plane & 1);
            return word;
        };
        for (const int left : {0, 16}) {
            for (int y = 0; y < bubble_side; ++y)
                append(table.bytes, big_endian({plane_word(left, y, 0), plane_word(left, y, 1)}));
        }
    }
}

// Why the layout cannot hold the animation; empty if it can.
std::string layout_problem(Layout layout, const BakedAnimation& animation) {
    if (layout == Layout::plain) return "";
    if (animation.screen != st_screen)
        return fmt::format("its screen is {}, and the ST's is 320x200",
                           to_string(animation.screen));
    if (layout == Layout::st && animation.has_bubbles) return "it has bubbles";
    if (layout == Layout::bubbles && animation.has_stars)
        return "it has stars that are not bubbles";
    if (layout == Layout::compact && animation.source != BakedAnimation::Source::atari_paths)
        return "only polar with atari = true has paths that repeat";
    return "";
}

}  // namespace

Result<Layout> choose_layout(std::string_view name, const BakedAnimation& animation) {
    if (name.empty()) {
        if (animation.source != BakedAnimation::Source::atari_paths ||
            animation.screen != st_screen)
            return Layout::plain;
        return animation.has_bubbles ? Layout::bubbles : Layout::st;
    }
    const SourceLocation flag{fmt::format("--layout {}", name)};
    const auto* const found = std::ranges::find(layout_names, canonical_name(name));
    if (found == std::end(layout_names))
        return Error{"there is no such layout", suggest(name, layout_names), flag};
    const auto layout = static_cast<Layout>(found - layout_names);
    const std::string reason = layout_problem(layout, animation);
    if (reason.empty()) return layout;
    return Error{"this layout cannot hold the scene: " + reason, "--layout plain can", flag};
}

BakedTable lay_out(const BakedAnimation& animation, Layout layout, const Workers& workers) {
    BakedTable table{layout};
    switch (layout) {
        case Layout::plain:
            add_frames<plain_record>(table, animation, workers);
            break;
        case Layout::st:
            add_frames<star_record>(table, animation, workers);
            break;
        case Layout::bubbles:
            add_frames<bubble_record>(table, animation, workers);
            break;
        case Layout::compact:
            add_paths(table, animation, workers);
            break;
    }
    if (animation.has_bubbles && layout != Layout::plain) add_sprites(table);
    return table;
}

}  // namespace starwheel
