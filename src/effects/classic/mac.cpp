// Allan's starfield for the Macintosh. Only its description survives.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "effects/classic/common.h"
#include "effects/cycle.h"

namespace starwheel {
namespace {

constexpr std::string_view order_names[] = {"project-first", "move-first"};

struct Mac final : ClassicStars {
    int64_t lens = 256;
    Choice order;
    int64_t trail = 0;
    double roll = 0;

    Mac() : ClassicStars(800, 2, 512) {}

    Params params() override {
        return joined(
            {star_params({16, 32767}, "The depth to which stars return."),
             {{.key = "lens",
               .field = &lens,
               .range = {1, 4096},
               .help = "The constant of projection at 480 rows; it grows with the canvas."},
              {.key = "order",
               .field = &order,
               .choices = order_names,
               .help = "The original projects a star before moving it, which its author called a "
                       "mistake."},
              {.key = "trail",
               .field = &trail,
               .range = {0, 256},
               .unit = "frames",
               .help = "How many earlier frames are left uncleared."},
              {.key = "roll",
               .field = &roll,
               .range = {-10, 10},
               .unit = "degrees/frame",
               .help = "Turns the field clockwise, fitted to whole turns in the loop."}}});
    }

    // A whole number of passes through the depth range, enough for about one turn of roll.
    [[nodiscard]] int64_t period() const {
        const int64_t round = period_of(speed, start_depth);
        const double rounds = roll == 0 ? 1 : 360 / std::abs(roll) / static_cast<double>(round);
        return round * std::llround(std::clamp(rounds, 1.0, 1000.0));
    }
    [[nodiscard]] double turns_per_frame() const {
        return roll == 0
                   ? 0
                   : std::copysign(snapped_hz(std::abs(roll) / 360, static_cast<double>(period())),
                                   roll);
    }

    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        if (!was_fitted(roll, 360 * turns_per_frame())) return {};
        return {.notes = {fmt::format("roll is {:.3g} degrees a frame, to fit the loop",
                                      360 * turns_per_frame())}};
    }
    [[nodiscard]] VideoMode video_mode(Size canvas) const override {
        return VideoMode{.grid = canvas.area() > 0 ? canvas : Size{640, 480},
                         .frames_per_second = 60,
                         .period = period()};
    }
    [[nodiscard]] std::unique_ptr<ClassicProgram> make_program(Size grid,
                                                               uint32_t seed) const override;
};

class MacProgram final : public ClassicProgram {
public:
    MacProgram(const Mac& settings, uint32_t seed)
        : settings_(settings), stars_(static_cast<size_t>(settings.count)) {
        // QuickDraw's random number generator.
        constexpr uint64_t modulus = 0x7fffffff;
        uint64_t state = std::max<uint64_t>(seed % modulus, 1);
        const auto next = [&](int64_t limit) {
            return wrap(static_cast<int64_t>((state = state * 16807 % modulus) & 0xffff), limit);
        };
        for (Star& star : stars_) {
            star.x = static_cast<int16_t>(next(1024) - 512);
            star.y = static_cast<int16_t>(next(1024) - 512);
            star.z = static_cast<int16_t>(next(settings.start_depth) + 1);
        }
    }

    void draw(int64_t frame, KeyScript /*script*/, IndexedImage& screen) override {
        for (int64_t shown = frame - settings_.trail; shown <= frame; ++shown)
            plot(wrap(shown, settings_.period()), screen);
        for (size_t i = 0; i < screen.palette.size(); ++i) {
            const auto grey = static_cast<uint8_t>(i);
            screen.palette[i] = {grey, grey, grey};
        }
    }

private:
    struct Star {
        int16_t x;
        int16_t y;
        int16_t z;
    };

    void plot(int64_t frame, IndexedImage& screen) const {
        const auto depths = static_cast<int>(settings_.start_depth);
        const int64_t lens =
            std::max<int64_t>(settings_.lens * screen.size.shorter_side() / 480, 1);
        // A rotation in 16 fractional bits, which with no roll leaves the arithmetic exact.
        const double angle = 2 * std::numbers::pi *
                             phase_at(settings_.turns_per_frame(), static_cast<double>(frame));
        const int64_t cosine = std::llround(65536 * std::cos(angle));
        const int64_t sine = std::llround(65536 * std::sin(angle));
        for (const Star& star : stars_) {
            const auto depth_at = [&](int64_t when) {
                return wrap(star.z - 1 + when * settings_.step(), depths) + 1;
            };
            const int moved = depth_at(frame + 1);
            const int64_t z =
                int64_t{65536} * (settings_.order.index == 0 ? depth_at(frame) : moved);
            const int64_t x = lens * (star.x * cosine - star.y * sine) / z + screen.size.width / 2;
            const int64_t y = lens * (star.x * sine + star.y * cosine) / z + screen.size.height / 2;
            if (x < 0 || x >= screen.size.width || y < 0 || y >= screen.size.height) continue;
            screen.at(static_cast<int>(x), static_cast<int>(y)) =
                static_cast<uint8_t>(255 - (moved - 1) * 256 / depths);
        }
    }

    const Mac& settings_;
    std::vector<Star> stars_;
};

std::unique_ptr<ClassicProgram> Mac::make_program(Size /*grid*/, uint32_t seed) const {
    return std::make_unique<MacProgram>(*this, seed);
}

}  // namespace

Polymorphic<Effect> make_mac() {
    return Polymorphic<Effect>(std::in_place_type<Mac>);
}

}  // namespace starwheel
