#include "export/direct_writer.h"

namespace starwheel {
namespace {

class RgbaWriter final : public DirectWriter {
public:
    using DirectWriter::DirectWriter;

    std::span<const uint8_t> pack(const Image& image,
                                  std::vector<uint8_t>& /*buffer*/) const override {
        return image.bytes();
    }
};

Result<std::unique_ptr<Writer>> open_rgba(const Clip& /*clip*/, Output& output,
                                          const Cancel& cancel) {
    return std::unique_ptr<Writer>(std::make_unique<RgbaWriter>(output, cancel));
}

}  // namespace

constexpr Format rgba_format{.name = "rgba", .has_alpha = true, .open = open_rgba};

}  // namespace starwheel
