#pragma once

#include <filesystem>
#include <string>

#include "base/error.h"

namespace starwheel {

// The program, library, module or plugin that this code is part of.
std::filesystem::path own_binary();

// Where Starwheel's modules and helper programs are, found from `own_binary`.
std::filesystem::path libexec_folder();

// What to start for a program such as "ffmpeg". On Windows one in `libexec_folder` comes before
// those on PATH.
std::string find_program(const std::string& name);

// Loads a module of that folder, named without its extension, and finds a symbol in it. The module
// stays loaded. An error's message is the system's reason alone.
Result<void*> load_module_symbol(const std::string& module, const char* symbol);

template <class Function>
Result<Function*> load_module_function(const std::string& module, const char* symbol) {
    const auto address = load_module_symbol(module, symbol);
    if (!address) return address.error();
    return reinterpret_cast<Function*>(*address);
}

// The program or shared library that holds this address, or an empty path.
std::filesystem::path binary_containing(const void* address);

// A function exported by the binary that holds this address, or by a library that it links. Null
// if there is none.
void* find_symbol_from(const void* address, const char* symbol);

}  // namespace starwheel
