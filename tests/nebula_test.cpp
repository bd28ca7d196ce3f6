#include <gtest/gtest.h>

#include <cmath>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

// The correlation of the picture's detail with itself, moved by this much.
double likeness(const Image& image, int across, int down) {
    const auto detail = [&](int x, int y) {
        return image.row(y)[x + 2].blue - image.row(y)[x].blue;
    };
    double both = 0, first = 0, second = 0;
    for (int y = 0; y + down < image.size.height; ++y) {
        for (int x = 0; x + across + 2 < image.size.width; ++x) {
            const double a = detail(x, y), b = detail(x + across, y + down);
            both += a * b, first += a * a, second += b * b;
        }
    }
    return both / std::sqrt(first * second);
}

TEST(Nebula, NeverRepeatsWithoutTile) {
    for (const char* flags : {"size=480x135", "size=135x480", "size=240x135 cloud_size=200",
                              "size=240x135 cloud_size=150 loop=0", "size=1200x30"}) {
        const Image image = picture(layer_of("nebula", std::string(flags) + " density=0.8"), 1);
        for (int shift = 16; shift < 0.85 * image.size.width; ++shift)
            ASSERT_LT(likeness(image, shift, 0), 0.4) << flags << ' ' << shift;
        for (int shift = 16; shift < 0.85 * image.size.height; ++shift)
            ASSERT_LT(likeness(image, 0, shift), 0.4) << flags << ' ' << shift;
    }
}

TEST(Nebula, AWiderFrameHasTheSameCloudsInItsMiddle) {
    const Image usual = picture(layer_of("nebula", "size=320x180 density=0.8"), 0);
    const Image wide = picture(layer_of("nebula", "size=640x180 density=0.8"), 0);
    Image pair{{200, 180}};
    for (int y = 0; y < 180; ++y) {
        std::copy_n(usual.row(y) + 110, 100, pair.row(y));
        std::copy_n(wide.row(y) + 270, 100, pair.row(y) + 100);
    }
    EXPECT_GT(likeness(pair, 100, 0), 0.8);
}

}  // namespace
}  // namespace starwheel::test
