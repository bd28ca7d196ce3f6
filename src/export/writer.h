#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/image.h"
#include "export/bytes.h"
#include "export/clip.h"
#include "export/output.h"

namespace starwheel {

// One frame, drawn and cropped.
struct ExportFrame {
    int64_t index;
    const Image& image;
    const Image16& deep;               // Empty unless the writer wants it.
    ByteView indices;                  // Empty unless the engine has them at this size.
    const ShownPalette* palette;       // Null unless it has them at any size.
    const HdrImage* linear = nullptr;  // Null unless the writer wants it.
};

// Turns frames into a writer's bytes, on any one thread at a time.
class Packer {
public:
    virtual ~Packer() = default;
    // The bytes are in `buffer`, in the packer or in the frame; only the first outlasts the next
    // call.
    virtual ByteView pack(const ExportFrame& drawn, Bytes& buffer) = 0;
    // Shows it the frame before a run, if its writer needs that.
    virtual void recall(const ExportFrame& /*drawn*/) {}

    // The frame last packed as the file will show it, if the format has changed its colours.
    struct Reduced {
        ByteView indices;
        const ShownPalette* palette = nullptr;
    };
    [[nodiscard]] virtual Reduced reduced() const { return {}; }
};

// What a writer needs of the frames.
struct WriterNeeds {
    bool deep = false;
    bool linear = false;  // The light itself, beside the picture that a display would show.
    bool few_colors = false;
    bool previous_frame = false;
    bool many_packers = false;  // Packing is most of the work.
    bool in_order = false;      // Only drawing is shared out: one packer takes every frame.
    int64_t run = 1;            // Frames that a packer takes in a row.
};

// Told how far a part of the job has come, in frames.
using Progress = std::function<void(int64_t done, int64_t total)>;

struct Written {
    uint64_t bytes = 0;  // 0 where it is not known.
    std::string names;
    size_t removed = 0;  // Files left over from an earlier sequence or sheet.
    // Of a scene that plays once and is partly transparent: its longest run of frames that hide
    // all.
    FrameRange solid = {};
};

class Writer {
public:
    virtual ~Writer() = default;
    [[nodiscard]] virtual WriterNeeds needs() const { return {}; }
    [[nodiscard]] virtual std::unique_ptr<Packer> packer() const = 0;
    // Slow work that comes before the first frame.
    virtual Failure prepare(const Progress& /*progress*/) { return std::nullopt; }
    // Takes the packed bytes, frame after frame.
    virtual Failure write(int64_t index, ByteView bytes) = 0;
    // Refuses if the disk cannot hold that many times what is written so far.
    [[nodiscard]] virtual Failure check_room(double times) const = 0;
    // Until this succeeds, any old files are as they were.
    virtual Result<Written> finish(const Progress& progress) = 0;
};

using OpenWriter = Result<std::unique_ptr<Writer>>;

// A packer that is a function, with any state in its captures.
template <class Function>
std::unique_ptr<Packer> packer_from(Function function) {
    struct Adapter final : Packer {
        explicit Adapter(Function&& from) : call(std::move(from)) {}
        ByteView pack(const ExportFrame& drawn, Bytes& buffer) override {
            return call(drawn, buffer);
        }
        Function call;
    };
    return std::make_unique<Adapter>(std::move(function));
}

// A format that is one file, with the packed frames one after another.
class FileWriter : public Writer {
public:
    FileWriter(const Clip& clip, std::unique_ptr<Output> output, const Cancel& cancel)
        : clip_(clip), output_(std::move(output)), cancel_(cancel) {}

    Failure write(int64_t /*index*/, ByteView bytes) override {
        return output_->write(bytes, cancel_);
    }
    [[nodiscard]] Failure check_room(double times) const override {
        return starwheel::check_room(output_->temporary_path(),
                                     times * static_cast<double>(output_->size()), output_->name());
    }
    Result<Written> finish(const Progress& /*progress*/) override {
        const auto bytes = output_->commit();
        if (!bytes) return bytes.error();
        return Written{*bytes, output_->name()};
    }
    // What must succeed before any frame is drawn.
    virtual Failure start() { return std::nullopt; }

protected:
    const Clip& clip_;
    std::unique_ptr<Output> output_;
    const Cancel& cancel_;
};

template <class Kind>
OpenWriter open_file(const Clip& clip, const Cancel& cancel) {
    auto output = Output::open(clip.options.path);
    if (!output) return output.error();
    std::unique_ptr<FileWriter> writer = std::make_unique<Kind>(clip, std::move(*output), cancel);
    if (auto failure = writer->start()) return *failure;
    return std::unique_ptr<Writer>(std::move(writer));
}

}  // namespace starwheel
