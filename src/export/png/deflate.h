// What PNG needs of zlib's formats. The program has it from libdeflate, and the browser studio from
// a JavaScript library.
#pragma once

#include <memory>

#include "export/bytes.h"

namespace starwheel {

uint32_t crc32_of(ByteView bytes);

class Deflater {
public:
    virtual ~Deflater() = default;
    // A zlib stream, which lasts until the next call.
    virtual ByteView compress(ByteView bytes) = 0;
};

// The level is from 1, the quickest, to 9.
std::unique_ptr<Deflater> make_deflater(int level);

}  // namespace starwheel
