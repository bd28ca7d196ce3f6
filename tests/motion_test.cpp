#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <set>

#include "support/pictures.h"

namespace starwheel::test {
namespace {

using Point2 = std::complex<double>;

constexpr double degree = std::numbers::pi / 180;
constexpr double field_depth = 0.9;  // At the default field of view.
constexpr double far_radius = 2;

// A disc's radius gives away its depth.
struct Star {
    Point2 place;  // From the middle of the frame.
    double depth;
    double level;

    [[nodiscard]] Point2 in_world() const { return place * depth; }
};

struct Sky final : PrimitiveSink {
    Sky(const std::string& overrides, double time_s) {
        const Scene scene =
            stars(fmt::format("star_size={} max_size=500 count=600 {}", far_radius, overrides));
        const Timing timing = timing_of(scene);
        middle = Point2(timing.size.width, timing.size.height) / 2.0;
        const auto animation =
            scene.layers[0].effect->animate({timing.size, timing.loop_s(), uint64_t(scene.seed)});
        FramePlan plan;
        animation->plan(timing.reduce(time_s), 1, plan);
        for (const Job& job : plan.jobs) animation->emit(job.index, *this);
    }

    void add(size_t /*brush*/, std::span<const Point> /*points*/) override {}
    void add(size_t /*brush*/, std::span<const Sprite> /*sprites*/) override {}
    void add(size_t /*brush*/, std::span<const Streak> more) override {
        streaks.insert(streaks.end(), more.begin(), more.end());
    }
    void add(size_t /*brush*/, std::span<const Dot> dots) override {
        for (const Dot& dot : dots) {
            const Star star{Point2(dot.spot.x, dot.spot.y) - middle, far_radius / dot.spot.radius,
                            dot.spot.level / full_level};
            all.push_back(star);
            if (std::abs(star.place.real()) < middle.real() &&
                std::abs(star.place.imag()) < middle.imag())
                on_screen.push_back(star);
        }
    }

    [[nodiscard]] const Star& nearest_to(const Star& star) const {
        const auto gap = [&](const Star& other) {
            return std::abs(other.place - star.place) + 2000 * std::abs(other.depth - star.depth);
        };
        return *std::min_element(all.begin(), all.end(),
                                 [&](const Star& a, const Star& b) { return gap(a) < gap(b); });
    }

