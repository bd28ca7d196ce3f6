#include "export/job.h"

#include <fmt/format.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <deque>

#include "engine/flash_screen.h"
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

    void start(double time_s, const Writer* writer, const FlashScreen* screen) {
        arena.execute([&] {
            task.run([this, time_s, writer, screen] {
                renderer.draw(time_s, frame);
                if (screen != nullptr) screen->sample(frame.image(), samples);
                if (writer != nullptr)
                    bytes = writer->pack({frame.image(), renderer.indexed()}, buffer);
            });
        });
    }
    void wait() {
        arena.execute([&] { task.wait(); });
    }

    Renderer renderer;
    Frame frame;
    FlashSamples samples;
    std::vector<uint8_t> buffer;
    std::span<const uint8_t> bytes;
    tbb::task_arena& arena;
    tbb::task_group task;
};

// Other threads draw ahead while this one writes. Writing stays here because signals arrive here,
// and must be able to end a write that is blocked.
Failure write_frames(const Scene& scene, const ExportJob& job, Writer* writer,
                     const Cancel& cancel) {
    Threads threads(job.threads);
    // Whole frames need no barrier between threads, but each costs memory. Beyond a few, threads
    // share frames.
    constexpr size_t most_slots = 2;
    const size_t slot_count =
        std::min({threads.count(), most_slots, static_cast<size_t>(job.frames)});
    const size_t workers = (threads.count() + slot_count - 1) / slot_count;
    const Timing timing = timing_of(scene);
    std::optional<FlashScreen> screen;
    if (!scene.allow_flashing && job.frames > 1)
        screen.emplace(timing.size, timing.fps, job.first_frame);
    Workers lent = threads.workers(workers);
    lent.abandon = &cancel;
    std::deque<Slot> slots;
    const auto slot_of = [&](int64_t index) -> Slot& {
        return slots[static_cast<size_t>(index) % slot_count];
    };
    const auto start = [&](int64_t index) {
        if (index >= job.frames) return;
        slot_of(index).start(job.time_s.value_or(timing.time_of(job.first_frame + index)), writer,
                             screen ? &*screen : nullptr);
    };
    for (size_t i = 0; i < slot_count; ++i) {
        slots.emplace_back(scene, RenderOptions{job.transparent, lent}, threads.arena());
        start(static_cast<int64_t>(i));
    }
    for (int64_t index = 0; index < job.frames && !cancel; ++index) {
        Slot& slot = slot_of(index);
        slot.wait();
        if (auto failure = screen ? screen->add(slot.samples) : std::nullopt)
            return failure->at({scene.origin});
        if (auto failure = writer != nullptr ? writer->write(slot.bytes) : std::nullopt)
            return failure;
        start(index + static_cast<int64_t>(slot_count));
        if (job.progress) job.progress(index + 1);
    }
    const bool loops = timing.is_whole_loops(job.frames);
    if (auto failure = screen && loops ? screen->wrap() : std::nullopt)
        return failure->at({scene.origin});
    if (cancel) return Error{};
    return writer != nullptr ? writer->finish() : std::nullopt;
}

Failure check_reach(const Timing& timing, const ExportJob& job) {
    if (!timing.machine) return std::nullopt;
    const double start_s = job.time_s.value_or(timing.time_of(job.first_frame));
    if (timing.machine_frame(start_s) <= timing.machine->last_frame) return std::nullopt;
    return Error{
        fmt::format("this classic replays from its start, so a render begins within {} s of it",
                    timing.machine->last_frame / timing.machine->frames_per_second),
        "another seed gives other stars at once"};
}

Result<uint64_t> write_output(const Scene& scene, const ExportJob& job, const Cancel& cancel) {
    const Timing timing = timing_of(scene);
    const Clip clip{timing.size, timing.fps, job.frames, job.transparent,
                    timing.machine ? timing.machine->grid : Size{}};
    if (auto failure = job.format != nullptr ? check_clip(*job.format, clip) : std::nullopt)
        return *failure;
    if (auto failure = check_reach(timing, job)) return *failure;
    if (auto failure = check_cycles(scene)) return *failure;
    if (job.format == nullptr) {
        if (auto failure = write_frames(scene, job, nullptr, cancel)) return *failure;
        return uint64_t{0};
    }
    auto output = Output::open(job.path);
    if (!output) return output.error();
    auto writer = job.format->open(clip, **output, cancel);
    if (!writer) return writer.error();
    if (job.progress) job.progress(0);
    if (auto failure = write_frames(scene, job, writer->get(), cancel)) return *failure;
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
