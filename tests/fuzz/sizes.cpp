#include "base/size.h"
#include "require.h"

void starwheel::fuzz::try_input(std::string_view input) {
    if (const auto size = parse_size(input); accepted(size)) {
        require(!check_size(*size), "a size is within the limits");
        require(*parse_size(to_string(*size)) == *size, "a size reads back");
    }
    if (const auto canvas = parse_canvas(input); accepted(canvas)) {
        require(canvas->shorter_side >= 0 && canvas->shorter_side <= max_side &&
                    (canvas->grid == Size{} || !check_size(canvas->grid)),
                "a canvas is within the limits");
    }
    const Size frame{640, 480};
    if (const auto crop = parse_crop(input, frame); accepted(crop)) {
        require(crop->left >= 0 && crop->left + crop->size.width <= frame.width && crop->top >= 0 &&
                    crop->top + crop->size.height <= frame.height,
                "a crop lies in the frame");
    }
    if (const auto bytes = parse_bytes(input); accepted(bytes))
        require(*bytes > 0, "a budget has bytes");
}
