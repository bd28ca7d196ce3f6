#include <fmt/format.h>

#include "export/format.h"
#include "export/png/encoder.h"

namespace starwheel {
namespace {

// Each frame has two numbered chunks, and the numbers have 31 bits.
constexpr int64_t most_frames = int64_t{1} << 30;

// Seconds as a fraction, whose terms have 16 bits. Browsers cut a delay to whole milliseconds, so
// 1/60 would play 4% fast. Whole milliseconds that add up to the clip's length do not.
void append_delay(Bytes& control, const Clip& clip, int64_t index) {
    int ticks_per_second = 1000;
    while (ticks_per_second > 1 && clip.ticks_of(0, ticks_per_second) >= UINT16_MAX)
        ticks_per_second /= 10;
    append_big_endian(control,
                      std::min<int64_t>(clip.ticks_of(index, ticks_per_second), UINT16_MAX), 2);
    append_big_endian(control, ticks_per_second, 2);
}

class ApngWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    Failure start() override {
        Bytes animation;
        append_big_endian(animation, clip_.frames, 4);
        append_big_endian(animation, clip_.plays(), 4);
        Bytes header;
        append_png_header(header, png_layout(clip_));
        append_png_chunk(header, "acTL", animation);
        return output_->write(header, cancel_);
    }

    [[nodiscard]] WriterNeeds needs() const override { return {.many_packers = true}; }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from([&clip = clip_, encoder = PngEncoder(png_layout(clip_)), data = Bytes()](
                               const ExportFrame& drawn, Bytes& buffer) mutable -> ByteView {
            constexpr uint8_t stays_and_replaces[] = {0, 0};
            buffer.clear();
            data.clear();
            append_big_endian(data, std::max<int64_t>(2 * drawn.index - 1, 0), 4);
            for (const int field : {drawn.image.size.width, drawn.image.size.height, 0, 0})
                append_big_endian(data, field, 4);
            append_delay(data, clip, drawn.index);
            append(data, stays_and_replaces);
            append_png_chunk(buffer, "fcTL", data);

            data.clear();
            if (drawn.index > 0) append_big_endian(data, 2 * drawn.index, 4);
            encoder.compress(drawn.image.bytes(), data);
            append_png_chunk(buffer, drawn.index > 0 ? "fdAT" : "IDAT", data);
            if (drawn.index + 1 == clip.frames) append_png_chunk(buffer, "IEND", {});
            return buffer;
        });
    }
};

Failure check_apng(const Clip& clip) {
    if (clip.frames <= most_frames) return std::nullopt;
    return Error{fmt::format("an APNG holds at most {} frames", most_frames)};
}

}  // namespace

// Browsers stretch a delay of 10 ms or less to 100.
constexpr Format apng_format{.name = "apng",
                             .has_alpha = true,
                             .most_fps = 90,
                             .check = check_apng,
                             .open = open_file<ApngWriter>};

}  // namespace starwheel
