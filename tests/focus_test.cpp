// Stars that are out of focus, wander, cluster or have spikes.
#include <cmath>
#include <complex>
#include <numeric>

#include "engine/planner.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

struct Emitted final : PrimitiveSink {
    Emitted(const Scene& scene, double time_s) {
        Planner planner(scene, {});
        for (const Job& job : planner.plan(time_s).layers.jobs)
            job.animation->emit(job.index, *this);
    }
    void add(size_t /*brush*/, std::span<const Point> /*points*/) override {}
    void add(size_t /*brush*/, std::span<const Sprite> /*sprites*/) override {}
    void add(size_t /*brush*/, std::span<const Streak> more) override {
        streaks.insert(streaks.end(), more.begin(), more.end());
    }
    void add(size_t /*brush*/, std::span<const Dot> more) override {
        for (const Dot& dot : more) {
            if (dot.spot.x > 0 && dot.spot.x < 1920 && dot.spot.y > 0 && dot.spot.y < 1080)
                dots.push_back(dot.spot);
        }
    }

    // The distance from each dot of one picture to the nearest other dot of this one.
    [[nodiscard]] std::vector<double> gaps_from(const Emitted& other) const {
        std::vector<double> gaps;
        for (const Spot& from : other.dots) {
            double least = 1e9;
            for (const Spot& to : dots)
                least = &to == &from
                            ? least
                            : std::min<double>(least, std::hypot(to.x - from.x, to.y - from.y));
            gaps.push_back(least);
        }
        std::sort(gaps.begin(), gaps.end());
        return gaps;
    }

    std::vector<Spot> dots;
    std::vector<Streak> streaks;
};

double light_in(const Scene& scene) {
    HdrImage image;
    Renderer(scene).draw(1, image);
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                           [](double sum, Pixel<float> pixel) { return sum + pixel.green; });
}

TEST(Focus, BlurredStarsKeepTheirLight) {
    for (const std::string look : {"shape=disc", "shape=glow", "shape=glow halo=0.4 brightness=40",
                                   "blades=5 bokeh_rim=1", "blades=3", "trail=0.3"}) {
        const std::string keys =
            "size=960x540 count=4000 star_size=3 max_size=6 brightness=4 " + look;
        const double sharp = light_in(stars(keys));
        for (const int aperture : {6, 40})
            EXPECT_NEAR(
                light_in(stars(fmt::format("{} focus=0 aperture={}", keys, aperture))) / sharp, 1,
                0.07)
                << look << aperture;
    }
}

TEST(Focus, BlurredSpritesKeepTheirLightAndLoseTheirEdges) {
    Image square{{8, 6}};
    std::fill(square.pixels.begin(), square.pixels.end(), Rgba{255, 255, 255, 255});
    for (const std::string shape : {"shape=bubble", "shape=sprite sprite=a.png"}) {
        const auto scene = [&](int aperture) {
            return layer_of("starfield",
                            fmt::format("size=960x540 count=900 star_size=5 max_size=12 blend=add "
                                        "brightness=2 focus=0 blades=6 aperture={} {}",
                                        aperture, shape),
                            square);
        };
        for (const int aperture : {4, 60})
            EXPECT_NEAR(light_in(scene(aperture)) / light_in(scene(0)), 1, 0.07)
                << shape << aperture;
        const auto steepest = [&](int aperture) {
            const Image image = picture(scene(aperture), 1);
            int most = 0;
            for (int x = 1; x < 960; ++x)
                most = std::max(most, image.row(270)[x].green - image.row(270)[x - 1].green);
            return most;
        };
        EXPECT_LT(steepest(60), steepest(0) / 2) << shape;
    }
}

