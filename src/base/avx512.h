#pragma once

// A kernel that works along rows includes this before Highway, to be compiled for 512-bit vectors
// too. Those that stamp cells gain nothing from them.
#ifdef HWY_DISABLED_TARGETS
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128))
#endif
