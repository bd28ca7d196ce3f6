// The input is an SVG file, of which only the limits are checked.
#include "assets/pictures/svg_limits.h"
#include "require.h"

void starwheel::fuzz::try_input(std::string_view input) {
    if (const Failure failure = check_svg_limits(input))
        require(!failure->message.empty(), "a refusal has a message");
}
