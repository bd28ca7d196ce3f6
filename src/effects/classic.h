#pragma once

#include <memory>
#include <span>

#include "base/image.h"
#include "effects/live_input.h"

// What only a classic has. It draws palette indices on a screen of its own, by its own clock.
namespace starwheel {

class AtariPaths;

// A classic keeps this screen and rate, whatever the output's.
struct VideoMode {
    Size grid;
    int frames_per_second = 0;
    int64_t period = 0;              // In frames; 0 when it never repeats.
    bool fills_screen = false;       // Otherwise index 0 is the background.
    int64_t last_frame = INT64_MAX;  // Later ones would take too long to reach.

    [[nodiscard]] double period_s() const {
        return static_cast<double>(period) / frames_per_second;
    }
};

// A running classic. It may keep its state at some frame, to reach the next ones sooner.
class ClassicProgram {
public:
    virtual ~ClassicProgram() = default;
    // The screen starts all 0, with a black palette.
    virtual void draw(int64_t frame, KeyScript script, IndexedImage& screen) = 0;
    // Each star's whole path, if the classic `has_star_paths`.
    [[nodiscard]] virtual const AtariPaths* star_paths() const { return nullptr; }
};

// The programs in retro/ that `bake` can patch with a classic's values.
enum class DosProgram { none, spiral, starfield };

class Classic {
public:
    virtual ~Classic() = default;
    // `canvas` is the scene's fixed grid, or has no area.
    [[nodiscard]] virtual VideoMode video_mode(Size canvas) const = 0;
    // The classic must outlive the program.
    [[nodiscard]] virtual std::unique_ptr<ClassicProgram> make_program(Size grid,
                                                                       uint32_t seed) const = 0;

    // The keys that the original read, as the player lists them, and what pressing one does.
    [[nodiscard]] virtual std::span<const KeyHelp> key_help() const { return {}; }
    [[nodiscard]] virtual KeyEffect effect_of(int /*key*/) const { return KeyEffect::none; }
    // Whether a seed picked at random shows it well.
    [[nodiscard]] virtual bool is_good_seed(uint32_t /*seed*/) const { return true; }
    [[nodiscard]] virtual bool has_star_paths() const { return false; }
    [[nodiscard]] virtual DosProgram dos_program() const { return DosProgram::none; }
};

}  // namespace starwheel
