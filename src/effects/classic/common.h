#pragma once

#include <numeric>

#include "base/integer.h"
#include "effects/effect.h"

// The originals, bit for bit. Their parameters' defaults are the original constants, and their
// speeds are per original frame.
namespace starwheel {

Polymorphic<Effect> make_outlaw();
Polymorphic<Effect> make_asphyxia();
Polymorphic<Effect> make_mac();
Polymorphic<Effect> make_k29();
Polymorphic<Effect> make_k29_pascal();

inline constexpr Size mode_13h{320, 200};
inline constexpr int vga_hz = 70;
// Palette entries: nearly 256 in a full turn, for each arm.
inline constexpr float k29_entries_per_radian = 40.75F;

// Widens the VGA's 6-bit channels to 8 bits.
constexpr Color vga_color(int red, int green, int blue) {
    const auto widen = [](int level) { return static_cast<uint8_t>(level << 2 | level >> 4); };
    return {widen(red), widen(green), widen(blue)};
}

// After how many steps a counter with this modulus is back at its start; the modulus if it is
// still.
constexpr int64_t period_of(int64_t step, int64_t modulus) {
    return step % modulus == 0 ? modulus : modulus / std::gcd(step, modulus);
}

// The random number generator of Turbo Pascal 7.
class PascalRandom {
public:
    explicit PascalRandom(uint32_t seed) : state_(seed) {}

    int below(int limit) {
        return static_cast<int>(uint64_t{next()} * static_cast<uint64_t>(limit) >> 32);
    }
    double share() { return next() * 0x1p-32; }

private:
    uint32_t next() { return state_ = state_ * 134775813U + 1; }

    uint32_t state_;
};

// An effect that is always a classic.
struct ClassicEffect : Effect, Classic {
    [[nodiscard]] const Classic* classic() const final { return this; }
};

// What the three starfields have in common.
struct ClassicStars : ClassicEffect {
    int64_t count;
    int64_t speed;
    int64_t start_depth;
    Choice direction;

    ClassicStars(int64_t star_count, int64_t step, int64_t depth)
        : count(star_count), speed(step), start_depth(depth) {}

    [[nodiscard]] bool backward() const { return direction.index == 1; }
    // The change of depth in a frame.
    [[nodiscard]] int step() const { return static_cast<int>(backward() ? speed : -speed); }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override { return {}; }

    [[nodiscard]] std::optional<StarSummary> stars() const final {
        return StarSummary{static_cast<double>(count)};
    }

    Params star_params(Range depths, std::string_view depth_help) {
        static constexpr std::string_view directions[] = {"forward", "backward"};
        return {
            {.key = "count", .field = &count, .range = {0, 100'000}, .help = "Stars in the table."},
            {.key = "speed",
             .field = &speed,
             .range = {0, 64},
             .unit = "depth/frame",
             .help = "How fast they come."},
            {.key = "direction",
             .field = &direction,
             .choices = directions,
             .help = "Which way the camera flies."},
            {.key = "start_depth", .field = &start_depth, .range = depths, .help = depth_help}};
    }
};

// A program that cycles its palette, and repaints its picture only after a key. `Settings::after`
// returns the settings as the script's keys have left them by that frame.
template <class Settings>
class PaletteProgram final : public ClassicProgram {
public:
    PaletteProgram(const Settings& settings, Size grid)
        : settings_(settings), painted_(settings), picture_{grid} {
        settings.paint(picture_);
    }

    void draw(int64_t frame, KeyScript script, IndexedImage& screen) override {
        const Settings now = settings_.after(script, frame);
        if (!now.has_picture_of(painted_)) (painted_ = now).paint(picture_);
        screen.indices = picture_.indices;
        for (size_t i = 0; i < screen.palette.size(); ++i) {
            const int level = now.level(static_cast<int>(i), frame);
            screen.palette[i] = now.channels.of(vga_color(level, level, level));
        }
    }

private:
    const Settings& settings_;
    Settings painted_;
    IndexedImage picture_;
};

}  // namespace starwheel
