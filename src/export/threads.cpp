#include "export/threads.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace starwheel {

Threads::Threads(int count)
    : count_(static_cast<size_t>(count > 0 ? count : tbb::info::default_concurrency())),
      allowance_(tbb::global_control::max_allowed_parallelism,
                 std::max(count_, static_cast<size_t>(tbb::info::default_concurrency()))),
      arena_(static_cast<int>(count_)) {}

Workers Threads::workers(size_t most) {
    return {std::min({count_, most, Workers::most_useful}),
            [this](size_t count, const std::function<void(size_t)>& task) {
                arena_.execute([&] { tbb::parallel_for(size_t{0}, count, std::cref(task)); });
            }};
}

}  // namespace starwheel
