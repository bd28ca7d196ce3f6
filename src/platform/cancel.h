#pragma once

#include <atomic>

namespace starwheel {

// Set from a signal handler or another thread to end a job early.
using Cancel = std::atomic<bool>;

}  // namespace starwheel
