// Denthor's starfield, from part 13 of the Asphyxia VGA trainer, 1994.
#include <utility>

#include "effects/classic/common.h"

namespace starwheel {
namespace {

constexpr int depth_count = 400;
constexpr int lens_distance = 128;
constexpr int logo_rows = 51;  // The author's artwork stood here, and is not reproduced.

class AsphyxiaProgram final : public ClassicProgram {
public:
    AsphyxiaProgram(const ClassicStars& settings, uint32_t seed)
        : settings_(settings), stars_(static_cast<size_t>(settings.count)) {
        PascalRandom random(seed);
        for (Star& star : stars_) {
            while (star.x == 0 || star.y == 0) {
                star.x = random.below(320) - 160;
                star.y = random.below(200) - 100;
            }
        }
    }

    void draw(int64_t frame, KeyScript script, IndexedImage& screen) override {
        int64_t depth = settings_.start_depth - 1 + frame * settings_.step();
        int64_t step = settings_.step();
        for (const KeyPress& press : script) {
            if (press.frame >= frame) break;
            const int64_t chosen = press.key == ' ' ? settings_.speed : -settings_.speed;
            depth += (frame - press.frame) * (chosen - std::exchange(step, chosen));
        }
        for (const Star& star : stars_) {
            const int z = wrap(depth++, depth_count) + 1;
            const int x = lens_distance * star.x / z + 160;
            const int y = lens_distance * star.y / z + 100;
            if (x >= 1 && x < 320 && y >= logo_rows && y < 200)
                screen.at(x, y) = z <= 100 ? 35 : z <= 300 ? 34 : 33;
        }
        for (int i = 0; i < 4; ++i)
            screen.palette[32 + static_cast<size_t>(i)] = vga_color(10 * i, 10 * i, 30 + 10 * i);
    }

private:
    struct Star {
        int x = 0;
        int y = 0;
    };

    const ClassicStars& settings_;
    std::vector<Star> stars_;
};

struct Asphyxia final : ClassicStars {
    Asphyxia() : ClassicStars(400, 2, 1) {}

    Params params() override {
        return star_params({1, depth_count},
                           "The first star's depth; each next one is 1 deeper, up to 400.");
    }

    [[nodiscard]] std::span<const KeyHelp> key_help() const override {
        static constexpr KeyHelp help[] = {{"Space", "Fly backward"}, {"Any other", "Fly forward"}};
        return help;
    }
    [[nodiscard]] KeyEffect effect_of(int /*key*/) const override { return KeyEffect::gradual; }

    [[nodiscard]] VideoMode video_mode(Size /*canvas*/) const override {
        return VideoMode{
            .grid = mode_13h, .frames_per_second = vga_hz, .period = period_of(speed, depth_count)};
    }

    [[nodiscard]] std::unique_ptr<ClassicProgram> make_program(Size /*grid*/,
                                                               uint32_t seed) const override {
        return std::make_unique<AsphyxiaProgram>(*this, seed);
    }
};

}  // namespace

Polymorphic<Effect> make_asphyxia() {
    return Polymorphic<Effect>(std::in_place_type<Asphyxia>);
}

}  // namespace starwheel
