#include "platform/module.h"

#include <dlfcn.h>
#ifdef __GLIBC__
#include <link.h>
#endif

namespace starwheel {
namespace {

// The loader's name for the binary that holds the address. glibc has none for the program itself.
const char* loader_name(const void* address) {
    Dl_info symbol{};
#ifdef __GLIBC__
    link_map* file = nullptr;
    ::dladdr1(address, &symbol, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
    return file != nullptr && *file->l_name != '\0' ? file->l_name : nullptr;
#else
    return ::dladdr(address, &symbol) != 0 ? symbol.dli_fname : nullptr;
#endif
}

}  // namespace

std::filesystem::path own_binary() {
    const char* const name = loader_name(reinterpret_cast<void*>(&own_binary));
    std::error_code ignored;
    return std::filesystem::canonical(name != nullptr ? name : "/proc/self/exe", ignored);
}

std::string find_program(const std::string& name) {
    return name;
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
    void* const handle = ::dlopen(loader_name(address), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) return nullptr;
    void* const found = ::dlsym(handle, symbol);
    ::dlclose(handle);
    return found;
}

}  // namespace starwheel
