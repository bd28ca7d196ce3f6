#pragma once

#include <string>
#include <vector>

#include "frei0r/surface.h"

namespace starwheel::frei0r {

// frei0r cannot report a failure, so the picture does.
class ErrorFrame {
public:
    // A new message also goes to standard error, for renders that no one watches.
    void draw(const std::string& message, const Surface& surface, uint8_t* out);

private:
    std::string message_;
    std::vector<uint8_t> pixels_;
};

}  // namespace starwheel::frei0r
