#include "export/job.h"

#include "export/format.h"
#include "export/gif/fit.h"
#include "export/pipeline.h"
#include "export/quick_flash_check.h"

namespace starwheel {
namespace {

Result<Written> write_clip(Clip& clip, const Cancel& cancel, const Watcher& watcher) {
    if (clip.format == nullptr) {
        if (auto failure = run_pipeline(clip, clip.frames, nullptr, cancel, watcher.progress))
            return *failure;
        return Written{};
    }
    if (auto failure =
            clip.format == &gif_format ? prepare_gif(clip, cancel, watcher.progress) : std::nullopt)
        return *failure;
    const int64_t count = clip.format->kind == Format::Kind::encoded ? clip.period() : clip.frames;
    if (auto failure = quick_flash_check(clip, count, cancel)) return *failure;
    const auto writer = clip.format->open(clip, cancel);
    if (!writer) return writer.error();
    if (watcher.started) watcher.started();
    if (auto failure = (*writer)->prepare(watcher.progress)) return *failure;
    FrameRange solid;
    if (auto failure = run_pipeline(clip, count, writer->get(), cancel, watcher.progress, &solid))
        return *failure;
    if (cancel) return Error{};
    auto written = (*writer)->finish(watcher.progress);
    if (written && solid.count < count) written->solid = solid;
    return written;
}

}  // namespace

Result<Written> run_export(Clip& clip, const Cancel& cancel, const Watcher& watcher) {
    auto written = write_clip(clip, cancel, watcher);
    // Whatever else went wrong after an interruption followed from it.
    if (!written && cancel) return interruption();
    return written;
}

}  // namespace starwheel
