#pragma once

#include <starwheel/starwheel.hpp>
#include <string>

#include "frei0r/surface.h"

namespace starwheel::frei0r {

// A refusal's own hint names a flag, which a host cannot pass.
std::string host_message(const Error& error, double speed);

// Why the scene flashes at that speed, or nothing. `identity` tells its scene from all others.
// Verdicts are shared, since MLT makes an instance for each thread and for each thumbnail.
std::string screen(Renderer& renderer, const std::string& identity, const Surface& surface,
                   double speed);

}  // namespace starwheel::frei0r