TEST(Spin, SpritesKeepTheirLightAndCloseTheLoop) {
    Image bar{{16, 4}};
    std::fill(bar.pixels.begin(), bar.pixels.end(), Rgba{255, 255, 255, 255});
    const auto scene = [&](const std::string& keys) {
        return layer_of(
            "starfield",
            "size=480x270 loop=3 count=200 speed=0 rings=1 blend=add shape=sprite sprite=a.png " +
                keys,
            bar);
    };
    for_each_target([&] {
        EXPECT_NEAR(light_in(scene("sprite_tilt=180")) / light_in(scene("")), 1, 0.02);
        EXPECT_TRUE(same_pixels(picture(scene("sprite_tilt=0.001"), 1), picture(scene(""), 1), 2));
    });
    for (const char* spin : {"sprite_spin=20", "sprite_spin=200"}) {
        EXPECT_GT(difference(picture(scene(spin), 0), picture(scene(spin), 0.5)), 50'000) << spin;
        EXPECT_TRUE(wraps_smoothly(scene(spin), 0.004)) << spin;
    }
}

TEST(Focus, BlurGrowsWithTheDistanceFromIt) {
    // The one plane lies halfway into the field.
    const auto radius = [](double focus) {
        return Emitted(stars(fmt::format(
                           "rings=1 speed=0 count=30 brightness=3 star_size=1 aperture=20 focus={}",
                           focus)),
                       0)
            .dots.at(0)
            .radius;
    };
    EXPECT_NEAR(radius(0.5), 1 / 0.55, 0.01);
    EXPECT_NEAR(radius(0), 10, 0.01);
    EXPECT_NEAR(radius(0.75), 20.0 / 3, 0.01);
}

TEST(Focus, BladesGiveAnApertureCorners) {
    for (const int blades : {3, 6, 9}) {
        const Aperture aperture(blades, 0);
        int corners = 0;
        const auto at = [&](int degree) {
            return aperture.distance(std::cos(float(degree) * 0.0174533F),
                                     std::sin(float(degree) * 0.0174533F));
        };
        for (int degree = 0; degree < 360; ++degree) {
            corners += at(degree) < at(degree - 1) && at(degree) <= at(degree + 1);
            EXPECT_GE(at(degree) * aperture.reach, 0.999F);
        }
        EXPECT_EQ(corners, blades);
    }
}

TEST(Wander, EachStarGoesItsOwnWayAndTheLoopCloses) {
    const std::string still = "count=100 speed=0 rings=1 loop=5 ";
    const std::vector<double> moved =
        Emitted(stars(still), 1).gaps_from(Emitted(stars(still + "wander=10"), 1));
    EXPECT_LT(moved[moved.size() / 10], 6);
    EXPECT_GT(moved[moved.size() * 9 / 10], 11);
    for (const char* effect : {"starfield", "polar"})
        EXPECT_TRUE(wraps_smoothly(
            layer_of(effect, "size=320x180 loop=5 wander=60 wander_period=3 star_size=9"), 0.002))
            << effect;
}

TEST(Clusters, StarsGatherWithoutChangingInNumber) {
    const Emitted even(stars("count=2000"), 1);
    const Emitted gathered(stars("count=2000 clusters=1"), 1);
    EXPECT_NEAR(double(gathered.dots.size()) / double(even.dots.size()), 1, 0.1);
    EXPECT_LT(gathered.gaps_from(gathered)[400], 0.75 * even.gaps_from(even)[400]);
    for (const char* motion : {"speed=0.3", "speed=0 drift=300", "tile=true drift=40"})
        EXPECT_TRUE(wraps_smoothly(
            stars(std::string("size=320x180 star_size=5 clusters=1 ") + motion), 0.002))
            << motion;
}

TEST(Spikes, BelongToTheFewBrightestAndVary) {
    const std::string keys = "count=2000 brightness=16 magnitudes=1 spikes=10 ";
    const size_t all = Emitted(stars(keys), 1).streaks.size();
    EXPECT_LT(Emitted(stars(keys + "spike_share=0.02"), 1).streaks.size(), all / 15);
    const Emitted varied(stars(keys + "spike_share=0.02 spike_spread=1"), 1);
    const auto length = [&](size_t i) {
        return std::hypot(varied.streaks.at(i).head.x - varied.streaks[i].tail.x,
                          varied.streaks[i].head.y - varied.streaks[i].tail.y);
    };
    EXPECT_GT(std::abs(length(0) - length(2)), 0.1);
}

}  // namespace
}  // namespace starwheel::test
