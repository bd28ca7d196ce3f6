#pragma once

// A kernel includes this before Highway, to be compiled for 512-bit vectors too. Those that wait
// for memory, or work on single cells, gain nothing from them.
#ifdef STARWHEEL_SIMD_TARGETS
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | STARWHEEL_SIMD_TARGETS))
#endif
