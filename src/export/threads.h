#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "base/parallel.h"

namespace starwheel {

inline constexpr int max_threads = 256;

// oneTBB's threads, as the core borrows them.
class Threads {
public:
    // 0 is one for each processor.
    explicit Threads(int count);

    [[nodiscard]] size_t count() const { return count_; }
    // At most `most` of them. They must not outlive this.
    Workers workers(size_t most = max_threads);
    tbb::task_arena& arena() { return arena_; }

private:
    size_t count_;
    tbb::global_control allowance_;
    tbb::task_arena arena_;
};

}  // namespace starwheel
