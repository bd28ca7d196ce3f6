#include "platform/module.h"

namespace starwheel {

std::filesystem::path libexec_folder() {
    const std::filesystem::path own = own_binary().parent_path();
    // The plugins, the modules and the program with windows lie a folder deeper than the rest.
    const std::filesystem::path deeper = own.parent_path().parent_path() / "libexec/starwheel";
    const bool is_deeper =
        own.filename() == "frei0r-1" || own.filename() == "obs-plugins" || own == deeper;
    return is_deeper ? deeper : own.parent_path() / "libexec/starwheel";
}

}  // namespace starwheel
