#include "platform/file.h"

#include <fcntl.h>
#include <io.h>
#include <uv.h>

#include "platform/file_system.h"
#include "platform/uv_error.h"
#include "platform/windows/system.h"

namespace starwheel {
namespace {

class UvCategory final : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "libuv"; }
    [[nodiscard]] std::string message(int code) const override { return uv_strerror(code); }
};

// libuv takes files by the C library's descriptors.
std::error_code adopt(OwnedHandle handle, int& descriptor) {
    descriptor = ::_open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), _O_NOINHERIT);
    if (descriptor < 0) return std::make_error_code(std::errc::too_many_files_open);
    std::ignore = handle.release();
    return {};
}

}  // namespace

std::error_code uv_error(int64_t result) {
    static const UvCategory category;
    return result >= 0 ? std::error_code() : std::error_code(static_cast<int>(result), category);
}

std::error_code File::open(const std::filesystem::path& path, Mode mode) {
    // Reading moves the position that a child shares with us, so it may only append.
    constexpr DWORD appending = FILE_GENERIC_WRITE & ~DWORD{FILE_WRITE_DATA};
    const bool is_new = mode == Mode::create_new || mode == Mode::nameless;
    const bool appends = mode == Mode::append || mode == Mode::nameless;
    const DWORD reading = is_new || mode == Mode::read ? FILE_GENERIC_READ : 0;
    const DWORD writing = mode == Mode::read ? 0 : appends ? appending : FILE_GENERIC_WRITE;
    OpenedFile file =
        open_handle(path, reading | writing, share_all, is_new ? CREATE_NEW : OPEN_EXISTING,
                    mode == Mode::nameless ? FILE_FLAG_DELETE_ON_CLOSE | FILE_ATTRIBUTE_HIDDEN : 0);
    if (file.error && is_folder(path)) return std::make_error_code(std::errc::is_a_directory);
    return file.error ? file.error : adopt(std::move(file.handle), descriptor_);
}

std::error_code File::open_standard_output() {
    HANDLE copy = nullptr;
    if (::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(STD_OUTPUT_HANDLE),
                          ::GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0)
        return windows_error();
    return adopt(OwnedHandle(copy), descriptor_);
}

std::error_code File::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    if (cancel) return std::make_error_code(std::errc::interrupted);
    return write_to_handle(uv_get_osfhandle(descriptor_),
                           {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// Only its maker sets the size of a pipe's buffer.
void enlarge_pipe_buffer(int /*descriptor*/) {}

}  // namespace starwheel