    Point2 middle;
    std::vector<Star> all;
    std::vector<Star> on_screen;
    std::vector<Streak> streaks;
};

struct Motion {
    double speed;
    double drift;
    double roll;
};

void expect_motion(const Motion& motion, double loop_s, double time_s) {
    constexpr double step_s = 0.002;
    const std::string overrides =
        fmt::format("count=200 loop={} speed={} drift={} drift_angle=30 roll={}", loop_s,
                    motion.speed, motion.drift, motion.roll);
    SCOPED_TRACE(fmt::format("{} at {} s", overrides, time_s));
    const Sky before(overrides, time_s);
    const Sky after(overrides, time_s + step_s);
    int followed = 0;
    for (const Star& star : before.on_screen) {
        if (star.level < 0.02) continue;
        const Point2 velocity = std::polar(1.0, -30 * degree) * motion.drift +
                                Point2(0, motion.roll * degree) * star.in_world();
        const double depth = star.depth - motion.speed * field_depth * step_s;
        const Point2 expected = star.in_world() + velocity * step_s;
        if (std::abs(star.place.real()) > 940 || std::abs(star.place.imag()) > 520) continue;
        const Star& moved = after.nearest_to({expected / depth, depth, 0});
        ASSERT_NEAR(moved.depth, depth, 1e-6 + 0.005 * std::abs(depth - star.depth));
        ASSERT_LT(std::abs(moved.in_world() - expected),
                  1e-3 + 0.005 * std::abs(velocity) * step_s);
        ASSERT_NEAR(std::sqrt(moved.level), std::sqrt(star.level), 0.06) << "no star pops";
        ++followed;
    }
    EXPECT_GT(followed, 100);
}

TEST(Motion, StarsMoveAsAskedInALoopOfAnyLength) {
    const Motion motions[] = {{0.4, 0, 0}, {-0.4, 0, 0},   {0.013, 0, 0},
                              {0, 55, 0},  {0, -900, 0},   {0, 0, 45},
                              {0, 0, -17}, {0.05, 30, 11}, {-0.7, 140, -80}};
    for (const Motion& motion : motions) {
        for (const double loop_s : {0.5, 1.3, 8.0, 77.7, 600.0}) {
            for (const double time_s : {0.37 * loop_s, loop_s - 0.001})
                expect_motion(motion, loop_s, time_s);
        }
        expect_motion(motion, 0, 3e6);
    }
}

// Stars of `a` that have a twin in `b`: the same place across the world, but not the same star.
int twins(const Sky& a, const Sky& b) {
    int count = 0;
    for (const Star& star : a.on_screen) {
        count += std::any_of(b.on_screen.begin(), b.on_screen.end(),
                             [&](const Star& other) {
                                 return &other != &star &&
                                        std::abs(other.in_world() - star.in_world()) < 0.01;
                             })
                     ? 1
                     : 0;
    }
    return count;
}

TEST(Motion, ASlowFieldInAShortLoopHasNoStringsOfBeads) {
    for (const char* overrides :
         {"speed=0.02 loop=0.5", "speed=0.05 loop=2", "speed=-0.04 loop=8"}) {
        const Sky sky(overrides, 0.3);
        EXPECT_EQ(twins(sky, sky), 0) << overrides;
    }
    const Sky far_apart("speed=0.05 loop=8", 0.3);
    EXPECT_GT(twins(far_apart, far_apart), 50) << "the measure finds copies where they are allowed";

    const Sky sliding("speed=0 drift=40 loop=8", 0.3);
    for (const Star& a : sliding.on_screen) {
        for (const Star& b : sliding.on_screen) {
            if (&a != &b && a.depth == b.depth &&
                std::abs(a.place.imag() - b.place.imag()) < 0.001) {
                EXPECT_GT(std::abs(a.place - b.place), 0.7 * 1920);
            }
        }
    }
}

TEST(Motion, WithoutALoopNothingRepeats) {
    const Sky first("speed=0.5 loop=0", 0);
    EXPECT_GT(twins(first, Sky("speed=0.5 loop=0", 0.1)), 400)
        << "the measure finds the same stars a moment later";
    for (const double time_s :
         {2.0, 4.0, 8.0, 16.0, 60.0, 600.0, 3600.0, 65536.0, 86400.0, 0x1p29}) {
        const Sky later("speed=0.5 loop=0", time_s);
        EXPECT_GT(later.on_screen.size(), 500U);
        EXPECT_EQ(twins(first, later), 0) << time_s;
    }
}

TEST(Motion, CountIsTheMeanNumberOnScreen) {
    for (const char* overrides :
         {"", "speed=0", "speed=0.01", "speed=0 drift=300", "roll=30 drift=70", "fov=10",
          "center_x=-1", "sway=300 bend=200", "size=1080x3000", "tunnel=900",
          "tunnel=2000 rings=20", "rings=3 speed=0"}) {
        double mean = 0;
        for (int i = 0; i < 10; ++i)
            mean += double(Sky(fmt::format("count=2000 depth_fade=0.02 {}", overrides), 0.77 * i)
                               .on_screen.size()) /
                    10;
        EXPECT_NEAR(mean, 2000, 80) << overrides;
    }
}

TEST(Motion, DensityIsEvenOverAFrameOfAnyShape) {
    for (const char* size : {"1920x1080", "7680x1080", "1080x3840"}) {
        for (const char* motion : {"", "speed=0.01 roll=33", "speed=0 drift=200 drift_angle=70",
                                   "center_x=1.5 sway=400"}) {
            const Sky sky(fmt::format("count=32000 size={} {}", size, motion), 3.3);
            int tiles[4][4] = {};
            for (const Star& star : sky.on_screen)
                ++tiles[int(2 + 2 * star.place.imag() / sky.middle.imag())]
                       [int(2 + 2 * star.place.real() / sky.middle.real())];
            for (const auto& row : tiles) {
                for (const int count : row) EXPECT_NEAR(count, 2000, 160) << size << ' ' << motion;
            }
        }
    }
}

TEST(Motion, TheClearZoneIsEmptyAndATunnelIsHollow) {
    for (const Star& star : Sky("count=5000 clear_zone=120", 1).all)
        ASSERT_GT(std::abs(star.in_world()), 119.9);
    const Sky tunnel("tunnel=1000 tunnel_wall=0.2", 1);
    ASSERT_GT(tunnel.all.size(), 500U);
    for (const Star& star : tunnel.all) ASSERT_NEAR(std::abs(star.in_world()), 100, 20.01);
}

TEST(Motion, TheClearZoneFollowsADriftingCamera) {
    const auto near_middle = [](const Star& star) { return std::abs(star.in_world()) < 60; };
    const Sky sky("count=5000 clear_zone=120 speed=0.01 drift=200 loop=0", 1);
    EXPECT_GT(std::count_if(sky.all.begin(), sky.all.end(), near_middle), 30);
}

TEST(Motion, ATunnelsRingsStayWholeInAShortLoop) {
    const Sky sky("tunnel=400 tunnel_wall=0 rings=20 speed=0.1 loop=1", 0.3);
    std::map<double, std::set<double>> levels_by_depth;
    for (const Star& star : sky.all) levels_by_depth[star.depth].insert(star.level);
    EXPECT_NEAR(double(levels_by_depth.size()), 20, 1);
    for (const auto& [depth, levels] : levels_by_depth) EXPECT_EQ(levels.size(), 1U) << depth;
}

TEST(Motion, TheVanishingPointMovesAndSways) {
    const auto axis = [](const std::string& overrides, double time_s) {
        const Sky sky("tunnel=100 tunnel_wall=0 rings=1 speed=0 " + overrides, time_s);
        Point2 sum;
        for (const Star& star : sky.all) sum += star.place;
        return sum / double(sky.all.size());
    };
    EXPECT_LT(std::abs(axis("center_x=0.25 center_y=0.75", 0) - Point2(-480, 270)), 0.1);
    EXPECT_LT(std::abs(axis("sway=200", 2) - Point2(200, 0)), 0.1);
    EXPECT_GT(std::abs(axis("bend=200", 0)), 50);
}

TEST(Motion, ASurgePutsNoCornerInATrail) {
    const std::string surge = "{wave='pulse',from=0.2,to=1.1,period=0.5}";
    for (const std::string& motion :
         {"roll=20 speed=" + surge, "drift=150 speed=" + surge,
          std::string("speed=0.5 roll={wave='pulse',from=0,to=90,period=0.5}")}) {
        for (const double time_s : {0.02, 0.1, 0.2}) {
            const Sky sky("count=100 trail=0.26 trail_fade=0 " + motion, time_s);
            const auto way = [](const Streak& streak) {
                return Point2(streak.tail.x - streak.head.x, streak.tail.y - streak.head.y);
            };
            int joints = 0;
            int corners = 0;
            for (size_t i = 1; i < sky.streaks.size(); ++i) {
                const Streak& streak = sky.streaks[i];
                const Spot& before = sky.streaks[i - 1].tail;
                if (!streak.head_is_joint || before.x != streak.head.x || streak.tail.level < 100 ||
                    sky.streaks[i - 1].head.level < 100)
                    continue;
                ++joints;
                corners += std::abs(std::arg(way(streak) / way(sky.streaks[i - 1]))) > 12 * degree;
            }
            EXPECT_GT(joints, 50) << motion;
            // Drift and approach cancel at one place, where paths truly turn.
            EXPECT_LE(corners, joints / 50) << motion << " at " << time_s;
        }
    }
}

TEST(Motion, TrailsFollowTheCurvedPathThatStarsTook) {
    const std::string motion = "count=60 speed=0.1 roll=90 drift=40 sway=60 loop=0 ";
    const Sky trails(motion + "trail=0.5", 5);
    std::vector<Star> history;
    for (int i = 0; i <= 500; ++i) {
        const Sky then(motion, 5 - i * 0.001);
        history.insert(history.end(), then.all.begin(), then.all.end());
    }
    int checked = 0;
    for (const Streak& streak : trails.streaks) {
        const Point2 middle =
            Point2(streak.head.x + streak.tail.x, streak.head.y + streak.tail.y) / 2.0 -
            trails.middle;
        if (std::abs(middle) > 500 || std::min(streak.head.level, streak.tail.level) < 100)
            continue;
        EXPECT_TRUE(std::any_of(history.begin(), history.end(), [&](const Star& star) {
            return std::norm(star.place - middle) < 1;
        }));
        ++checked;
    }
    EXPECT_GT(checked, 150);
}

TEST(Motion, MagnitudesGiveManyFaintStarsAndFewBrightOnes) {
    std::vector<double> levels;
    for (const Star& star : Sky("count=5000 speed=0 far_brightness=1 magnitudes=1", 0).all)
        levels.push_back(star.level);
    std::sort(levels.begin(), levels.end());
    EXPECT_LT(levels[levels.size() / 2], 0.5);
    EXPECT_GT(levels[levels.size() * 99 / 100], 3);
}

TEST(Motion, StarsTwinkleEachInItsOwnTime) {
    const Sky first("speed=0 far_brightness=1 twinkle=0.5", 0);
    const Sky second("speed=0 far_brightness=1 twinkle=0.5", 0.4);
    ASSERT_EQ(first.all.size(), second.all.size());
    int brighter = 0;
    for (size_t i = 0; i < first.all.size(); ++i) {
        ASSERT_NEAR(first.all[i].level, 0.625, 0.376);
        brighter += second.all[i].level > first.all[i].level ? 1 : 0;
    }
    EXPECT_NEAR(brighter, 300, 50);
}

}  // namespace
}  // namespace starwheel::test
