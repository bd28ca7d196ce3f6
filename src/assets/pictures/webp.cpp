#include <webp/demux.h>

#include <cstring>
#include <memory>

#include "assets/pictures/codecs.h"

namespace starwheel {
namespace {

std::string webp_chunk(const WebPDemuxer* demuxer, const char* name) {
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(demuxer, name, 1, &found) == 0) return {};
    std::string bytes(found.chunk.bytes, found.chunk.bytes + found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return bytes;
}

}  // namespace

Result<StoredPicture> decode_webp(std::string_view file) {
    const WebPData data{reinterpret_cast<const uint8_t*>(file.data()), file.size()};
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> demuxer(
        WebPDemuxPartial(&data, &state), WebPDemuxDelete);
    if (state == WEBP_DEMUX_PARSE_ERROR) return damaged("its chunks are not those of a WebP");
    if (state != WEBP_DEMUX_DONE) return cut_short();
    const Size size{static_cast<int>(WebPDemuxGetI(demuxer.get(), WEBP_FF_CANVAS_WIDTH)),
                    static_cast<int>(WebPDemuxGetI(demuxer.get(), WEBP_FF_CANVAS_HEIGHT))};
    if (auto failure = check_bitmap_size(size)) return *failure;

    // This decoder reads still pictures too, and gives straight RGBA by default.
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    uint8_t* pixels = nullptr;
    int time_ms = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &pixels, &time_ms) == 0)
        return damaged("its pixels cannot be decoded");

    StoredPicture picture{.bitmap = {{size}}, .exif = webp_chunk(demuxer.get(), "EXIF")};
    std::memcpy(picture.bitmap.image.pixels.data(), pixels, size.area() * sizeof(Rgba));
    picture.color_tags.icc_profile = webp_chunk(demuxer.get(), "ICCP");
    return picture;
}

}  // namespace starwheel
