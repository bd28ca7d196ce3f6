#include "platform/file.h"

#include <uv.h>

#include <algorithm>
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

std::error_code File::close() {
    if (descriptor_ < 0) return {};
    return uv_error(call_now(uv_fs_close, std::exchange(descriptor_, -1)));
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

}  // namespace starwheel
