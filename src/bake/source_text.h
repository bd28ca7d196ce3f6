#pragma once

#include "bake/layout.h"

namespace starwheel {

enum class Language { c, m68k, nasm, json };

// Writes the table's bytes as source, after constants that describe them.
Failure write_source(Language language, const BakedAnimation& animation, const BakedTable& table,
                     Output& output, const Cancel& cancel);

}  // namespace starwheel
