// Polar as the Atari ST played it: whole frames, whole pixels, and two bit planes.
#include "effects/classic/classic.h"
#include "effects/polar/polar.h"

namespace starwheel {
namespace {

constexpr Size low_resolution{320, 200};
constexpr int bubble_side = 16;

// A highlight, an outer rim, an inner rim and a clear middle.
uint8_t bubble_pixel(int x, int y) {
    if ((x - 5) * (x - 5) + (y - 5) * (y - 5) <= 2) return 3;
    const int distance = (2 * x - 15) * (2 * x - 15) + (2 * y - 15) * (2 * y - 15);
    return distance > 256 ? 0 : distance > 180 ? 2 : distance > 120 ? 1 : 0;
}

class AtariProgram final : public Program {
public:
    AtariProgram(const Polar& polar, Size grid, uint32_t seed)
        : polar_(polar), grid_(grid), frames_(polar.atari_frames()) {
        PascalRandom random(seed);
        for (int i = 0; i < polar.count.most(); ++i) {
            Path path{.start = {random.share(), random.share()},
                      .lag = static_cast<int>(polar.stagger * random.below(frames_))};
            // Once a star has left the box it stays hidden.
            while (path.ages_shown < frames_ && in_box(pixel_of(path, path.ages_shown)))
                ++path.ages_shown;
            paths_.push_back(path);
        }
    }

    void draw(int64_t frame, KeyScript /*script*/, IndexedImage& screen) override {
        const bool bubbles = polar_.style.shape.as<Shape>() == Shape::bubble;
        for (const Path& path : paths_) {
            const int age = wrap(frame + path.lag, frames_);
            if (age >= path.ages_shown) continue;
            const Pixel at = pixel_of(path, age);
            if (bubbles) {
                draw_bubble(at.x - bubble_side / 2, at.y - bubble_side / 2, screen);
            } else {
                screen.at(at.x, at.y) |=
                    age < polar_.depth_cue.at(0) * frames_ ? uint8_t{1} : uint8_t{2};
            }
        }
        const Colors& colors = polar_.style.colors.values().front();
        for (size_t i = 0; i < 3; ++i)
            screen.palette[i + 1] = colors[std::min(i, colors.size() - 1)];
    }

private:
    struct Path {
        PathStart start;
        int lag;
        int ages_shown = 0;
    };

    struct Pixel {
        int x;
        int y;
    };

    [[nodiscard]] Pixel pixel_of(const Path& path, int age) const {
        const auto offset =
            polar_.position(path.start, 0, static_cast<double>(age) / atari_hz).offset *
            (grid_.shorter_side() / 1080.0);
        const auto place = [](double share, int side, double from_centre) {
            return static_cast<int>(
                std::floor(std::floor(share * side + 1e-6) + from_centre + 0.5));
        };
        return {place(polar_.centre(0).real(), grid_.width, offset.real()),
                place(polar_.centre(0).imag(), grid_.height, offset.imag())};
    }

    [[nodiscard]] bool in_box(Pixel at) const {
        const auto within = [](int value, double from, double to, int side) {
            return value >= std::lround(from * side) && value < std::lround(to * side);
        };
        return within(at.x, polar_.clip_left, polar_.clip_right, grid_.width) &&
               within(at.y, polar_.clip_top, polar_.clip_bottom, grid_.height);
    }

    // The ST's plotter did not clip, so a bubble shows only while all of it is on screen.
    void draw_bubble(int left, int top, IndexedImage& screen) const {
        if (left < 0 || top < 0 || left + bubble_side > grid_.width ||
            top + bubble_side > grid_.height)
            return;
        for (int y = 0; y < bubble_side; ++y) {
            for (int x = 0; x < bubble_side; ++x)
                screen.at(left + x, top + y) |= bubble_pixel(x, y);
        }
    }

    const Polar& polar_;
    Size grid_;
    int frames_;
    std::vector<Path> paths_;
};

}  // namespace

std::optional<Machine> Polar::machine(Size canvas) const {
    if (!atari) return std::nullopt;
    return Machine{.grid = canvas.area() > 0 ? canvas : low_resolution,
                   .frames_per_second = atari_hz,
                   .period = atari_frames()};
}

std::unique_ptr<Program> Polar::boot(Size grid, uint32_t seed) const {
    return std::make_unique<AtariProgram>(*this, grid, seed);
}

}  // namespace starwheel
