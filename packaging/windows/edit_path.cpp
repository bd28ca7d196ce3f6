// edit-path add|remove FOLDER changes the user's PATH for the installer, whose own strings would
// cut a long one short. It exits with 0 after a change, 1 if none was needed, and 2 on failure.
#include <windows.h>

#include <optional>
#include <string>
#include <string_view>

namespace {

enum Outcome { changed, unchanged, failed };

struct Path {
    std::wstring text;
    DWORD type = REG_EXPAND_SZ;
};

std::optional<Path> read_path() {
    Path path;
    // Twice the most that an environment variable holds.
    path.text.resize(65536);
    auto bytes = static_cast<DWORD>(path.text.size() * sizeof(wchar_t));
    const LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                                        RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND,
                                        &path.type, path.text.data(), &bytes);
    if (status == ERROR_FILE_NOT_FOUND) return Path{};
    if (status != ERROR_SUCCESS) return std::nullopt;
    path.text.resize(wcslen(path.text.c_str()));
    return path;
}

Outcome write_path(const Path& path) {
    const auto bytes = static_cast<DWORD>((path.text.size() + 1) * sizeof(wchar_t));
    const LSTATUS status = path.text.empty()
                               ? RegDeleteKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path")
                               : RegSetKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                                                 path.type, path.text.c_str(), bytes);
    if (status != ERROR_SUCCESS) return failed;
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0,
                        reinterpret_cast<LPARAM>(L"Environment"), SMTO_ABORTIFHUNG, 2000, nullptr);
    return changed;
}

}  // namespace

int wmain(int count, wchar_t** arguments) {
    auto path = read_path();
    if (count != 3 || !path) return failed;
    std::wstring folder = arguments[2];
    if (folder.find(L';') != std::wstring::npos) folder = L'"' + folder + L'"';

    const size_t at = (L';' + path->text + L';').find(L';' + folder + L';');
    const bool adding = arguments[1] == std::wstring_view(L"add");
    if (adding == (at != std::wstring::npos)) return unchanged;
    if (adding)
        path->text += path->text.empty() ? folder : L';' + folder;
    else
        path->text.erase(at == 0 ? 0 : at - 1, folder.size() + 1);
    return write_path(*path);
}
