#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // Property tests draw the same cases every time, unless the caller asks for others.
    static char seeded[] = "RC_PARAMS=seed=1996 max_success=60 noshrink=1";
    if (std::getenv("RC_PARAMS") == nullptr) ::putenv(seeded);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
