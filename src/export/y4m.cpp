#include <fmt/format.h>

#include <algorithm>

#include "export/direct_writer.h"
#include "raster/yuv.h"

namespace starwheel {
namespace {

class Y4mWriter final : public DirectWriter {
public:
    using DirectWriter::DirectWriter;

    std::span<const uint8_t> pack(const Shot& shot, std::vector<uint8_t>& buffer) const override {
        constexpr std::string_view marker = "FRAME\n";
        buffer.resize(marker.size() + yuv420_bytes(shot.image.size));
        std::copy(marker.begin(), marker.end(), buffer.begin());
        to_yuv420(shot.image, std::span(buffer).subspan(marker.size()));
        return buffer;
    }
};

Result<std::unique_ptr<Writer>> open_y4m(const Clip& clip, Output& output, const Cancel& cancel) {
    const std::string header =
        fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                    clip.size.width, clip.size.height, clip.fps.numerator, clip.fps.denominator);
    if (auto failure = output.write(std::vector<uint8_t>(header.begin(), header.end()), cancel))
        return *failure;
    return std::unique_ptr<Writer>(std::make_unique<Y4mWriter>(output, cancel));
}

}  // namespace

constexpr Format y4m_format{.name = "y4m", .is_video = true, .open = open_y4m};

}  // namespace starwheel
