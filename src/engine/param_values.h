// Comparing and copying the values of two tables that have the same rows.
#pragma once

#include <vector>

#include "base/param.h"

namespace starwheel {

enum class ParamKind { fixed, curve, rate };

bool have_same_values(const Params& one, const Params& other, ParamKind kind);
// Of curves or of rates.
void copy_values(const Params& from, const Params& to, ParamKind kind);

std::vector<const Rate*> rates_in(const Params& params);

}  // namespace starwheel
