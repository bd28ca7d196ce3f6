// The Turbo Pascal spiral from which k06a made k29.
#include <cmath>
#include <limits>
#include <type_traits>

#include "effects/classic/common.h"

namespace starwheel {
namespace {

// The original used the x87's 80 bits. Elsewhere doubles change about one pixel in 2,000.
using Extended =
    std::conditional_t<std::numeric_limits<long double>::digits == 64, long double, double>;
// libc++'s own has only a double's digits.
constexpr auto extended_pi = static_cast<Extended>(3.14159265358979323846264L);

// `radius` times the sine or cosine of `angle`, added to `centre` and rounded. Doubles are ten
// times as quick, and give the same unless the result is near a tie.
template <class Function>
long rounded(int centre, int radius, Extended angle, const Function& function) {
    const double quick = centre + radius * function(static_cast<double>(angle));
    const double nearest = std::floor(quick + 0.5);
    return std::abs(quick - nearest) < 0.499999 ? static_cast<long>(nearest)
                                                : std::lround(centre + radius * function(angle));
}

struct K29Pascal final : ClassicEffect {
    int64_t arms = 3;
    int64_t twist = 3;
    int64_t direction = -1;
    Channels channels;
    int64_t start = 1;  // Where the palette would be at frame 0.

    Params params() override {
        return {
            {.key = "arms", .field = &arms, .range = {0, 64}, .help = "0 gives plain rings."},
            {.key = "twist",
             .field = &twist,
             .range = {-64, 64},
             .help = "Palette entries for each pixel of radius."},
            {.key = "direction",
             .field = &direction,
             .range = {-1, 1},
             .help = "The palette's step in each frame."},
            {.key = "channels", .field = &channels, .help = "The colour channels that are on."},
        };
    }

    // Circle after circle, from the outside in, with later points painting over earlier ones.
    void paint(IndexedImage& picture) const {
        for (int radius = 400; radius >= 1; --radius) {
            Extended degrees = 0;
            while (degrees < 360) {
                const Extended angle = degrees / 180 * extended_pi;
                const long x =
                    rounded(319, radius, angle, [](auto value) { return std::cos(value); });
                const long y =
                    rounded(239, -radius, angle, [](auto value) { return std::sin(value); });
                if (x >= 0 && x < picture.size.width && y >= 0 && y < picture.size.height) {
                    const Extended index = static_cast<Extended>(radius * twist) +
                                           degrees * 256 / 360 * static_cast<Extended>(arms) / 2;
                    picture.at(static_cast<int>(x), static_cast<int>(y)) =
                        static_cast<uint8_t>(wrap(std::llround(index), 128));
                }
                degrees += Extended{20} / (radius + 1);
            }
        }
    }

    // The ramp's 126 steps divide neither 128 nor 256, which leaves the original's faint seams.
    [[nodiscard]] int level(int entry, int64_t frame) const {
        const int along = (wrap(entry + start + frame * direction, 256) + 1) % 126;
        return entry >= 128 ? 0 : along <= 63 ? along : 126 - along;
    }

    // The original reads a key before drawing, so it takes effect in the same frame.
    [[nodiscard]] K29Pascal after(KeyScript script, int64_t frame) const {
        K29Pascal now = *this;
        for (const KeyPress& press : script) {
            if (press.frame > frame) break;
            now.channels.toggle(key::unshifted(press.key));
            if (press.key != ' ') continue;
            now.start += 2 * press.frame * now.direction;
            now.direction = -now.direction;
        }
        return now;
    }
    [[nodiscard]] static bool has_picture_of(const K29Pascal& /*other*/) { return true; }

    [[nodiscard]] std::span<const KeyHelp> key_help() const override {
        static constexpr KeyHelp help[] = {{"Space", "Reverse"}, {"R, G, B", "Colour channels"}};
        return help;
    }
    [[nodiscard]] KeyEffect effect_of(int pressed) const override {
        const int key = key::unshifted(pressed);
        return key == ' ' || key == 'r' || key == 'g' || key == 'b' ? KeyEffect::abrupt
                                                                    : KeyEffect::none;
    }

    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.has_gradients = true};
    }
    [[nodiscard]] VideoMode video_mode(Size /*canvas*/) const override {
        return VideoMode{
            .grid = {640, 480}, .frames_per_second = vga_hz, .period = 256, .fills_screen = true};
    }
    [[nodiscard]] std::unique_ptr<ClassicProgram> make_program(Size grid,
                                                               uint32_t /*seed*/) const override {
        return std::make_unique<PaletteProgram<K29Pascal>>(*this, grid);
    }
};

}  // namespace

Polymorphic<Effect> make_k29_pascal() {
    return Polymorphic<Effect>(std::in_place_type<K29Pascal>);
}

}  // namespace starwheel
