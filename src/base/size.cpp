#include "base/size.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"

namespace starwheel {
namespace {

struct NamedSize {
    std::string_view name;
    Size size;
};

constexpr NamedSize named_sizes[] = {
    {"720p", {1280, 720}},    {"1080p", {1920, 1080}},    {"1440p", {2560, 1440}},
    {"2160p", {3840, 2160}},  {"4k", {3840, 2160}},       {"8k", {7680, 4320}},
    {"square", {1080, 1080}}, {"vertical", {1080, 1920}},
};

// Also read, but not offered. A monitor's "2K" and a cinema's differ, so that is not among them.
constexpr NamedSize size_aliases[] = {
    {"hd", {1280, 720}},        {"fhd", {1920, 1080}},       {"fullhd", {1920, 1080}},
    {"qhd", {2560, 1440}},      {"wqhd", {2560, 1440}},      {"uhd", {3840, 2160}},
    {"ultrahd", {3840, 2160}},  {"4kuhd", {3840, 2160}},     {"5k", {5120, 2880}},
    {"hd720", {1280, 720}},     {"hd1080", {1920, 1080}},    {"qvga", {320, 240}},
    {"vga", {640, 480}},        {"svga", {800, 600}},        {"xga", {1024, 768}},
    {"portrait", {1080, 1920}}, {"landscape", {1920, 1080}},
};

std::optional<Size> find_named_size(std::string_view name) {
    for (const auto table : {std::span<const NamedSize>(named_sizes), {size_aliases}}) {
        for (const NamedSize& known : table) {
            if (known.name == name) return known.size;
        }
    }
    // Any height with a "p" is 16:9, with an even width as video needs: 480p is 854x480.
    const auto height = name.ends_with('p')
                            ? parse_whole(name.substr(0, name.size() - 1), 1, max_side)
                            : std::nullopt;
    if (!height) return std::nullopt;
    return Size{2 * static_cast<int>((*height * 8 + 4) / 9), static_cast<int>(*height)};
}

std::string hint_for_size(const std::string& name) {
    if (name == "2k") return "write 2560x1440 for a monitor's 2K, or 2048x1080 for a cinema's";
    if (parse_whole(name, 100, max_side)) return fmt::format("did you mean \"{}p\"?", name);
    // A near miss among the names with digits would be another size.
    if (name.find_first_of("0123456789") == std::string::npos) return suggest(name, size_names());
    return "write one such as 1920x1080, 1080p or 4k";
}

int nearest_side(double side) {
    return static_cast<int>(std::clamp<double>(std::round(side), 1, max_side));
}

}  // namespace

Size fitted_within(Size shape, Size room) {
    const double scale = std::min(1.0 * room.width / shape.width, 1.0 * room.height / shape.height);
    return {nearest_side(shape.width * scale), nearest_side(shape.height * scale)};
}

Failure check_size(Size size) {
    if (size.shorter_side() >= 1 && size.width <= max_side && size.height <= max_side)
        return std::nullopt;
    return Error{fmt::format("each side of {} must be from 1 to {}", to_string(size), max_side)};
}

Result<Size> parse_size(std::string_view text) {
    const std::string name = replace_all(replace_all(canonical_name(text), "×", "x"), "*", "x");
    if (const auto named = find_named_size(replace_all(replace_all(name, " ", ""), "_", ""))) {
        if (auto failure = check_size(*named)) return *failure;
        return *named;
    }
    const auto sides = split(name, 'x');
    const auto width = parse_number(sides.front());
    const auto height = parse_number(sides.back());
    if (sides.size() != 2 || !width || !height) {
        return Error{fmt::format("{} is neither WIDTHxHEIGHT nor a size's name", in_quotes(text)),
                     hint_for_size(name)};
    }
    const Size nearest{nearest_side(*width), nearest_side(*height)};
    if (nearest.width != *width || nearest.height != *height) {
        return Error{fmt::format("each side of {} must be a whole number from 1 to {}",
                                 in_quotes(text), max_side),
                     "the nearest is " + to_string(nearest)};
    }
    return nearest;
}

std::vector<std::string_view> size_names() {
    std::vector<std::string_view> names;
    for (const NamedSize& known : named_sizes) names.push_back(known.name);
    return names;
}

std::string to_string(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

Result<Rect> parse_crop(std::string_view text, Size frame) {
    const auto parts = split(text, '+');
    const auto size = parse_size(parts.front());
    const auto left = parse_whole(parts[parts.size() / 2], 0, max_side);
    const auto top = parse_whole(parts.back(), 0, max_side);
    const bool placed = parts.size() == 3 && left && top;
    if (!size || (parts.size() > 1 && !placed)) {
        return Error{fmt::format("{} is not WxH+LEFT+TOP in pixels", in_quotes(text)),
                     "150x150+245+165 is one, and 150x150 alone is the middle"};
    }
    const Size room{frame.width - size->width, frame.height - size->height};
    const Rect crop{placed ? static_cast<int>(*left) : room.width / 2,
                    placed ? static_cast<int>(*top) : room.height / 2, *size};
    if (room.shorter_side() < 0 || crop.left > room.width || crop.top > room.height)
        return Error{"this reaches outside the frame, which is " + to_string(frame)};
    return crop;
}

Result<uint64_t> parse_bytes(std::string_view text) {
    constexpr Unit units[] = {{"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"kb", 1e3},
                              {"mb", 1e6},     {"gb", 1e9},     {"k", 1e3},      {"m", 1e6},
                              {"g", 1e9},      {"b", 1},        {"", 1}};
    const auto bytes = parse_with_unit(lower_case(trimmed(text)), units);
    if (bytes && *bytes >= 1 && *bytes <= 1e15) return static_cast<uint64_t>(*bytes);
    return Error{fmt::format("{} is not a number of bytes", in_quotes(text)),
                 "write one such as 250000, 256kB or 8MiB"};
}

Result<Canvas> parse_canvas(std::string_view text) {
    if (parse_number(text)) {
        if (const auto side = parse_whole(text, 0, max_side))
            return Canvas{static_cast<int>(*side), {}};
        return Error{fmt::format("{} is not a whole number from 0 to {}", text, max_side)};
    }
    const auto grid = parse_size(text);
    if (!grid) return grid.error();
    return Canvas{0, *grid};
}

}  // namespace starwheel
