// Tells Fontconfig where the fonts are.
#pragma once

#include <fontconfig/fontconfig.h>

namespace starwheel {

// Call it before anything uses Fontconfig's default configuration, as Pango does.
void prepare_default_font_config();

// A new configuration with its fonts, which the caller owns. Null if it cannot be made.
FcConfig* load_font_config();

}  // namespace starwheel
