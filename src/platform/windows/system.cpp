#include "platform/windows/system.h"

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "platform/file_system.h"

namespace starwheel {
namespace {

std::string to_code_page(UINT code_page, std::wstring_view utf16, BOOL* was_lossy) {
    const auto convert = [&](char* into, size_t room) {
        return static_cast<size_t>(::WideCharToMultiByte(
            code_page, was_lossy != nullptr ? WC_NO_BEST_FIT_CHARS : 0, utf16.data(),
            static_cast<int>(utf16.size()), into, static_cast<int>(room), nullptr, was_lossy));
    };
    std::string text(convert(nullptr, 0), '\0');
    convert(text.data(), text.size());
    return text;
}

std::optional<std::errc> common_error(int code) {
    switch (code) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
        case ERROR_INVALID_DRIVE:
            return std::errc::no_such_file_or_directory;
        case ERROR_ACCESS_DENIED:
            return std::errc::permission_denied;
        case ERROR_FILE_EXISTS:
        case ERROR_ALREADY_EXISTS:
            return std::errc::file_exists;
        case ERROR_DIR_NOT_EMPTY:
            return std::errc::directory_not_empty;
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL:
            return std::errc::no_space_on_device;
        case ERROR_BROKEN_PIPE:
        case ERROR_NO_DATA:
        case ERROR_PIPE_NOT_CONNECTED:
            return std::errc::broken_pipe;
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION:
        case ERROR_USER_MAPPED_FILE:
            return held_open;
        default:
            return std::nullopt;
    }
}

// The standard library's category gives its words in the process's code page.
class WindowsCategory final : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "windows"; }

    [[nodiscard]] std::error_condition default_error_condition(int code) const noexcept override {
        const auto common = common_error(code);
        return common ? std::error_condition(*common) : std::error_condition(code, *this);
    }

    [[nodiscard]] std::string message(int code) const override {
        const auto common = common_error(code);
        if (common == held_open) return "another program has this file open";
        if (common) return std::make_error_code(*common).message();
        if (code == ERROR_INVALID_NAME)
            return R"(on Windows a name has at most 255 characters, and none of < > : " | ? *)";
        if (code == ERROR_BAD_DEVICE) return "Windows keeps this name for a device";
        wchar_t words[512];
        const DWORD length =
            ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                             static_cast<DWORD>(code), 0, words, std::size(words), nullptr);
        std::string text = to_utf8({words, length});
        text.erase(text.find_last_not_of(". \r\n") + 1);
        return text.empty() ? "Windows's error " + std::to_string(code) : text;
    }
};

// Windows 10 takes "aux.png" for a device, and Windows 11 makes a file that 10 cannot open.
bool is_reserved_name(std::string_view name) {
    const std::string stem = lower_case(trimmed(name.substr(0, name.find('.'))));
    const bool is_port = (stem.starts_with("com") || stem.starts_with("lpt")) && stem.size() == 4 &&
                         stem[3] >= '1' && stem[3] <= '9';
    constexpr std::string_view devices[] = {"aux", "con", "conin$", "conout$", "nul", "prn"};
    return is_port || std::ranges::count(devices, stem) > 0;
}

}  // namespace

std::wstring to_utf16(std::string_view utf8) {
    std::wstring text(utf8.size(), L'\0');
    const auto most = static_cast<int>(utf8.size());
    text.resize(static_cast<size_t>(
        ::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), most, text.data(), most)));
    return text;
}

std::string to_utf8(std::wstring_view utf16) {
    return to_code_page(CP_UTF8, utf16, nullptr);
}

std::error_code windows_error(DWORD code) {
    static const WindowsCategory category;
    return code == ERROR_SUCCESS ? std::error_code()
                                 : std::error_code(static_cast<int>(code), category);
}

std::wstring full_path_name(const std::filesystem::path& path) {
    return text_from([&](wchar_t* into, DWORD room) {
        return ::GetFullPathNameW(path.c_str(), room, into, nullptr);
    });
}

SystemPath::SystemPath(const std::filesystem::path& path) : text(full_path_name(path)) {
    if (text.empty()) {
        error = windows_error(ERROR_PATH_NOT_FOUND);
        return;
    }
    const std::string name = lower_case(to_utf8(path.filename().native()));
    if (name != "nul" && is_reserved_name(name)) error = windows_error(ERROR_BAD_DEVICE);
    is_device = text.starts_with(LR"(\\.\)") && text.find(L":\\") == std::wstring::npos;
    if (is_device) return;

    if (text.starts_with(LR"(\\?\)") || text.starts_with(LR"(\\.\)")) {
        text.erase(0, 4);
    } else if (text.starts_with(LR"(\\)")) {
        text.replace(0, 1, L"UNC");
    }
    // After the drive, a colon would name a hidden stream inside another file.
    if (text.find_first_of(LR"(<>:"|?*)", 2) != std::wstring::npos)
        error = windows_error(ERROR_INVALID_NAME);
    text.insert(0, LR"(\\?\)");
}

OpenedFile open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing,
                       DWORD disposition, DWORD flags) {
    const SystemPath whole(path);
    if (whole.error) return {nullptr, whole.error};
    const HANDLE handle =
        ::CreateFileW(whole.text.c_str(), access, sharing, nullptr, disposition, flags, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return {nullptr, windows_error()};
    return {OwnedHandle(handle), {}};
}

std::error_code write_to_handle(HANDLE handle, std::string_view bytes) {
    DWORD count = 0;
    if (DWORD mode = 0; ::GetConsoleMode(handle, &mode) != 0) {
        const std::wstring text = to_utf16(bytes);
        const auto length = static_cast<DWORD>(text.size());
        return ::WriteConsoleW(handle, text.data(), length, &count, nullptr) != 0 || length == 0
                   ? std::error_code()
                   : windows_error();
    }
    for (; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto most = static_cast<DWORD>(std::min(bytes.size(), size_t{1} << 24));
        if (::WriteFile(handle, bytes.data(), most, &count, nullptr) == 0) return windows_error();
    }
    return {};
}

std::string path_in_code_page(const std::filesystem::path& path) {
    if (::GetACP() == CP_UTF8) return to_utf8(path.native());
    const std::wstring short_path = text_from(
        [&](wchar_t* into, DWORD room) { return ::GetShortPathNameW(path.c_str(), into, room); });
    for (const std::wstring& name : {path.native(), short_path}) {
        BOOL was_lossy = FALSE;
        std::string text = to_code_page(CP_ACP, name, &was_lossy);
        if (was_lossy == FALSE) return text;
    }
    return "";
}

}  // namespace starwheel
