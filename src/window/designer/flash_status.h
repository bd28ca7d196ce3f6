#pragma once

#include <memory>
#include <optional>

#include "live/document_file.h"
#include "window/designer/background_job.h"

namespace starwheel {

// What `check` says of the document, found once it has been left alone for a moment.
class FlashStatus {
public:
    void forget();
    // Returns whether there is something new to draw.
    bool follow(const DocumentFile& document);
    void draw(const DocumentFile& document) const;

private:
    std::unique_ptr<BackgroundJob> check_;
    double due_s_ = 0;
    std::optional<Failure> found_;
};

}  // namespace starwheel
