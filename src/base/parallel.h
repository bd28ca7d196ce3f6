#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace starwheel {

// The threads that a caller lends to the core, which starts none of its own.
struct Workers {
    // Each worker holds a band and bins, and a frame has too few bands to feed more.
    static constexpr size_t most_useful = 16;

    size_t count = 1;
    // Calls the task once with each number below `count`, at the same time if it can.
    std::function<void(size_t count, const std::function<void(size_t)>& task)> parallel_for = {};
    // Once this is set the rest of the work is skipped, and the renderer is of no further use.
    const std::atomic<bool>* abandon = nullptr;

    [[nodiscard]] bool abandoned() const { return abandon != nullptr && *abandon; }

    // Calls `body(index, worker)` for each index in [first, last). A worker runs one at a time.
    template <class Body>
    void for_each(size_t first, size_t last, const Body& body) const {
        if (count == 1) {
            for (size_t index = first; index < last && !abandoned(); ++index)
                body(index, size_t{0});
            return;
        }
        std::atomic<size_t> next = first;
        const auto drain = [&](size_t worker) {
            for (size_t index = next++; index < last && !abandoned(); index = next++)
                body(index, worker);
        };
        parallel_for(count, std::cref(drain));
    }
};

}  // namespace starwheel
