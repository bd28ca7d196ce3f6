#include "export/pipeline.h"

#include <tbb/task_group.h>

#include <algorithm>
#include <bit>
#include <deque>

#include "export/clip_flash_check.h"
#include "export/format.h"
#include "export/threads.h"

namespace starwheel {
namespace {

// A run of frames on its way from the renderer to the writer.
class Slot {
public:
    struct Packed {
        FlashSamples samples;
        Bytes buffer;
        ByteView bytes;
        bool is_solid = false;  // Known only if the clip may be a transition.
    };

    Slot(const Clip& clip, const WriterNeeds& needs, std::shared_ptr<Packer> packer,
         const ClipFlashCheck& check, const Workers& workers, tbb::task_arena& arena)
        : needs_(needs),
          // Linear light is premultiplied already.
          premultiplied_(clip.options.premultiplied && !needs_.linear),
          may_be_transition_(clip.options.transparent && clip.timing.plays_once()),
          renderer_(clip, needs_, workers),
          packer_(std::move(packer)),
          check_(check),
          workers_(workers),
          arena_(arena) {}
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() {
        // Only a job that has already failed leaves a frame unfinished, so it has nothing to add.
        task_.cancel();
        try {
            wait();
        } catch (const std::exception&) {
        }
    }

    void start(int64_t first, int64_t count) {
        run_.resize(static_cast<size_t>(count));
        arena_.execute([&] { task_.run([this, first] { pack_run(first); }); });
    }
    std::span<const Packed> finish() {
        wait();
        if (unpacked_) pack(*unpacked_, run_.front());
        unpacked_.reset();
        return run_;
    }

private:
    void wait() {
        arena_.execute([&] { task_.wait(); });
    }

    void pack_run(int64_t index) {
        if (needs_.previous_frame && index > 0) packer_->recall(renderer_.draw(index - 1));
        for (Packed& packed : run_) {
            if (workers_.abandoned()) return;
            const ExportFrame drawn = renderer_.draw(index++);
            if (workers_.abandoned()) return;
            if (needs_.in_order) {
                unpacked_.emplace(drawn);
            } else {
                pack(drawn, packed);
            }
        }
    }

    void pack(const ExportFrame& drawn, Packed& packed) {
        if (packer_) {
            packed.bytes =
                packer_->pack(premultiplied_ ? renderer_.premultiply(drawn) : drawn, packed.buffer);
        }
        packed.is_solid = may_be_transition_ && is_opaque(drawn.image);
        check_.sample(drawn.image, packer_.get(), packed.samples);
    }

    WriterNeeds needs_;
    bool premultiplied_;
    bool may_be_transition_;
    ClipRenderer renderer_;
    std::shared_ptr<Packer> packer_;
    std::optional<ExportFrame> unpacked_;  // It waits for its turn, in a run of one.
    const ClipFlashCheck& check_;
    const Workers& workers_;
    std::vector<Packed> run_;
    tbb::task_arena& arena_;
    tbb::task_group task_;
};

// Whole frames need no barrier between threads, but each costs memory. Beyond a few, threads share
// frames. A spare one keeps all threads busy while the oldest is written.
size_t slots_for(const Clip& clip, const WriterNeeds& needs, size_t threads) {
    if (threads == 1) return 1;
    constexpr size_t pixels_per_thread = 4'500'000;
    const size_t affordable =
        threads * pixels_per_thread / clip.timing.size.area() / (needs.linear ? 4 : 1);
    // More would only wait for the one packer.
    if (needs.in_order) return std::clamp<size_t>(affordable, 2, 3);
    return needs.many_packers ? std::clamp<size_t>(affordable, 2, threads + 1) : 2;
}

// Now and then, once the start is a fair sample of the rest.
Failure check_room_for_rest(const Clip& clip, const Writer& writer, int64_t done, int64_t count) {
    const int64_t sample = clip.format->kind == Format::Kind::encoded ? 512 : 16;
    if (done < sample || !std::has_single_bit(static_cast<uint64_t>(done))) return std::nullopt;
    return writer.check_room(static_cast<double>(count - done) / static_cast<double>(done));
}

}  // namespace

// Other threads draw ahead while this one writes. Writing stays here because signals arrive here,
// and must be able to end a write that is blocked.
Failure run_pipeline(const Clip& clip, int64_t count, Writer* writer, const Cancel& cancel,
                     const Progress& progress, FrameRange* longest_solid) {
    Threads threads(clip.options.threads);
    const WriterNeeds needs = writer != nullptr ? writer->needs() : WriterNeeds{};
    const int64_t runs = (count + needs.run - 1) / needs.run;
    const size_t slot_count =
        std::min(slots_for(clip, needs, threads.count()), static_cast<size_t>(runs));
    ClipFlashCheck check(clip, count);
    Workers lent = threads.workers((threads.count() + slot_count - 1) / slot_count);
    lent.abandon = &cancel;
    std::deque<Slot> slots;
    const auto slot_of = [&](int64_t run) -> Slot& {
        return slots[static_cast<size_t>(run) % slot_count];
    };
    const auto start = [&](int64_t run) {
        const int64_t first = run * needs.run;
        if (run < runs) slot_of(run).start(first, std::min(needs.run, count - first));
    };
    std::shared_ptr<Packer> packer;
    for (size_t i = 0; i < slot_count; ++i) {
        if (writer != nullptr && (i == 0 || !needs.in_order)) packer = writer->packer();
        slots.emplace_back(clip, needs, packer, check, lent, threads.arena());
        start(static_cast<int64_t>(i));
    }
    int64_t solid_in_a_row = 0;
    for (int64_t run = 0, done = 0; run < runs; ++run) {
        for (const Slot::Packed& packed : slot_of(run).finish()) {
            if (cancel) return Error{};
            if (auto failure = check.add(packed.samples, done)) return failure;
            if (writer != nullptr) {
                if (auto failure = writer->write(done, packed.bytes)) return failure;
                if (auto failure = check_room_for_rest(clip, *writer, done + 1, count))
                    return failure;
            }
            ++done;
            solid_in_a_row = packed.is_solid ? solid_in_a_row + 1 : 0;
            if (longest_solid != nullptr && solid_in_a_row > longest_solid->count)
                *longest_solid = {done - solid_in_a_row, solid_in_a_row};
            if (progress) progress(done, count);
        }
        start(run + static_cast<int64_t>(slot_count));
    }
    return check.finish(count);
}

}  // namespace starwheel
