#pragma once

#include <vector>

#include "effects/shader_data.h"

namespace starwheel {

// Two fields of cloud that wrap on both axes, laid out so that one load of two entries gives all
// four corners of a texel.
class CloudTable {
public:
    // A corner and the one below it. Each word has both fields, from `pack_pair`.
    using Entry = std::array<int32_t, 2>;

    // A row has this many entries more than its side. The first repeats the row's start, and the
    // rest keep a column out of any one set of the cache.
    static constexpr int row_padding = 8;
    static constexpr int side_bits = 9;
    static constexpr int side = 1 << side_bits;
    // There is also a copy with this many fewer bits, for where the texels are too fine to show.
    static constexpr int coarse_bits = 3;

    CloudTable(uint64_t seed, float roughness, float wisps);

    [[nodiscard]] const Entry* fine() const { return fine_.data(); }
    [[nodiscard]] const Entry* coarse() const { return coarse_.data(); }

private:
    std::vector<Entry> fine_;
    std::vector<Entry> coarse_;
};

}  // namespace starwheel
