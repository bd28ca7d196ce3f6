#include "export/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "export/sequence_name.h"

namespace starwheel {
namespace {

// One field of the formats that pass the test, without repeats.
template <class Test>
std::vector<std::string_view> fields_of(std::string_view Format::*field, const Test& test) {
    std::vector<std::string_view> names;
    for (const Format* format : named_formats()) {
        if (std::invoke(test, *format) && std::ranges::count(names, format->*field) == 0)
            names.push_back(format->*field);
    }
    return names;
}

template <class Test>
std::string listed(std::string_view Format::*field, const Test& test) {
    return fmt::format("{}", fmt::join(fields_of(field, test), ", "));
}

std::string usual_codec_name(const std::string& name) {
    const std::string plain = replace_all(lower_case(name), ".", "");
    return plain == "h265" ? "hevc" : plain == "avc" ? "h264" : plain;
}

Result<const Format*> choose_codec(const Format& first, const std::string& codec) {
    if (codec.empty()) return &first;
    const std::string wanted = usual_codec_name(codec);
    for (const Format* format : named_formats()) {
        if (format->name == first.name && format->codec == wanted) return format;
    }
    const std::string own =
        listed(&Format::codec, [&](const Format& format) { return format.name == first.name; });
    const std::string homes =
        listed(&Format::name, [&](const Format& format) { return format.codec == wanted; });
    return Error{fmt::format("{} has no codec {}", first.name, in_quotes(codec)),
                 !homes.empty() ? "it goes in: " + homes
                 : own.empty()  ? "leave the flag out"
                                : "choose from: " + own,
                 {"--codec " + codec}};
}

SourceLocation place_of_format(const std::string& path, const std::string& format) {
    return {format.empty() ? "-o " + path : "--format " + format};
}

Result<const Format*> choose_by_name(const ExportOptions& options) {
    if (options.sheet) {
        constexpr std::string_view parts[] = {"png", "json"};
        if (format_name(options.path, options.format, parts)) return &sheet_format;
        return Error{"a sheet is a .png with a .json beside it", "name either",
                     place_of_format(options.path, options.format)};
    }
    const auto name = format_name(options.path, options.format,
                                  fields_of(&Format::name, [](const Format&) { return true; }));
    if (!name) return name.error();
    const std::vector<const Format*> formats = named_formats();
    const Format* const format = *std::ranges::find(formats, *name, &Format::name);
    return format->as_sequence != nullptr && SequenceName::find(options.path) ? format->as_sequence
                                                                              : format;
}

Failure check_size(const Format& format, Size size) {
    const auto nearest_side = [&](int Size::*side) {
        const int multiple = format.multiple.*side;
        return std::clamp((size.*side + multiple / 2) / multiple * multiple, format.least.*side,
                          format.most.*side);
    };
    const Size nearest{nearest_side(&Size::width), nearest_side(&Size::height)};
    if (nearest == size) return std::nullopt;
    const std::string rule =
        size.width < format.least.width || size.height < format.least.height
            ? "a size of at least " + to_string(format.least)
        : size.width > format.most.width || size.height > format.most.height
            ? "a size of at most " + to_string(format.most)
        : format.multiple.width > 2
            ? fmt::format("a width and height that divide by {}", format.multiple.width)
        : format.multiple.height == 1 ? "an even width"
                                      : "an even width and height";
    return Error{
        fmt::format("{} needs {}, and the size is {}", format.title(), rule, to_string(size)),
        "the nearest is " + to_string(nearest)};
}

}  // namespace

std::vector<const Format*> named_formats() {
    std::vector<const Format*> formats;
    for (const Format& format : video_formats()) formats.push_back(&format);
    formats.insert(formats.end(), {&gif_format, &apng_format, &webp_format, &png_format,
                                   &exr_format, &rgba_format, &y4m_format, &indexed_format});
    return formats;
}

Result<std::string> format_name(const std::string& path, const std::string& format,
                                std::span<const std::string_view> choices) {
    const std::string extension = std::filesystem::path(path).extension().string();
    if (format.empty() && extension.empty()) {
        return Error{
            "there is no extension to tell the format from",
            fmt::format("add one, or pass --format with one of: {}", fmt::join(choices, ", ")),
            place_of_format(path, format)};
    }
    std::string name = lower_case(format.empty() ? extension.substr(1) : format);
    if (std::ranges::count(choices, name) > 0) return name;
    return Error{fmt::format("there is no format {}", in_quotes(name)),
                 fmt::format("choose from: {}", fmt::join(choices, ", ")),
                 place_of_format(path, format)};
}

Result<const Format*> choose_format(const ExportOptions& options) {
    const auto format = choose_by_name(options);
    return format ? choose_codec(**format, options.codec) : format;
}

Failure check_clip(const Clip& clip) {
    const Format& format = *clip.format;
    const ExportOptions& options = clip.options;
    if (options.transparent && !format.has_alpha) {
        const bool has_sibling = format.name == "webm";
        return Error{
            fmt::format("{} has no transparency", has_sibling ? format.codec : format.name),
            has_sibling ? "vp9 has" : "these have: " + listed(&Format::name, &Format::has_alpha),
            {options.premultiplied ? "--premultiplied" : "--alpha"}};
    }
    if (options.depth == 16 && !format.has_16_bits) {
        return Error{
            fmt::format("{} cannot hold 16 bits", options.sheet ? "a sheet" : format.title()),
            "these can: " + listed(&Format::name, &Format::has_16_bits),
            {"--depth 16"}};
    }
    if (options.max_bytes && &format != &gif_format)
        return Error{"only a GIF is fitted to a budget",
                     format.has_rate_control ? "use --max-bitrate or --quality instead"
                                             : "lower --quality instead",
                     {"--max-bytes"}};
    if (options.max_bitrate && !format.has_rate_control) {
        return Error{fmt::format("{} cannot keep to a bit rate", format.title()),
                     "these can: " + listed(&Format::codec, &Format::has_rate_control),
                     {"--max-bitrate"}};
    }
    if (auto failure = check_size(format, clip.size())) return failure;
    return format.check != nullptr ? format.check(clip) : std::nullopt;
}

bool replaces_files(const Clip& clip) {
    if (clip.format->has_files_already != nullptr) return clip.format->has_files_already(clip);
    return path_exists(clip.options.path);
}

}  // namespace starwheel
