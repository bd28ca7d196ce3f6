// The system has its own configuration.
#include "assets/font_config.h"

namespace starwheel {

void prepare_default_font_config() {}

FcConfig* load_font_config() {
    return FcInitLoadConfigAndFonts();
}

}  // namespace starwheel
