#include "platform/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "platform/uv_error.h"

namespace starwheel {

// Here libuv's errors are errno's, negated.
std::error_code uv_error(int64_t result) {
    if (result >= 0) return {};
    return {static_cast<int>(-result), std::generic_category()};
}

std::error_code File::open(const std::filesystem::path& path, Mode mode) {
    // libuv would open a FIFO again after Ctrl-C, and go on waiting for its reader.
    const int flags = mode == Mode::read     ? O_RDONLY
                      : mode == Mode::write  ? O_WRONLY
                      : mode == Mode::append ? O_WRONLY | O_APPEND
                                             : O_RDWR | O_CREAT | O_EXCL;
    descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666);
    if (descriptor_ < 0) return uv_error(-errno);
    return uv_error(mode == Mode::nameless && ::unlink(path.c_str()) != 0 ? -errno : 0);
}

std::error_code File::open_standard_output() {
    descriptor_ = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    return uv_error(descriptor_ < 0 ? -errno : 0);
}

std::error_code File::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    // libuv would write again after Ctrl-C, and go on waiting for a reader that has stalled.
    while (!bytes.empty()) {
        if (cancel) return std::make_error_code(std::errc::interrupted);
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return uv_error(-errno);
        if (count > 0) bytes = bytes.subspan(static_cast<size_t>(count));
    }
    return {};
}

void enlarge_pipe_buffer([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
    ::fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

}  // namespace starwheel
