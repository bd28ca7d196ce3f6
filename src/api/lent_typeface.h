#pragma once

#include <memory>
#include <string>

#include "base/error.h"
#include "base/typeface.h"
#include "starwheel/starwheel.h"

namespace starwheel::api {

// A typeface that measures and draws through the host's functions.
Result<std::shared_ptr<const Typeface>> lent_typeface(const starwheel_assets& assets,
                                                      const starwheel_font_extras& extras,
                                                      const std::string& font, bool is_file);

}  // namespace starwheel::api
