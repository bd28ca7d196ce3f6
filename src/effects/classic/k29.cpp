// k06a's spiral in 256 bytes, 2011.
#include <cmath>
#include <numbers>

#include "effects/classic/common.h"

namespace starwheel {
namespace {

constexpr std::string_view formula_names[] = {"binary", "article"};

struct K29 final : ClassicEffect {
    int64_t arms = 3;
    int64_t scale = 13;
    int64_t speed = 0;
    int64_t phase = 255;
    Channels channels{false, true, false};
    Choice formula;
    double twist = 6;

    Params params() override {
        return {
            {.key = "arms", .field = &arms, .range = {0, 64}, .help = "0 gives plain rings."},
            {.key = "scale",
             .field = &scale,
             .range = {1, 65535},
             .help = "Divides the squared radius, so more gives wider rings."},
            {.key = "speed",
             .field = &speed,
             .range = {-255, 255},
             .unit = "entries/frame",
             .help = "Positive moves the bands outward. It wraps as a byte does."},
            {.key = "phase",
             .field = &phase,
             .range = {0, 255},
             .help = "Frame f has the phase: phase + (f + 1) * speed."},
            {.key = "channels", .field = &channels, .help = "The colour channels that are on."},
            {.key = "formula",
             .field = &formula,
             .choices = formula_names,
             .help =
                 "The program's own, or the one that its article describes, with the true radius."},
            {.key = "twist",
             .field = &twist,
             .range = {-64, 64},
             .help = "Multiplies the radius in the article's formula, in place of scale."},
        };
    }

    [[nodiscard]] bool as_described() const { return formula.index == 1; }

    // Doubles are enough, and floats are not: some angles come within 1e-5 of a tie.
    [[nodiscard]] int64_t index_at(int x, int y) const {
        const auto turns = static_cast<double>(arms);
        if (as_described()) {
            return static_cast<int64_t>(
                twist * std::hypot(x - 160, y - 100) +
                turns * 128 / std::numbers::pi * std::atan2(y - 100, x - 160) + 65536);
        }
        const int u = x - 159;
        const int v = y - 99;
        return (u * u + v * v) / scale +
               std::llrint(std::atan2(v, u) * turns * k29_entries_per_radian);
    }

    void paint(IndexedImage& picture) const {
        for (int y = 0; y < picture.size.height; ++y) {
            for (int x = 0; x < picture.size.width; ++x)
                picture.at(x, y) = static_cast<uint8_t>(index_at(x, y));
        }
    }

    [[nodiscard]] int level(int entry, int64_t frame) const {
        const int along =
            wrap(entry - phase - (frame + 1) * speed + (as_described() ? 128 : 0), 256);
        return along < 128 ? 63 - along / 2 : (along - 128) / 2;
    }

    // DOS sends an arrow as one of these capitals, after a prefix that the program ignores.
    static int arrow_for(int key) {
        return key == 'K'   ? key::left
               : key == 'M' ? key::right
               : key == 'H' ? key::up
               : key == 'P' ? key::down
                            : key;
    }

    // The original reads a key after drawing, so it takes effect in the next frame.
    [[nodiscard]] K29 after(KeyScript script, int64_t frame) const {
        K29 now = *this;
        for (const KeyPress& press : script) {
            if (press.frame >= frame) break;
            const int key = arrow_for(press.key);
            const int64_t old_speed = now.speed;
            now.speed = key == ' ' ? 0 : now.speed + (key == key::right) - (key == key::left);
            now.phase = wrap(now.phase + (press.frame + 1) * (old_speed - now.speed), 256);
            now.scale =
                std::clamp<int64_t>(now.scale + (key == key::up) - (key == key::down), 1, 65535);
            if (key >= '0' && key <= '9') now.arms = key - '0';
            now.channels.toggle(key);
        }
        return now;
    }
    [[nodiscard]] bool has_picture_of(const K29& other) const {
        return arms == other.arms && scale == other.scale;
    }

    [[nodiscard]] std::span<const KeyHelp> key_help() const override {
        static constexpr KeyHelp help[] = {{"Left, Right", "Speed"},
                                           {"Space", "Stop"},
                                           {"Up, Down", "Scale"},
                                           {"0 to 9", "Arms"},
                                           {"R, G, B", "Colour channels"}};
        return help;
    }
    [[nodiscard]] KeyEffect effect_of(int pressed) const override {
        const int key = arrow_for(pressed);
        if (key == ' ' || key == key::left || key == key::right) return KeyEffect::gradual;
        const bool repaints = key == key::up || key == key::down || (key >= '0' && key <= '9');
        return repaints || key == 'r' || key == 'g' || key == 'b' ? KeyEffect::abrupt
                                                                  : KeyEffect::none;
    }

    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.has_gradients = true};
    }
    [[nodiscard]] DosProgram dos_program() const override { return DosProgram::spiral; }
    [[nodiscard]] VideoMode video_mode(Size /*canvas*/) const override {
        return VideoMode{.grid = mode_13h,
                         .frames_per_second = vga_hz,
                         .period = period_of(speed, 256),
                         .fills_screen = true};
    }
    [[nodiscard]] std::unique_ptr<ClassicProgram> make_program(Size grid,
                                                               uint32_t /*seed*/) const override {
        return std::make_unique<PaletteProgram<K29>>(*this, grid);
    }
};

}  // namespace

Polymorphic<Effect> make_k29() {
    return Polymorphic<Effect>(std::in_place_type<K29>);
}

}  // namespace starwheel
