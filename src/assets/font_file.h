#pragma once

#include <filesystem>
#include <memory>

#include "base/typeface.h"

namespace starwheel {

// Where Starwheel's helpers lie, found from the program, library or plugin that this is part of.
std::filesystem::path helper_folder();

// A system font's name, or a font file's path.
Result<std::shared_ptr<const Typeface>> open_typeface(const std::string& name, bool is_file);

}  // namespace starwheel
