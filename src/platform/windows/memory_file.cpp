// Windows has no path to a file without a name, and FreeType cannot open one that is marked for
// deletion. So the file is held open in the temporary folder, and a later run removes it.
#include "platform/memory_file.h"

#include <fmt/format.h>

#include <random>

#include "platform/file_system.h"
#include "platform/windows/system.h"

namespace starwheel {

std::string make_memory_file(std::string_view bytes) {
    std::error_code ignored;
    const auto folder = std::filesystem::temp_directory_path(ignored) / "starwheel-fonts";
    make_folder(folder);
    // This fails for those that a process still holds.
    for (const std::string& name : names_beside(folder / ""))
        ::DeleteFileW(SystemPath(folder / name).text.c_str());

    const auto path = folder / fmt::format("{:08x}", std::random_device()());
    const OpenedFile writer =
        open_handle(path, GENERIC_WRITE, FILE_SHARE_READ, CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY);
    if (writer.error || write_to_handle(writer.handle.get(), bytes)) return "";
    OpenedFile holder = open_handle(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE);
    return holder.handle.release() != nullptr ? path_in_code_page(path) : "";
}

}  // namespace starwheel
