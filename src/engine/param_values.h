// Comparing and copying the values of two tables that have the same rows.
#pragma once

#include <vector>

#include "effects/effect.h"

namespace starwheel {

enum class ParamKind { fixed, curve, rate };

bool have_same_values(const Params& one, const Params& other, ParamKind kind);
// Of curves or of rates.
void copy_values(const Params& from, const Params& to, ParamKind kind);

// An effect's rows, and those of a camera that it follows without having its keys.
Params with_followed_camera(Effect& effect);

std::vector<const Rate*> rates_in(const Params& params);

}  // namespace starwheel
