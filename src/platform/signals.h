#pragma once

#include "platform/cancel.h"

namespace starwheel {

// Turns Ctrl-C and other requests to stop into a flag, and a closed pipe or an overlong file into
// a failed write, so that a job can always clean up.
const Cancel& catch_interrupts();

}  // namespace starwheel
