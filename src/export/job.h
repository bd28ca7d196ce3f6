#pragma once

#include <functional>

#include "export/writer.h"

namespace starwheel {

// How a caller follows a job. Either may be empty.
struct Watcher {
    std::function<void()> started = {};  // The clip is final, and its output is open.
    Progress progress = {};
};

inline Error interruption() {
    return {.message = "interrupted before the end", .code = ErrorCode::failed};
}

// Renders, checks and writes the clip, which a budget may change first. A failure leaves existing
// files as they were.
Result<Written> run_export(Clip& clip, const Cancel& cancel, const Watcher& watcher = {});

}  // namespace starwheel
