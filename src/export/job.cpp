#include "export/job.h"

#include <tbb/task_group.h>

#include <algorithm>
#include <deque>

#include "engine/renderer.h"
#include "export/threads.h"

namespace starwheel {
namespace {

// One frame on its way from the renderer to the writer.
struct Slot {
    Slot(const Scene& scene, RenderOptions options, tbb::task_arena& threads)
        : renderer(scene, std::move(options)), arena(threads) {}
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() {
        // Only a job that has already failed leaves a frame unfinished, so it has nothing to add.
        task.cancel();
        try {
            wait();
        } catch (const std::exception&) {
        }
    }

    void start(double time_s, const Writer& writer) {
        arena.execute([&] {
            task.run([this, time_s, &writer] {
                renderer.draw(time_s, frame);
                bytes = writer.pack(frame.image(), buffer);
            });
        });
    }
    void wait() {
        arena.execute([&] { task.wait(); });
    }

    Renderer renderer;
    Frame frame;
    std::vector<uint8_t> buffer;
    std::span<const uint8_t> bytes;
    tbb::task_arena& arena;
    tbb::task_group task;
};

// Other threads draw ahead while this one writes. Writing stays here because signals arrive here,
// and must be able to end a write that is blocked.
Failure write_frames(const Scene& scene, const ExportJob& job, Writer& writer,
                     const Cancel& cancel) {
    Threads threads(job.threads);
    // Whole frames need no barrier between threads, but each costs memory. Beyond a few, threads
    // share frames.
    constexpr size_t most_slots = 2;
    const size_t slot_count =
        std::min({threads.count(), most_slots, static_cast<size_t>(job.frames)});
    const size_t workers = (threads.count() + slot_count - 1) / slot_count;
    const Timing timing = timing_of(scene);
    std::deque<Slot> slots;
    const auto slot_of = [&](int64_t index) -> Slot& {
        return slots[static_cast<size_t>(index) % slot_count];
    };
    const auto start = [&](int64_t index) {
        if (index >= job.frames) return;
        slot_of(index).start(job.time_s.value_or(timing.time_of(job.first_frame + index)), writer);
    };
    for (size_t i = 0; i < slot_count; ++i) {
        slots.emplace_back(scene, RenderOptions{job.transparent, threads.workers(workers)},
                           threads.arena());
        start(static_cast<int64_t>(i));
    }
    for (int64_t index = 0; index < job.frames && !cancel; ++index) {
        Slot& slot = slot_of(index);
        slot.wait();
        if (auto failure = writer.write(slot.bytes)) return failure;
        start(index + static_cast<int64_t>(slot_count));
        if (job.progress) job.progress(index + 1);
    }
    return writer.finish();
}

Result<uint64_t> write_output(const Scene& scene, const ExportJob& job, const Cancel& cancel) {
    const Clip clip{scene.size, scene.fps, job.frames, job.transparent};
    if (auto failure = check_clip(*job.format, clip)) return *failure;
    if (auto failure = job.frames > 1 ? check_cycles(scene) : std::nullopt) return *failure;
    auto output = Output::open(job.path);
    if (!output) return output.error();
    auto writer = job.format->open(clip, **output, cancel);
    if (!writer) return writer.error();
    if (job.progress) job.progress(0);
    if (auto failure = write_frames(scene, job, **writer, cancel)) return *failure;
    if (cancel) return Error{};
    return (*output)->commit();
}

}  // namespace

Result<uint64_t> run_export(const Scene& scene, const ExportJob& job, const Cancel& cancel) {
    auto written = write_output(scene, job, cancel);
    // Whatever else went wrong after an interruption followed from it.
    if (!written && cancel)
        return Error{.message = "interrupted before the end", .code = ErrorCode::failed};
    return written;
}

}  // namespace starwheel
