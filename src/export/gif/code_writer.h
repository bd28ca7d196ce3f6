#pragma once

#include <algorithm>
#include <cstddef>

#include "export/bytes.h"

namespace starwheel {

inline constexpr uint32_t most_lzw_codes = 4096;

// Writes one picture's LZW codes, each as wide as the decoder's table then needs.
class CodeWriter {
public:
    // The indices have `bits` bits, at least 2. It works in `scratch`.
    CodeWriter(size_t pixels, int bits, Bytes& scratch) : bits_(bits), width_(bits + 1) {
        // At worst each index is a code of 12 bits, with a clear now and then.
        scratch.resize(pixels * 8 / 5 + 16);
        first_ = next_ = scratch.data();
    }

    // Empties the decoder's table. A picture begins with this.
    void clear() {
        put_bits(1U << bits_);
        next_code_ = (1U << bits_) + 2;
        width_ = bits_ + 1;
    }

    void put(uint32_t code) {
        put_bits(code);
        // The decoder adds a string after every code, the last too.
        if (next_code_ == 1U << width_ && width_ < 12) ++width_;
    }

    [[nodiscard]] bool is_full() const { return next_code_ == most_lzw_codes; }
    // The code that the decoder gives to the last string and the index after it.
    uint16_t new_code() { return static_cast<uint16_t>(next_code_++); }

    // Appends the code size and the blocks of data.
    void finish(Bytes& out) {
        put_bits((1U << bits_) + 1);
        for (; count_ > 0; count_ -= 8, pending_ >>= 8) *next_++ = static_cast<uint8_t>(pending_);
        out.push_back(static_cast<uint8_t>(bits_));
        for (const uint8_t* block = first_; block < next_; block += 255) {
            const auto length = static_cast<uint8_t>(std::min<ptrdiff_t>(next_ - block, 255));
            out.push_back(length);
            append(out, {block, length});
        }
        out.push_back(0);
    }

private:
    // Lowest bit first.
    void put_bits(uint32_t code) {
        pending_ |= uint64_t{code} << count_;
        count_ += width_;
        if (count_ < 32) return;
        for (int i = 0; i < 4; ++i) next_[i] = static_cast<uint8_t>(pending_ >> 8 * i);
        next_ += 4;
        pending_ >>= 32;
        count_ -= 32;
    }

    int bits_;
    int width_;
    uint32_t next_code_ = 0;
    uint8_t* first_;
    uint8_t* next_;
    uint64_t pending_ = 0;
    int count_ = 0;
};

}  // namespace starwheel
