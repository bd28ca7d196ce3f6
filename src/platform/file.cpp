#include "platform/file.h"

#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "platform/uv_error.h"

namespace starwheel {
namespace {

// Calls one of libuv's file functions, and waits for its result.
template <class Function, class... Arguments>
int64_t call_now(Function function, Arguments... arguments) {
    uv_fs_t request;
    const int64_t result = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

// A buffer of libuv's holds less than 4 GB.
uv_buf_t buffer_over(std::span<const uint8_t> bytes) {
    return uv_buf_init(const_cast<char*>(reinterpret_cast<const char*>(bytes.data())),
                       static_cast<unsigned>(std::min(bytes.size(), size_t{1} << 30)));
}

}  // namespace

std::error_code File::open(const std::filesystem::path& path, Mode mode) {
    // libuv would open a FIFO again after Ctrl-C, and go on waiting for its reader.
    const int flags = mode == Mode::create_new ? O_RDWR | O_CREAT | O_EXCL
                      : mode == Mode::append   ? O_WRONLY | O_APPEND
                                               : O_WRONLY;
    descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666);
    return uv_error(descriptor_ < 0 ? -errno : 0);
}

std::error_code File::open_standard_output() {
    descriptor_ = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    return uv_error(descriptor_ < 0 ? -errno : 0);
}

std::error_code File::close() {
    if (descriptor_ < 0) return {};
    return uv_error(call_now(uv_fs_close, std::exchange(descriptor_, -1)));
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

std::error_code File::write_at(uint64_t offset, std::span<const uint8_t> bytes) {
    const uv_buf_t buffer = buffer_over(bytes);
    return uv_error(call_now(uv_fs_write, descriptor_, &buffer, 1U, static_cast<int64_t>(offset)));
}

std::error_code File::read_at(uint64_t offset, std::span<uint8_t>& bytes) const {
    const uv_buf_t buffer = buffer_over(bytes);
    const int64_t count =
        call_now(uv_fs_read, descriptor_, &buffer, 1U, static_cast<int64_t>(offset));
    bytes = bytes.first(static_cast<size_t>(std::max<int64_t>(count, 0)));
    return uv_error(count);
}

bool File::is_terminal() const {
    return uv_guess_handle(descriptor_) == UV_TTY;
}

void enlarge_pipe_buffer([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
    ::fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

std::error_code check_writable(const std::filesystem::path& path) {
    return uv_error(call_now(uv_fs_access, path.string().c_str(), W_OK));
}

}  // namespace starwheel
