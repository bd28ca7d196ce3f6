#pragma once

#include <optional>

#include "engine/flash_check.h"
#include "export/writer.h"

namespace starwheel {

// The flash check of a clip's first `count` frames, as its file will show them. It passes anything
// if the scene allows flashing.
class ClipFlashCheck {
public:
    ClipFlashCheck(const Clip& clip, int64_t count);

    // On any thread, just after the packer has packed that frame. The packer may be null.
    void sample(const Image& drawn, const Packer* packer, FlashSamples& samples) const;
    // Takes the frames in order.
    Failure add(const FlashSamples& samples, int64_t index);
    // Runs on into the start of a clip that repeats.
    Failure finish(int64_t count);

private:
    [[nodiscard]] double shown_at_s(int64_t index) const;
    [[nodiscard]] Failure located(const Failure& failure) const;

    const Clip& clip_;
    std::optional<FlashCheck> check_;
};

}  // namespace starwheel
