#include <fmt/format.h>

#include "base/text.h"
#include "export/gif/fit.h"
#include "export/pipeline.h"
#include "export/threads.h"

namespace starwheel {
namespace {

// Counts a GIF's bytes without writing them.
class SizeCounter final : public Writer {
public:
    SizeCounter(const Clip& clip, uint64_t limit) : clip_(clip), limit_(limit) {}

    [[nodiscard]] WriterNeeds needs() const override { return clip_.gif_style->needs(); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return clip_.gif_style->packer(clip_);
    }
    Failure write(int64_t index, ByteView bytes) override {
        bytes_ += bytes.size();
        frames_ = index + 1;
        return is_over() ? Error{} : Failure{};
    }
    [[nodiscard]] Failure check_room(double /*times*/) const override { return std::nullopt; }
    Result<Written> finish(const Progress& /*progress*/) override { return Written{bytes_, {}}; }

    [[nodiscard]] double estimate() const {
        return static_cast<double>(bytes_) / static_cast<double>(frames_) *
               static_cast<double>(clip_.frames);
    }
    // It goes on long enough for a fair estimate.
    [[nodiscard]] bool is_over() const {
        return bytes_ > limit_ &&
               frames_ >= std::min(clip_.frames, std::max<int64_t>(12, clip_.frames / 8));
    }

private:
    const Clip& clip_;
    uint64_t limit_;
    uint64_t bytes_ = 0;
    int64_t frames_ = 0;
};

}  // namespace

Failure prepare_gif(Clip& clip, const Cancel& cancel, const Progress& progress) {
    Failure failure;
    const auto is_within_limit = [&](Clip trial) {
        if (!trial.options.max_bytes) return true;
        const uint64_t limit = *trial.options.max_bytes;
        trial.scene.allow_flashing = true;  // The one that is written is checked.
        SizeCounter counter(trial, limit);
        failure = run_pipeline(trial, trial.frames, &counter, cancel, progress);
        if (!counter.is_over()) return true;
        failure = Error{fmt::format("even with {} colours at {:.3g} fps, this GIF takes about {}",
                                    trial.gif_style->colors, trial.fps().per_second(),
                                    as_bytes(counter.estimate())),
                        "choose a smaller --size or a shorter --loop",
                        {fmt::format("--max-bytes {}", limit)}};
        return false;
    };
    Threads threads(clip.options.threads);
    Workers workers = threads.workers();
    workers.abandon = &cancel;
    fit_gif(clip, workers, is_within_limit);
    return cancel ? Error{} : failure;
}

}  // namespace starwheel
