#pragma once

#include "base/literal.h"
#include "scene/toml.h"

namespace starwheel {

// Fails without a message for TOML that no parameter takes, such as a date.
Result<Literal> literal_of(const toml::node& node);

}  // namespace starwheel
