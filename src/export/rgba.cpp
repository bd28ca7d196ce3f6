#include "export/direct_writer.h"

namespace starwheel {
namespace {

class RgbaWriter final : public DirectWriter {
public:
    using DirectWriter::DirectWriter;

    std::span<const uint8_t> pack(const Shot& shot,
                                  std::vector<uint8_t>& /*buffer*/) const override {
        return shot.image.bytes();
    }
};

}  // namespace

constexpr Format rgba_format{.name = "rgba", .has_alpha = true, .open = open_direct<RgbaWriter>};

}  // namespace starwheel
