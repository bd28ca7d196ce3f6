#pragma once

#include <filesystem>
#include <memory>

#include "base/typeface.h"

namespace starwheel {

// Where Starwheel's helpers lie, beside the running program's folder.
std::filesystem::path helper_folder();

// A system font's name, or a font file's path.
Result<std::shared_ptr<const Typeface>> open_typeface(const std::string& name, bool is_file);

}  // namespace starwheel
