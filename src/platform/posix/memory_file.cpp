#include "platform/memory_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace starwheel {
namespace {

#ifdef __linux__
constexpr const char* descriptor_folder = "/proc/self/fd/";

int open_without_name() {
    return ::memfd_create("starwheel", MFD_CLOEXEC);
}
#else
constexpr const char* descriptor_folder = "/dev/fd/";

int open_without_name() {
    std::error_code ignored;
    std::string path = std::filesystem::temp_directory_path(ignored) / "starwheel-XXXXXX";
    const int file = ::mkstemp(path.data());
    if (file < 0) return file;
    ::unlink(path.c_str());
    ::fcntl(file, F_SETFD, FD_CLOEXEC);
    return file;
}
#endif

}  // namespace

std::string make_memory_file(std::string_view bytes) {
    const int file = open_without_name();
    if (file < 0) return "";
    if (::pwrite(file, bytes.data(), bytes.size(), 0) == static_cast<ssize_t>(bytes.size()))
        return descriptor_folder + std::to_string(file);
    ::close(file);
    return "";
}

}  // namespace starwheel
