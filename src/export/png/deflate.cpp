#include "export/png/deflate.h"

#include <libdeflate.h>

#include <new>

namespace starwheel {
namespace {

class Libdeflater final : public Deflater {
public:
    explicit Libdeflater(int level)
        : compressor_(libdeflate_alloc_compressor(level), libdeflate_free_compressor) {
        if (!compressor_) throw std::bad_alloc();
    }

    ByteView compress(ByteView bytes) override {
        // Only the part that is used is ever touched.
        if (const size_t bound = libdeflate_zlib_compress_bound(nullptr, bytes.size());
            bound > capacity_) {
            buffer_ = std::make_unique_for_overwrite<uint8_t[]>(bound);
            capacity_ = bound;
        }
        return {buffer_.get(), libdeflate_zlib_compress(compressor_.get(), bytes.data(),
                                                        bytes.size(), buffer_.get(), capacity_)};
    }

private:
    std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
    std::unique_ptr<uint8_t[]> buffer_;
    size_t capacity_ = 0;
};

}  // namespace

uint32_t crc32_of(ByteView bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::unique_ptr<Deflater> make_deflater(int level) {
    return std::make_unique<Libdeflater>(level);
}

}  // namespace starwheel
