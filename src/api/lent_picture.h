#pragma once

#include <memory>
#include <string>

#include "base/bitmap.h"
#include "base/error.h"
#include "starwheel/starwheel.h"

namespace starwheel::api {

// A copy of the picture that the host's `image` function hands over.
Result<std::shared_ptr<const Bitmap>> lent_image(const starwheel_assets& assets,
                                                 const std::string& path);

}  // namespace starwheel::api
