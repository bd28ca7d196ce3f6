#pragma once

#include <array>
#include <vector>

#include "effects/polar/polar.h"

namespace starwheel {

inline constexpr Size st_screen{320, 200};
inline constexpr int bubble_side = 16;

// The ST's plotter did not clip, so a bubble shows only while all of it is on screen.
constexpr bool bubble_fits(int centre_x, int centre_y, Size screen) {
    constexpr int half = bubble_side / 2;
    return centre_x >= half && centre_y >= half && centre_x + half <= screen.width &&
           centre_y + half <= screen.height;
}

// ORs a bubble's palette indices, from 1 to 3, into the screen, if all of it fits.
void draw_bubble(int centre_x, int centre_y, IndexedImage& screen);

// The paths of a polar layer with `atari = true`, in whole frames and whole pixels.
class AtariPaths {
public:
    struct Path {
        Polar::SpawnPoint spawn_point;
        int lag;  // The star's age in frame 0.
    };
    struct Pixel {
        int x;
        int y;
    };

    AtariPaths(const Polar& polar, Size grid, uint32_t seed);

    [[nodiscard]] const std::vector<Path>& all() const { return paths_; }
    [[nodiscard]] int frames() const { return static_cast<int>(displacements_.size()); }
    [[nodiscard]] Pixel pixel_of(const Path& path, int age) const;
    [[nodiscard]] uint8_t star_index(int age) const { return age < dim_ages_ ? 1 : 2; }
    // The colours of palette indices 1 to 3.
    [[nodiscard]] const std::array<Color, 3>& colors() const { return colors_; }

    // Calls `visit(age, pixel)` until the star leaves the clip box, after which it stays hidden.
    // Returns the number of ages shown.
    template <class Visit>
    int trace(const Path& path, const Visit& visit) const {  // NOLINT(modernize-use-nodiscard)
        for (int age = 0; age < frames(); ++age) {
            const Pixel at = pixel_of(path, age);
            if (at.x < box_from_.x || at.x >= box_to_.x || at.y < box_from_.y || at.y >= box_to_.y)
                return age;
            visit(age, at);
        }
        return frames();
    }

private:
    // How far every star has moved at one age.
    struct Displacement {
        double radius_factor;
        double radius_added;
        double degrees;
    };

    std::vector<Path> paths_;
    std::vector<Displacement> displacements_;  // For each age.
    std::array<Color, 3> colors_;
    double dim_ages_;
    double scale_;
    std::complex<double> centre_;
    Pixel box_from_;
    Pixel box_to_;
};

}  // namespace starwheel
