#pragma once

#include <string_view>

namespace starwheel {

// A parameter's line of help. Its constructor has a file to itself, so that the web element, which
// shows no help, can link another and leave the text out.
struct Help {
    Help() = default;
    Help(const char* line);

    std::string_view text;
};

}  // namespace starwheel
