#pragma once

#include "export/png/deflate.h"
#include "export/writer.h"

namespace starwheel {

struct PngLayout {
    Size size;
    bool alpha = false;
    int depth = 8;
    bool hard_pixels = false;
};

inline PngLayout png_layout(const Clip& clip) {
    return {clip.size(), clip.options.transparent, clip.options.depth, clip.has_hard_pixels()};
}

void append_png_chunk(Bytes& file, std::string_view type, ByteView data);
// The signature, and the chunks that describe the pixels.
void append_png_header(Bytes& file, const PngLayout& layout);

// Serves stills, sequences, APNG and sheets. It keeps its working memory.
class PngEncoder {
public:
    explicit PngEncoder(const PngLayout& layout);

    // `pixels` are RGBA at the layout's depth. This appends the data of an IDAT chunk.
    void compress(ByteView pixels, Bytes& data);
    // This makes a whole file.
    ByteView encode(ByteView pixels, Bytes& file);

private:
    enum class Filter : uint8_t { none, left };

    ByteView deflate(ByteView rows, Filter filter, Deflater& deflater);
    bool is_noisy(ByteView pixels);

    PngLayout layout_;
    std::unique_ptr<Deflater> thorough_;
    std::unique_ptr<Deflater> quick_;
    Bytes lines_;
    Bytes data_;
};

WriterNeeds png_needs(const Clip& clip);
// Leaves a whole file for each frame in the buffer that it is given.
std::unique_ptr<Packer> png_packer(const Clip& clip);

// An 8-bit file, written whole or not at all.
Failure save_png(const Image& image, bool alpha, const std::string& path);

}  // namespace starwheel
