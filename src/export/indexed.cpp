#include <fmt/format.h>

#include "export/direct_writer.h"

namespace starwheel {
namespace {

class IndexedWriter final : public DirectWriter {
public:
    using DirectWriter::DirectWriter;

    std::span<const uint8_t> pack(const Shot& shot,
                                  std::vector<uint8_t>& /*buffer*/) const override {
        return shot.indexed->indices;
    }
};

Failure check_indexed(const Clip& clip) {
    if (clip.indexed_size.area() == 0)
        return Error{"only the classics have palette indices", "use rgba", {"--format indexed"}};
    if (clip.size == clip.indexed_size) return std::nullopt;
    return Error{fmt::format("indices are written at the classic's own size, {}",
                             to_string(clip.indexed_size)),
                 "leave out the size",
                 {"--format indexed"}};
}

}  // namespace

constexpr Format indexed_format{
    .name = "indexed", .check = check_indexed, .open = open_direct<IndexedWriter>};

}  // namespace starwheel
