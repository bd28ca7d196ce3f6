#include "effects/cloud_table.h"

#include "base/integer.h"
#include "effects/nebula/clouds.h"

namespace starwheel {
namespace {

template <class Sample>
std::vector<CloudTable::Entry> packed_corners(int side, const Sample& sample) {
    const auto word = [&](int x, int y) {
        const Clouds::Sample corner = sample(x, y);
        return pack_pair(corner.gas, corner.dust);
    };
    std::vector<CloudTable::Entry> entries;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side + CloudTable::row_padding; ++x)
            entries.push_back({word(x, y), word(x, y + 1)});
    }
    return entries;
}

}  // namespace

CloudTable::CloudTable(uint64_t seed, float roughness, float wisps) {
    const Clouds clouds(seed, roughness, wisps, {1, side}, {1, side});
    const auto texel = [&](int x, int y) {
        return clouds.texels()[static_cast<size_t>(wrap(y, side)) * clouds.stride() +
                               static_cast<size_t>(wrap(x, side))];
    };
    fine_ = packed_corners(side, texel);
    coarse_ = packed_corners(side >> coarse_bits, [&](int x, int y) {
        constexpr int block = 1 << coarse_bits;
        Clouds::Sample mean{0, 0};
        for (int i = 0; i < block * block; ++i) {
            const Clouds::Sample part =
                texel(x * block - block / 2 + i % block, y * block - block / 2 + i / block);
            mean.gas += part.gas / (block * block);
            mean.dust += part.dust / (block * block);
        }
        return mean;
    });
}

}  // namespace starwheel
