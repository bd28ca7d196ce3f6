// Windows's header, and what every call to it needs: UTF-16, paths of any length, and errors.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace starwheel {

// Each replaces what is not Unicode.
std::wstring to_utf16(std::string_view utf8);
std::string to_utf8(std::wstring_view utf16);

// The text from a function of Windows's that fills a buffer and returns the length, or else at
// least the buffer's size. Empty if it fails.
template <class Fill>
std::wstring text_from(const Fill& fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) return text.substr(0, length);
    }
}

// An error that other systems have too compares equal to its std::errc, and has the same words.
std::error_code windows_error(DWORD code = ::GetLastError());

struct CloseSystemHandle {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, CloseSystemHandle>;

// From the drive or share on, without "." and "..". Empty if it fails.
std::wstring full_path_name(const std::filesystem::path& path);

// A whole path in the form that has no limit of 260 characters. A name that Windows would take for
// something other than a file, except NUL and those in \\.\, is an error.
struct SystemPath {
    explicit SystemPath(const std::filesystem::path& path);

    std::wstring text;
    bool is_device = false;
    std::error_code error;
};

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct OpenedFile {
    OwnedHandle handle;  // Null if there is an error.
    std::error_code error;
};
OpenedFile open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing = share_all,
                       DWORD disposition = OPEN_EXISTING, DWORD flags = FILE_FLAG_BACKUP_SEMANTICS);

// Writes all the bytes as they are. To a console, they are UTF-8 whatever its code page.
std::error_code write_to_handle(HANDLE handle, std::string_view bytes);

// An existing file's path for a library that takes it in the process's code page, which in
// another's program is seldom UTF-8. Empty if it has no such name.
std::string path_in_code_page(const std::filesystem::path& path);

}  // namespace starwheel
