#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "export/gif/gif.h"
#include "export/pipeline.h"

namespace starwheel {
namespace {

struct QualityStep {
    int colors;
    double most_fps;
};

// From the best to the least that still moves. Colours and frames give way by turns.
constexpr QualityStep quality_steps[] = {
    {256, 50}, {128, 50}, {64, 50}, {256, 35}, {128, 35}, {64, 35}, {32, 35}, {64, 20}, {32, 20},
    {16, 20},  {32, 13},  {16, 13}, {16, 10},  {8, 10},   {4, 10},  {4, 7},   {4, 5}};

// Counts a GIF's bytes without writing them.
class SizeCounter final : public Writer {
public:
    SizeCounter(const Clip& clip, uint64_t limit, const Cancel& cancel)
        : clip_(clip), style_(clip, cancel), limit_(limit) {}

    [[nodiscard]] WriterNeeds needs() const override { return style_.needs(); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override { return style_.packer(clip_); }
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
    // It gives up early on what is far too big, but not on the first frames alone.
    [[nodiscard]] bool is_over() const {
        const bool fair =
            frames_ >= std::min(clip_.frames, std::max<int64_t>(12, clip_.frames / 8));
        return fair && (bytes_ > limit_ || estimate() > 2.0 * static_cast<double>(limit_));
    }

private:
    const Clip& clip_;
    GifStyle style_;
    uint64_t limit_;
    uint64_t bytes_ = 0;
    int64_t frames_ = 0;
};

}  // namespace

Failure fit_budget(Clip& clip, const Cancel& cancel, const Progress& progress) {
    const uint64_t budget = *clip.options.max_bytes;
    Clip trial = clip;
    trial.scene.allow_flashing = true;  // The one that is written is checked.
    double least_bytes = 0;
    for (const QualityStep& step : quality_steps) {
        trial.colors = step.colors;
        trial.frames = clip.frames;
        trial.thin(static_cast<int64_t>(std::ceil(clip.fps().per_second() / step.most_fps - 1e-9)));
        // Fewer frames than this are a slide show.
        trial.frames = std::max(trial.frames, std::min<int64_t>(clip.frames, 4));
        SizeCounter counter(trial, budget, cancel);
        Failure failure = run_pipeline(trial, trial.frames, &counter, cancel, progress);
        if (failure && (cancel || !counter.is_over())) return failure;
        least_bytes = counter.estimate();
        if (failure) continue;
        if (&step != quality_steps) {
            clip.notes.push_back(
                fmt::format("to fit {}, the GIF has up to {} colours and {} of the {} frames",
                            as_bytes(static_cast<double>(budget)), gif_colors(trial), trial.frames,
                            clip.frames));
        }
        clip.colors = trial.colors;
        clip.frames = trial.frames;
        return std::nullopt;
    }
    return Error{fmt::format("even with {} colours at {:.3g} fps, this GIF takes about {}",
                             gif_colors(trial), trial.fps().per_second(), as_bytes(least_bytes)),
                 "choose a smaller --size or a shorter --loop",
                 {fmt::format("--max-bytes {}", budget)}};
}

}  // namespace starwheel
