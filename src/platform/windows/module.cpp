#include "platform/module.h"

#include "platform/file_system.h"
#include "platform/windows/system.h"

namespace starwheel {
namespace {

HMODULE module_containing(const void* address,
                          DWORD flags = GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT) {
    HMODULE module = nullptr;
    ::GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags,
                         static_cast<const wchar_t*>(address), &module);
    return module;
}

// A DLL of ours stays loaded. MLT closes a plugin between clips, and the host's threads would
// outlive the thread-local data of the C++ library inside it.
const HMODULE own_module = module_containing(&own_module, GET_MODULE_HANDLE_EX_FLAG_PIN);

}  // namespace

std::filesystem::path own_binary() {
    return binary_containing(&own_module);
}

// Windows's own search would try the current folder first, where a scene's author chooses the
// files.
std::string find_program(const std::string& name) {
    const std::filesystem::path bundled = libexec_folder() / (name + ".exe");
    if (is_file(bundled)) return bundled.string();
    const std::wstring folders = text_from(
        [](wchar_t* into, DWORD room) { return ::GetEnvironmentVariableW(L"PATH", into, room); });
    const std::wstring found = text_from([&](wchar_t* into, DWORD room) {
        return ::SearchPathW(folders.c_str(), to_utf16(name).c_str(), L".exe", room, into, nullptr);
    });
    return found.empty() || folders.empty() ? bundled.string() : to_utf8(found);
}

Result<void*> load_module_symbol(const std::string& module, const char* symbol) {
    const std::filesystem::path path = absolute_path(libexec_folder() / (module + ".dll"));
    const HMODULE handle = ::LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const FARPROC address = handle != nullptr ? ::GetProcAddress(handle, symbol) : nullptr;
    if (address != nullptr) return reinterpret_cast<void*>(address);
    const std::error_code error = windows_error();
    return Error{path.string() + ": " + error.message()};
}

std::filesystem::path binary_containing(const void* address) {
    const HMODULE module = module_containing(address);
    if (module == nullptr) return {};
    return text_from(
        [&](wchar_t* into, DWORD room) { return ::GetModuleFileNameW(module, into, room); });
}

void* find_symbol_from(const void* address, const char* symbol) {
    const HMODULE module = module_containing(address);
    return module != nullptr ? reinterpret_cast<void*>(::GetProcAddress(module, symbol)) : nullptr;
}

}  // namespace starwheel
