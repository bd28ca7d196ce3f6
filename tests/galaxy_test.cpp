#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

Scene galaxy_from_above(const std::string& flags) {
    return layer_of("galaxy", "size=360x360 radius=600 tilt=0 angle=0 " + flags);
}

// The green levels on circles round the middle, clockwise, at each half degree.
constexpr int steps_in_circle = 720;
using Circles = std::vector<std::vector<double>>;

// With `fine`, each level is less the one 3 degrees on, which leaves only small detail.
Circles circles_of(const Image& image, bool fine) {
    Circles circles;
    for (int radius = 60; radius < 150; radius += 3) {
        const auto level = [&](int step) {
            const double angle = 2 * std::numbers::pi * step / steps_in_circle;
            return image
                .row(int(180 + radius * std::sin(angle)))[int(180 + radius * std::cos(angle))]
                .green;
        };
        std::vector<double>& circle = circles.emplace_back();
        for (int step = 0; step < steps_in_circle; ++step)
            circle.push_back(level(step) - (fine ? level(step + 6) : 0));
        const double mean = std::accumulate(circle.begin(), circle.end(), 0.0) / steps_in_circle;
        for (double& value : circle) value -= mean;
    }
    return circles;
}

double covariance(const Circles& before, const Circles& after, int steps) {
    double sum = 0;
    for (size_t i = 0; i < before.size(); ++i) {
        for (int step = 0; step < steps_in_circle; ++step)
            sum += before[i][size_t(step)] *
                   after[i][size_t((step + steps + steps_in_circle) % steps_in_circle)];
    }
    return sum;
}

// The clockwise turn, in degrees, that best takes the picture at one time to that at another.
double turn_between(const Scene& scene, double from_s, double to_s, bool fine) {
    const Circles before = circles_of(picture(scene, from_s), fine);
    const Circles after = circles_of(picture(scene, to_s), fine);
    std::pair<double, int> best;
    for (int steps = -120; steps <= 120; ++steps)
        best = std::max(best, {covariance(before, after, steps), steps});
    return best.second / 2.0;
}

TEST(Galaxy, StarsAndDustTurnAtTheSpeedAskedInAnyLoop) {
    for (const char* part : {"count=0", "brightness=0.05 star_brightness=4 gas=0"}) {
        for (const double loop_s : {0.0, 8.0, 45.0, 100.0}) {
            const Scene scene = galaxy_from_above(fmt::format("{} loop={} speed=4", part, loop_s));
            EXPECT_NEAR(turn_between(scene, 7.5, 8.5, true), 4, 0.5) << part << ' ' << loop_s;
        }
    }
    EXPECT_NEAR(turn_between(galaxy_from_above("loop=20 speed=-3"), 2, 4, true), -6, 0.5);
}

TEST(Galaxy, ArmsMakeOnlyWholeTurnsAndNeverWindUp) {
    EXPECT_NEAR(turn_between(galaxy_from_above("loop=20 speed=4"), 0, 10, false), 0, 5);
    EXPECT_NEAR(turn_between(galaxy_from_above("loop=90 speed=4"), 0, 10, false), 40, 0.5);
    const Scene endless = galaxy_from_above("loop=0 speed=4");
    EXPECT_TRUE(same_pixels(picture(endless, 1), picture(endless, 1 + 1000 * 90), 1));
}

// A cross-fade would halve the variance when it is half done.
TEST(Galaxy, DetailIsAsStrongAtEveryMomentOfTheLoop) {
    const Scene scene = galaxy_from_above("loop=16 speed=2 count=0");
    const auto variance = [&](double time_s) {
        const Circles circles = circles_of(picture(scene, time_s), true);
        return covariance(circles, circles, 0);
    };
    const double first = variance(0);
    for (const double time_s : {2, 4, 6, 8, 12})
        EXPECT_NEAR(variance(time_s), first, 0.2 * first) << time_s;
}

TEST(Galaxy, DetailHasNoSymmetry) {
    const Circles circles = circles_of(picture(galaxy_from_above("loop=16 speed=2"), 4), true);
    const double variance = covariance(circles, circles, 0);
    for (int steps = 16; steps <= steps_in_circle / 2; ++steps)
        ASSERT_LT(covariance(circles, circles, steps), 0.4 * variance) << steps;
}

TEST(Galaxy, FromTheEdgeItIsThinWithADarkLane) {
    const Image image = picture(galaxy_from_above("tilt=90 radius=1200 count=0"), 0);
    const auto light_in_row = [&](int y) {
        double sum = 0;
        for (int x = 220; x < 340; ++x) sum += linear_from_level(image.row(y)[x].green);
        return sum;
    };
    EXPECT_GT(light_in_row(167), 2 * light_in_row(183));
    EXPECT_GT(light_in_row(167), 10 * light_in_row(90));
}

TEST(Galaxy, DustHidesWhatIsBehindIt) {
    const auto darkest = [](const char* dust) {
        int least = 255;
        for (const Rgba pixel :
             picture(galaxy_from_above(fmt::format("background=gray brightness=0 dust={}", dust)),
                     0)
                 .pixels)
            least = std::min<int>(least, pixel.green);
        return least;
    };
    EXPECT_EQ(darkest("0"), 128);
    EXPECT_LT(darkest("1"), 20);
}

TEST(Galaxy, HasTheSameLightAtEverySizeAndOnEveryCpu) {
    const Image small = picture(galaxy_from_above(""), 1);
    const double large = total_light(picture(galaxy_from_above("size=1080x1080"), 1));
    EXPECT_NEAR(9 * total_light(small), large, 0.1 * large);
    for_each_target([&] { EXPECT_TRUE(same_pixels(small, picture(galaxy_from_above(""), 1), 1)); });
}

}  // namespace
}  // namespace starwheel::test
