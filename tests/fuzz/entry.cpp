#include <cstdint>

#include "require.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    starwheel::fuzz::try_input({reinterpret_cast<const char*>(data), size});
    return 0;
}
