#pragma once

#include "bake/baked_animation.h"

namespace starwheel {

// Runs the flash check on a table, as an ST would show it.
Failure check_flashing_on_st(const BakedAnimation& animation, const Workers& workers);

}  // namespace starwheel
