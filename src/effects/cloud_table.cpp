#include "effects/cloud_table.h"

#include "effects/nebula/clouds.h"

namespace starwheel {

CloudTable::CloudTable(uint64_t seed, float roughness, float wisps) {
    const Clouds clouds(seed, roughness, wisps, {1, side}, {1, side});
    entries_.reserve(size_t{side} * side);
    for (size_t y = 0; y < side; ++y) {
        const Clouds::Sample* const top = clouds.texels() + y * clouds.stride();
        const Clouds::Sample* const bottom = top + clouds.stride();
        for (size_t x = 0; x < side; ++x) {
            entries_.push_back({pack_segment(top[x].gas, top[x + 1].gas),
                                pack_segment(bottom[x].gas, bottom[x + 1].gas),
                                pack_segment(top[x].dust, top[x + 1].dust),
                                pack_segment(bottom[x].dust, bottom[x + 1].dust)});
        }
    }
}

}  // namespace starwheel
