#include "export/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "base/text.h"

namespace starwheel {
namespace {

constexpr const Format* formats[] = {&mp4_format, &png_format, &rgba_format, &y4m_format,
                                     &indexed_format};

std::vector<std::string_view> format_names(bool with_alpha_only) {
    std::vector<std::string_view> names;
    for (const Format* format : formats) {
        if (format->has_alpha || !with_alpha_only) names.push_back(format->name);
    }
    return names;
}

}  // namespace

Result<const Format*> choose_format(const std::string& name, const std::string& path) {
    const std::string extension = std::filesystem::path(path).extension();
    const std::string choices = fmt::format("{}", fmt::join(format_names(false), ", "));
    if (name.empty() && extension.empty()) {
        return Error{"there is no extension to tell the format from",
                     "add one, or pass --format with one of: " + choices,
                     {"-o " + path}};
    }
    const std::string wanted = lower_case(name.empty() ? extension.substr(1) : name);
    for (const Format* format : formats) {
        if (format->name == wanted) return format;
    }
    return Error{fmt::format("there is no format {}", in_quotes(wanted)),
                 "choose from: " + choices,
                 {name.empty() ? "-o " + path : "--format " + name}};
}

Failure check_clip(const Format& format, const Clip& clip) {
    if (clip.transparent && !format.has_alpha) {
        return Error{fmt::format("{} has no transparency", format.name),
                     fmt::format("these have: {}", fmt::join(format_names(true), ", ")),
                     {"--alpha"}};
    }
    return format.check != nullptr ? format.check(clip) : std::nullopt;
}

}  // namespace starwheel
