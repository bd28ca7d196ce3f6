#include "platform/module.h"

#include <dlfcn.h>
#include <link.h>

namespace starwheel {
namespace {

// The loader's name for the shared library that holds the address. Null for the program itself.
const char* library_containing(const void* address) {
    Dl_info symbol{};
    link_map* file = nullptr;
    ::dladdr1(address, &symbol, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
    return file != nullptr && *file->l_name != '\0' ? file->l_name : nullptr;
}

}  // namespace

std::filesystem::path libexec_folder() {
    const char* const library = library_containing(reinterpret_cast<void*>(&libexec_folder));
    std::error_code ignored;
    const std::filesystem::path own =
        std::filesystem::canonical(library != nullptr ? library : "/proc/self/exe", ignored)
            .parent_path();
    // The plugins and the program with windows lie a folder deeper than the rest.
    const std::filesystem::path deeper = own.parent_path().parent_path() / "libexec/starwheel";
    const bool is_deeper =
        own.filename() == "frei0r-1" || own.filename() == "obs-plugins" || own == deeper;
    return is_deeper ? deeper : own.parent_path() / "libexec/starwheel";
}

Result<void*> load_module_symbol(const std::string& module, const char* symbol) {
    void* const handle = ::dlopen((libexec_folder() / (module + ".so")).c_str(), RTLD_LAZY);
    void* const address = handle != nullptr ? ::dlsym(handle, symbol) : nullptr;
    if (address == nullptr) return Error{::dlerror()};
    return address;
}

std::filesystem::path binary_containing(const void* address) {
    Dl_info symbol{};
    if (::dladdr(address, &symbol) == 0 || symbol.dli_fname == nullptr) return {};
    return symbol.dli_fname;
}

void* find_symbol_from(const void* address, const char* symbol) {
    void* const handle = ::dlopen(library_containing(address), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) return nullptr;
    void* const found = ::dlsym(handle, symbol);
    ::dlclose(handle);
    return found;
}

}  // namespace starwheel
