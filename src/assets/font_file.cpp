#include "assets/font_file.h"

#include <fmt/format.h>

#include "assets/pango_text.h"
#include "base/text.h"
#include "platform/file_system.h"
#include "platform/module.h"

namespace starwheel {
namespace {

// A font is held in memory twice while it is opened.
constexpr uint64_t max_font_bytes = 256'000'000;

#ifdef _WIN32
constexpr const char* font_lister = "the designer";
#else
constexpr const char* font_lister = "fc-list : family";
#endif

}  // namespace

Result<std::shared_ptr<const Typeface>> open_typeface(const std::string& name, bool is_file) {
    const auto open = load_module_function<decltype(starwheel_open_typeface)>(
        "starwheel-text", "starwheel_open_typeface");
    if (!open)
        return Error{fmt::format("cannot load the part that sets text: {}", open.error().message),
                     R"(font = "pixel" needs none)"};
    if (is_file && !starwheel::is_file(name))
        return Error{"there is no font file " + in_quotes(name)};
    if (is_file && status_of(name).size > max_font_bytes) {
        return Error{fmt::format("{} is over the limit of {} MB", in_quotes(name),
                                 max_font_bytes / 1'000'000)};
    }
    std::shared_ptr<const Typeface> typeface((*open)(name.c_str(), is_file));
    if (typeface) return typeface;
    if (is_file) return Error{in_quotes(name) + " is not a font"};
    return Error{fmt::format("no font named {} is installed", in_quotes(name)),
                 fmt::format("{} lists those that are, and font_file takes a file", font_lister)};
}

}  // namespace starwheel
