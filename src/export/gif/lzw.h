#pragma once

#include <array>
#include <vector>

#include "export/gif/code_writer.h"

namespace starwheel {

// GIF's LZW. It takes a run of the commonest index in one step, and gives the same bytes as a
// coder that does not.
class LzwCoder {
public:
    // Appends the code size and the blocks of data. The indices have `bits` bits, at least 2.
    void compress(ByteView indices, int bits, uint8_t common, Bytes& out);

private:
    static constexpr size_t table_size = size_t{4} * most_lzw_codes;

    // A string's prefix and last index above its code, by their hash; 0 is empty.
    std::vector<uint32_t> table_ = std::vector<uint32_t>(table_size);
    std::array<uint16_t, most_lzw_codes> run_codes_ = {};  // By the run's length.
    Bytes packed_;
};

}  // namespace starwheel
