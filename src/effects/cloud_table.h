#pragma once

#include <vector>

#include "effects/shader_data.h"

namespace starwheel {

// Two fields of cloud that wrap on both axes, packed so that one entry holds all four corners of a
// texel: its top and bottom edges in the first field, then in the second.
class CloudTable {
public:
    static constexpr int side = 512;

    CloudTable(uint64_t seed, float roughness, float wisps);

    [[nodiscard]] const TableEntry* entries() const { return entries_.data(); }

private:
    std::vector<TableEntry> entries_;
};

}  // namespace starwheel
