// libdeflate has no package for Emscripten, so studio/export/deflate.ts stands in for it.
#include "export/png/deflate.h"

#define FROM_STUDIO(name) __attribute__((import_module("studio"), import_name(#name))) name

uint32_t FROM_STUDIO(crc32)(const uint8_t* bytes, size_t size);
// Returns the size of the stream, which `take_deflated` then copies out.
size_t FROM_STUDIO(deflate)(const uint8_t* bytes, size_t size, int level);
void FROM_STUDIO(take_deflated)(uint8_t* stream);

namespace starwheel {
namespace {

class ImportedDeflater final : public Deflater {
public:
    explicit ImportedDeflater(int level) : level_(level) {}

    ByteView compress(ByteView bytes) override {
        stream_.resize(deflate(bytes.data(), bytes.size(), level_));
        take_deflated(stream_.data());
        return stream_;
    }

private:
    int level_;
    Bytes stream_;
};

}  // namespace

uint32_t crc32_of(ByteView bytes) {
    return crc32(bytes.data(), bytes.size());
}

std::unique_ptr<Deflater> make_deflater(int level) {
    return std::make_unique<ImportedDeflater>(level);
}

}  // namespace starwheel
