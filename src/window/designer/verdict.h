#pragma once

#include <memory>
#include <optional>

#include "live/draft.h"
#include "window/designer/background.h"

namespace starwheel {

// What `check` says of the draft, found once it has been left alone for a moment.
class Verdict {
public:
    void forget();
    // Returns whether there is something new to draw.
    bool follow(const Draft& draft);
    void draw(const Draft& draft) const;

private:
    std::unique_ptr<BackgroundJob> check_;
    double due_s_ = 0;
    std::optional<Failure> found_;
};

}  // namespace starwheel
