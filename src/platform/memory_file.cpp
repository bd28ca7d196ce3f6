#include "platform/memory_file.h"

#include <sys/mman.h>
#include <unistd.h>

namespace starwheel {

std::string make_memory_file(std::string_view bytes) {
    const int file = ::memfd_create("starwheel", MFD_CLOEXEC);
    if (file < 0) return "";
    if (::write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()))
        return "/proc/self/fd/" + std::to_string(file);
    ::close(file);
    return "";
}

}  // namespace starwheel
