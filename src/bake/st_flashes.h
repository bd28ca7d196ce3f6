#pragma once

#include "bake/reel.h"

namespace starwheel {

// Screens a reel for flashing as an ST would show it.
Failure screen_as_st(const Reel& reel, const Workers& workers);

}  // namespace starwheel
