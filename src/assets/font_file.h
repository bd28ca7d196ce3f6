#pragma once

#include <memory>

#include "base/typeface.h"

namespace starwheel {

// A system font's name, or a font file's path.
Result<std::shared_ptr<const Typeface>> open_typeface(const std::string& name, bool is_file);

}  // namespace starwheel
