#pragma once

#include <atomic>
#include <future>

#include "export/job.h"

namespace starwheel {

// An export or a flash check on a thread of its own. Destroying it cancels it.
class BackgroundJob {
public:
    explicit BackgroundJob(Result<Clip> clip);
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;
    ~BackgroundJob() { cancel(); }

    void cancel() { cancel_ = true; }
    [[nodiscard]] bool was_cancelled() const { return cancel_; }
    [[nodiscard]] float progress() const { return progress_; }
    // Null until it has ended.
    [[nodiscard]] const Result<Written>* outcome() const;

private:
    Result<Clip> clip_;
    Cancel cancel_ = false;
    std::atomic<float> progress_ = 0;
    std::shared_future<Result<Written>> outcome_;  // Last, so that it is waited for first.
};

}  // namespace starwheel
