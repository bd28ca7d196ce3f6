// A vector that is put together from blocks of 128 bits.
#if defined(STARWHEEL_BASE_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_BASE_BLOCKS_INL_H
#undef STARWHEEL_BASE_BLOCKS_INL_H
#else
#define STARWHEEL_BASE_BLOCKS_INL_H
#endif

#include <hwy/highway.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// `block` takes a block's number. A load for each block is several times as fast as a gather.
template <class Tag, class Block>
HWY_INLINE hn::Vec<Tag> from_blocks(Tag tag, const Block& block, size_t first = 0) {
    constexpr size_t count = hn::MaxLanes(Tag{}) * sizeof(hn::TFromD<Tag>) / 16;
    if constexpr (count == 1) {
        return block(first);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, from_blocks(half, block, first + count / 2),
                           from_blocks(half, block, first));
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
