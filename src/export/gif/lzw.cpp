#include "export/gif/lzw.h"

#include <algorithm>
#include <cstring>

namespace starwheel {
namespace {

// Lowest bit first.
struct BitWriter {
    uint8_t* next;
    uint64_t pending = 0;
    int count = 0;

    void put(uint32_t code, int width) {
        pending |= uint64_t{code} << count;
        count += width;
        if (count < 32) return;
        for (int i = 0; i < 4; ++i) next[i] = static_cast<uint8_t>(pending >> 8 * i);
        next += 4;
        pending >>= 32;
        count -= 32;
    }

    void flush() {
        for (; count > 0; count -= 8, pending >>= 8) *next++ = static_cast<uint8_t>(pending);
    }
};

const uint8_t* end_of_run(const uint8_t* next, const uint8_t* end, uint8_t index) {
    const uint64_t eight = index * uint64_t{0x0101010101010101};
    while (end - next >= 8 && std::memcmp(next, &eight, 8) == 0) next += 8;
    while (next < end && *next == index) ++next;
    return next;
}

}  // namespace

void LzwCoder::compress(ByteView indices, int bits, uint8_t common, Bytes& out) {
    // At worst each index is a code of 12 bits, with a clear now and then.
    packed_.resize(indices.size() * 8 / 5 + 16);
    BitWriter writer{packed_.data()};
    uint32_t* const table = table_.data();
    const uint32_t clear_code = 1U << bits;
    uint32_t next_code = 0;
    int width = bits + 1;
    size_t longest_run = 0;
    const auto clear = [&] {
        writer.put(clear_code, width);
        std::fill_n(table, table_size, 0);
        next_code = clear_code + 2;
        width = bits + 1;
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
            code = table[slot] % most_codes;
        }
        writer.put(code, width);
        // The decoder adds a string after every code, the last too.
        if (next_code == 1U << width && width < 12) ++width;
        if (next == end) break;
        if (next_code == most_codes) {
            clear();
        } else if (is_longest_run) {
            run_codes_[++longest_run] = static_cast<uint16_t>(next_code++);
        } else {
            table[slot] = key << 12 | next_code++;
        }
    }
    writer.put(clear_code + 1, width);
    writer.flush();

    out.push_back(static_cast<uint8_t>(bits));
    for (const uint8_t* block = packed_.data(); block < writer.next; block += 255) {
        const auto length = static_cast<uint8_t>(std::min<ptrdiff_t>(writer.next - block, 255));
        out.push_back(length);
        append(out, {block, length});
    }
    out.push_back(0);
}

}  // namespace starwheel
