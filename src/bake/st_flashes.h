#pragma once

#include "bake/reel.h"

namespace starwheel {

// Runs the flash check on a table, as an ST would show it.
Failure check_flashing_on_st(const Reel& reel, const Workers& workers);

}  // namespace starwheel
