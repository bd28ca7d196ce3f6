#include "raster/convert.h"

namespace starwheel {
namespace {

template <class From, class To, class Change>
void change_levels(const Picture<From>& from, Picture<To>& to, const Change& change) {
    to.resize(from.size);
    const auto* const levels = reinterpret_cast<const From*>(from.pixels.data());
    std::transform(levels, levels + 4 * from.pixels.size(), reinterpret_cast<To*>(to.pixels.data()),
                   change);
}

}  // namespace

void change_depth(const Image& from, DeepImage& to) {
    change_levels(from, to, [](uint8_t level) { return static_cast<uint16_t>(level * 257); });
}

void change_depth(const DeepImage& from, Image& to) {
    change_levels(from, to, [](uint16_t level) {
        return static_cast<uint8_t>((level - (level >> 8) + 128) >> 8);
    });
}

}  // namespace starwheel
