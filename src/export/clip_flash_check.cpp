#include "export/clip_flash_check.h"

#include "export/format.h"

namespace starwheel {

ClipFlashCheck::ClipFlashCheck(const Clip& clip, int64_t count) : clip_(clip) {
    // Browsers and games loop these formats, unless the scene plays once.
    const bool loops =
        !clip.timing.plays_once() && (clip.loops() || count < clip.frames || clip.options.sheet ||
                                      (clip.format != nullptr && clip.format->most_fps > 0));
    if (!clip.scene.allow_flashing && clip.frames > 1)
        check_.emplace(clip.size(), FlashCheckOptions{clip.frame_number(0), loops});
}

void ClipFlashCheck::sample(const Image& drawn, const Packer* packer, FlashSamples& samples) const {
    if (!check_) return;
    const Packer::Reduced reduced = packer != nullptr ? packer->reduced() : Packer::Reduced{};
    if (reduced.palette == nullptr) return check_->sampler().sample(drawn, samples);
    check_->sampler().sample(reduced.indices, *reduced.palette, samples);
}

Failure ClipFlashCheck::add(const FlashSamples& samples, int64_t index) {
    return check_ ? located(check_->add(samples, shown_at_s(index))) : std::nullopt;
}

Failure ClipFlashCheck::finish(int64_t count) {
    return check_ ? located(check_->wrap(shown_at_s(count))) : std::nullopt;
}

double ClipFlashCheck::shown_at_s(int64_t index) const {
    return clip_.fps().seconds(clip_.frame_number(index));
}

Failure ClipFlashCheck::located(const Failure& failure) const {
    return failure ? failure->at({clip_.scene.origin}) : failure;
}

}  // namespace starwheel
