#include "window/windows/system_dialogs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/file_system.h"
#include "platform/windows/system.h"

// Must follow windows.h.
#include <shlobj.h>
#include <wrl/client.h>

namespace starwheel {
namespace {

using Microsoft::WRL::ComPtr;

// Frees a text that the shell gave.
std::wstring take_shell_text(wchar_t* text) {
    const std::unique_ptr<wchar_t, decltype(&::CoTaskMemFree)> owner(text, ::CoTaskMemFree);
    return text != nullptr ? text : L"";
}

void list_endings(IFileDialog& dialog, const std::vector<std::string>& endings) {
    const std::wstring patterns = to_utf16(fmt::format("*{}", fmt::join(endings, ";*")));
    const COMDLG_FILTERSPEC kinds[] = {{patterns.c_str(), patterns.c_str()}, {L"All files", L"*"}};
    dialog.SetFileTypes(std::size(kinds), kinds);
    dialog.SetDefaultExtension(to_utf16(endings.front().substr(1)).c_str());
}

}  // namespace

void show_error_box(std::string_view message) {
    ::MessageBoxW(::GetActiveWindow(), to_utf16(message).c_str(), L"Starwheel",
                  MB_ICONERROR | MB_SETFOREGROUND);
}

std::optional<std::string> ask_for_path(std::string_view title, const std::filesystem::path& start,
                                        const std::vector<std::string>& endings,
                                        FilePurpose purpose) {
    [[maybe_unused]] static const HRESULT com = ::CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    const bool saves = purpose == FilePurpose::save;
    ComPtr<IFileDialog> dialog;
    const HRESULT made = ::CoCreateInstance(saves ? CLSID_FileSaveDialog : CLSID_FileOpenDialog,
                                            nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog));
    if (FAILED(made)) {
        show_error_box("error: cannot open Windows's file dialog: " +
                       windows_error(static_cast<DWORD>(made)).message());
        return std::nullopt;
    }
    // By default it asks before replacing a file. The scene's paths start from the current folder.
    FILEOPENDIALOGOPTIONS options = 0;
    dialog->GetOptions(&options);
    options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
    if (purpose == FilePurpose::folder) options |= FOS_PICKFOLDERS;
    dialog->SetOptions(options);
    dialog->SetTitle(to_utf16(title).c_str());
    if (!endings.empty()) list_endings(*dialog.Get(), endings);
    if (saves) dialog->SetFileName(start.filename().c_str());
    ComPtr<IShellItem> item;
    if (SUCCEEDED(::SHCreateItemFromParsingName(absolute_path(start.parent_path() / ".").c_str(),
                                                nullptr, IID_PPV_ARGS(&item))))
        dialog->SetFolder(item.Get());

    wchar_t* path = nullptr;
    if (FAILED(dialog->Show(::GetActiveWindow())) ||
        FAILED(dialog->GetResult(item.ReleaseAndGetAddressOf())) ||
        FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &path)))
        return std::nullopt;
    return to_utf8(take_shell_text(path));
}

void enter_videos_folder() {
    wchar_t* folder = nullptr;
    ::SHGetKnownFolderPath(FOLDERID_Videos, KF_FLAG_CREATE, nullptr, &folder);
    ::SetCurrentDirectoryW(take_shell_text(folder).c_str());
}

}  // namespace starwheel
