#include "export/gif/lzw.h"

#include <algorithm>
#include <cstring>

namespace starwheel {
namespace {

const uint8_t* end_of_run(const uint8_t* next, const uint8_t* end, uint8_t index) {
    const uint64_t eight = index * uint64_t{0x0101010101010101};
    while (end - next >= 8 && std::memcmp(next, &eight, 8) == 0) next += 8;
    while (next < end && *next == index) ++next;
    return next;
}

}  // namespace

void LzwCoder::compress(ByteView indices, int bits, uint8_t common, Bytes& out) {
    CodeWriter writer(indices.size(), bits, packed_);
    uint32_t* const table = table_.data();
    size_t longest_run = 0;
    const auto clear = [&] {
        writer.clear();
        std::fill_n(table, table_size, 0);
        run_codes_[longest_run = 1] = common;
    };
    clear();

    const uint8_t* next = indices.data();
    const uint8_t* const end = next + indices.size();
    while (true) {
        uint32_t code = *next++;
        bool is_longest_run = false;
        if (code == common) {
            const uint8_t* const first = next - 1;
            next = end_of_run(next, first + std::min(longest_run, static_cast<size_t>(end - first)),
                              common);
            code = run_codes_[static_cast<size_t>(next - first)];
            is_longest_run = next < end && *next == common;
        }
        uint32_t key = 0;
        size_t slot = 0;
        for (; next < end && !is_longest_run; ++next) {
            // The multiplication need not wait for the code.
            key = code << 8 | *next;
            slot = code ^ (*next * 0x9e3779b1U >> 18);
            while (table[slot] != 0 && table[slot] >> 12 != key) slot = (slot + 4099) % table_size;
            if (table[slot] == 0) break;
            code = table[slot] % most_lzw_codes;
        }
        writer.put(code);
        if (next == end) break;
        if (writer.is_full()) {
            clear();
        } else if (is_longest_run) {
            run_codes_[++longest_run] = writer.new_code();
        } else {
            table[slot] = key << 12 | writer.new_code();
        }
    }
    writer.finish(out);
}

}  // namespace starwheel
