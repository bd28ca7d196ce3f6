#include "window/designer/background_job.h"

namespace starwheel {

BackgroundJob::BackgroundJob(Result<Clip> clip) : clip_(std::move(clip)) {
    outcome_ = std::async(std::launch::async, [this]() -> Result<Written> {
        if (!clip_) return clip_.error();
        const auto progress = [this](int64_t done, int64_t total) {
            progress_ = static_cast<float>(done) / static_cast<float>(total);
        };
        try {
            return run_export(*clip_, cancel_, {.progress = progress});
        } catch (const std::exception& error) {
            return Error{.message = error.what(), .code = ErrorCode::failed};
        }
    });
}

const Result<Written>* BackgroundJob::outcome() const {
    return outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? &outcome_.get()
                                                                                   : nullptr;
}

}  // namespace starwheel
