#include "assets/font_file.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "assets/pango_text.h"
#include "base/text.h"

namespace starwheel {

std::filesystem::path helper_folder() {
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    return own.parent_path().filename() == "libexec" ? own
                                                     : own.parent_path() / "libexec/starwheel";
}

Result<std::shared_ptr<const Typeface>> open_typeface(const std::string& name, bool is_file) {
    void* const module = ::dlopen((helper_folder() / "starwheel-text.so").c_str(), RTLD_LAZY);
    void* const entry = module != nullptr ? ::dlsym(module, "starwheel_open_typeface") : nullptr;
    if (entry == nullptr)
        return Error{fmt::format("cannot load the part that sets text: {}", ::dlerror()),
                     R"(font = "pixel" needs none)"};
    std::error_code ignored;
    if (is_file && !std::filesystem::is_regular_file(name, ignored))
        return Error{"there is no font file " + in_quotes(name)};
    std::shared_ptr<const Typeface> typeface(
        reinterpret_cast<decltype(&starwheel_open_typeface)>(entry)(name.c_str(), is_file));
    if (typeface) return typeface;
    if (is_file) return Error{in_quotes(name) + " is not a font"};
    return Error{fmt::format("no font named {} is installed", in_quotes(name)),
                 "fc-list : family lists those that are, and font_file takes a file"};
}

}  // namespace starwheel
