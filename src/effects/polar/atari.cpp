// Polar as the Atari ST played it: whole frames, whole pixels, and two bit planes.
#include "effects/polar/atari.h"

#include <numbers>

#include "effects/classic/common.h"

namespace starwheel {
namespace {

class AtariProgram final : public ClassicProgram {
public:
    AtariProgram(const Polar& polar, Size grid, uint32_t seed)
        : paths_(polar, grid, seed), bubbles_(polar.style.shape.as<Shape>() == Shape::bubble) {
        for (const AtariPaths::Path& path : paths_.all())
            ages_shown_.push_back(paths_.trace(path, [](int, AtariPaths::Pixel) {}));
    }

    void draw(int64_t frame, KeyScript /*script*/, IndexedImage& screen) override {
        for (size_t i = 0; i < ages_shown_.size(); ++i) {
            const AtariPaths::Path& path = paths_.all()[i];
            const int age = wrap(frame + path.lag, paths_.frames());
            if (age >= ages_shown_[i]) continue;
            const AtariPaths::Pixel at = paths_.pixel_of(path, age);
            if (bubbles_) {
                draw_bubble(at.x, at.y, screen);
            } else {
                screen.at(at.x, at.y) |= paths_.star_index(age);
            }
        }
        std::copy(paths_.colors().begin(), paths_.colors().end(), screen.palette.begin() + 1);
    }

    [[nodiscard]] const AtariPaths* star_paths() const override { return &paths_; }

private:
    AtariPaths paths_;
    bool bubbles_;
    std::vector<int> ages_shown_;
};

// A highlight, an outer rim, an inner rim and a clear middle.
constexpr uint8_t shade_of_bubble(int x, int y) {
    if ((x - 5) * (x - 5) + (y - 5) * (y - 5) <= 2) return 3;
    const int distance = (2 * x - 15) * (2 * x - 15) + (2 * y - 15) * (2 * y - 15);
    return distance > 256 ? 0 : distance > 180 ? 2 : distance > 120 ? 1 : 0;
}

}  // namespace

void draw_bubble(int centre_x, int centre_y, IndexedImage& screen) {
    using Row = std::array<uint8_t, bubble_side>;
    static constexpr auto sprite = [] {
        std::array<Row, bubble_side> rows = {};
        for (size_t y = 0; y < bubble_side; ++y) {
            for (size_t x = 0; x < bubble_side; ++x)
                rows[y][x] = shade_of_bubble(static_cast<int>(x), static_cast<int>(y));
        }
        return rows;
    }();
    if (!bubble_fits(centre_x, centre_y, screen.size)) return;
    uint8_t* const corner = &screen.at(centre_x - bubble_side / 2, centre_y - bubble_side / 2);
    const auto stride = static_cast<size_t>(screen.size.width);
    for (size_t y = 0; y < bubble_side; ++y) {
        for (size_t x = 0; x < bubble_side; ++x) corner[y * stride + x] |= sprite[y][x];
    }
}

AtariPaths::AtariPaths(const Polar& polar, Size grid, uint32_t seed)
    : dim_ages_(polar.depth_cue.at(0) * polar.atari_frames()),
      scale_(grid.shorter_side() / 1080.0),
      centre_(std::floor(polar.centre(0).real() * grid.width + 1e-6),
              std::floor(polar.centre(0).imag() * grid.height + 1e-6)) {
    const auto corner = [&](double x, double y) {
        return Pixel{static_cast<int>(std::lround(x * grid.width)),
                     static_cast<int>(std::lround(y * grid.height))};
    };
    box_from_ = corner(polar.clip_left, polar.clip_top);
    box_to_ = corner(polar.clip_right, polar.clip_bottom);
    const bool adds = polar.growth.as<Growth>() == Growth::arithmetic;
    for (int age = 0; age < polar.atari_frames(); ++age) {
        const double age_s = static_cast<double>(age) / atari_hz;
        const double steps = polar.speed.integral(0, age_s);
        displacements_.push_back({adds ? 1 : std::exp2(std::min<double>(steps, most_doublings)),
                                  adds ? radius_step * steps : 0, polar.spin.integral(0, age_s)});
    }
    PascalRandom random(seed);
    for (int i = 0; i < polar.count.most(); ++i) {
        const PathStart start{random.share(), random.share()};
        paths_.push_back({polar.spawn_range(0).spawn_point(start),
                          static_cast<int>(polar.stagger * random.below(frames()))});
    }
    const Colors& colors = polar.style.colors.values().front();
    for (size_t i = 0; i < colors_.size(); ++i) colors_[i] = colors[std::min(i, colors.size() - 1)];
}

AtariPaths::Pixel AtariPaths::pixel_of(const Path& path, int age) const {
    const Displacement& by = displacements_[static_cast<size_t>(age)];
    const double radius = std::clamp<double>(
        path.spawn_point.radius * by.radius_factor + by.radius_added, 0, far_outside);
    const double radians = (path.spawn_point.degrees + by.degrees) * std::numbers::pi / 180;
    const auto at = centre_ + std::polar(radius, radians) * scale_;
    return {static_cast<int>(std::floor(at.real() + 0.5)),
            static_cast<int>(std::floor(at.imag() + 0.5))};
}

VideoMode Polar::video_mode(Size canvas) const {
    return VideoMode{.grid = canvas.area() > 0 ? canvas : st_screen,
                     .frames_per_second = atari_hz,
                     .period = atari_frames()};
}

std::unique_ptr<ClassicProgram> Polar::make_program(Size grid, uint32_t seed) const {
    return std::make_unique<AtariProgram>(*this, grid, seed);
}

}  // namespace starwheel
