#include "assets/font_file.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include "assets/pango_text.h"
#include "base/text.h"

namespace starwheel {

std::filesystem::path helper_folder() {
    Dl_info symbol{};
    link_map* file = nullptr;
    ::dladdr1(reinterpret_cast<void*>(&helper_folder), &symbol, reinterpret_cast<void**>(&file),
              RTLD_DL_LINKMAP);
    // A program's own file has no name there.
    const bool is_named = file != nullptr && *file->l_name != '\0';
    std::error_code ignored;
    const std::filesystem::path own =
        std::filesystem::canonical(is_named ? file->l_name : "/proc/self/exe", ignored)
            .parent_path();
    // The plugins and the program with windows lie a folder deeper than the rest.
    const std::filesystem::path deeper = own.parent_path().parent_path() / "libexec/starwheel";
    const bool is_deeper = own.filename() == "frei0r-1" || own == deeper;
    return is_deeper ? deeper : own.parent_path() / "libexec/starwheel";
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
