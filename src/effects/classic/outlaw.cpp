// Vulture's starfield for the Outlaw Triad, 1996.
#include <algorithm>

#include "effects/classic/common.h"

namespace starwheel {
namespace {

constexpr int outlaw_lens = 256;

class OutlawRandom {
public:
    explicit OutlawRandom(uint32_t seed) : state_(seed & 0xffff) {}

    int below(int limit) {
        state_ = (state_ + 1234) & 0xffff;
        uint32_t high = state_ >> 8;
        uint32_t low = (state_ ^ high) & 0xff;
        high = (high << 1 | high >> 7) & 0xff;
        state_ = (256 * high + low + 4321) & 0xffff;
        low = (state_ & 0xff) >> 1 | (state_ & 1) << 7;
        state_ = 256 * (state_ >> 8 ^ low) + low;
        return static_cast<int>(state_) % limit;
    }

    bool operator==(const OutlawRandom&) const = default;

private:
    uint32_t state_;
};

// All stars share one generator, so a frame depends on every spawn before it. A star's life is
// known when it spawns, though, so reaching a frame takes only the spawns.
class StarTable {
public:
    StarTable(const ClassicStars& settings, Size grid, uint32_t seed)
        : grid_(grid),
          step_(settings.step()),
          far_(static_cast<int>(settings.start_depth)),
          random_(seed),
          stars_(static_cast<size_t>(settings.count)),
          next_spawns_(stars_.size()) {
        for (size_t i = 0; i < stars_.size(); ++i) spawn(i, 0);
    }

    [[nodiscard]] int64_t frame() const { return frame_; }

    void skip_to(int64_t frame) {
        for (; frame_ < frame; ++frame_) {
            const auto now = static_cast<uint32_t>(frame_);
            const auto end = next_spawns_.end();
            for (auto due = next_spawns_.begin(); (due = std::find(due, end, now)) != end; ++due) {
                spawn(static_cast<size_t>(due - next_spawns_.begin()), frame_ + 1);
            }
        }
    }

    // The original erases and draws star by star, so a later star may erase an earlier one.
    void update(IndexedImage& screen) const {
        for (const Star& star : stars_) {
            const int age =
                static_cast<int>(std::min<int64_t>(frame_ - star.born, step_ == 0 ? 1 : star.life));
            const int z = star.first_z + age * step_;
            if (z <= 0) continue;
            screen.indices[age > 0 ? offset(star, z - step_) : star.last] = 0;
            if (age < star.life)
                screen.indices[offset(star, z)] = static_cast<uint8_t>(std::min(z >> 4, 16));
        }
    }

private:
    struct Star {
        int x = 0;
        int y = 0;
        int first_z = 0;
        int life = 0;  // Frames on screen.
        int64_t born = 0;
        size_t last = 0;  // Where it was drawn before this life.
    };

    [[nodiscard]] size_t offset(const Star& star, int z) const {
        return Size{grid_.width, outlaw_lens * star.y / z + grid_.height / 2}.area() +
               static_cast<size_t>(outlaw_lens * star.x / z + grid_.width / 2);
    }

    // Division rounds toward the centre, which gives the left and top one more pixel of room.
    static int nearest_on_screen(int coordinate, int side) {
        return outlaw_lens * std::abs(coordinate) /
                   (coordinate < 0 ? side / 2 + 1 : side - side / 2) +
               1;
    }

    void spawn(size_t index, int64_t born) {
        Star& star = stars_[index];
        if (star.life > 0) star.last = offset(star, star.first_z + (star.life - 1) * step_);
        star.x = random_.below(grid_.width) - grid_.width / 2;
        star.y = random_.below(grid_.height) - grid_.height / 2;
        const int near = std::max(nearest_on_screen(star.x, grid_.width),
                                  nearest_on_screen(star.y, grid_.height));
        star.first_z = step_ > 0 ? near : far_;
        star.life = near > far_ ? 0 : step_ == 0 ? INT32_MAX : (far_ - near) / std::abs(step_) + 1;
        star.born = born;
        next_spawns_[index] = static_cast<uint32_t>(born + star.life);
    }

    Size grid_;
    int step_;
    int far_;
    OutlawRandom random_;
    std::vector<Star> stars_;
    // The low bits of the frame in which each star next spawns.
    std::vector<uint32_t> next_spawns_;
    int64_t frame_ = 0;
};

class OutlawProgram final : public ClassicProgram {
public:
    OutlawProgram(const ClassicStars& settings, Size grid, uint32_t seed)
        : start_(settings, grid, seed), table_(start_) {}

    void draw(int64_t frame, KeyScript /*script*/, IndexedImage& screen) override {
        // Each update erases the last one's pixels, so only the latest updates need drawing.
        const int64_t first = std::max<int64_t>(frame - 1, 0);
        if (table_.frame() > first) table_ = start_;
        for (int64_t next = first; next <= frame; ++next) {
            table_.skip_to(next);
            table_.update(screen);
        }
        for (int i = 1; i <= 16; ++i)
            screen.palette[static_cast<size_t>(i)] = vga_color(67 - 4 * i, 67 - 4 * i, 67 - 4 * i);
    }

private:
    StarTable start_;
    StarTable table_;
};

struct Outlaw final : ClassicStars {
    Outlaw() : ClassicStars(250, 1, 256) {}

    Params params() override { return star_params({16, 1024}, "The depth at which stars appear."); }

    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.notes = {"outlaw has no period, so this does not loop; the preset retro is a "
                          "perfect loop with the same look"}};
    }

    // Some seeds lie on short cycles of the generator, and show only a few tracks.
    [[nodiscard]] bool is_good_seed(uint32_t seed) const override {
        OutlawRandom generator(seed);
        for (int step = 0; step < 3000; ++step) {
            generator.below(1);
            if (generator == OutlawRandom(seed)) return false;
        }
        return true;
    }

    [[nodiscard]] DosProgram dos_program() const override { return DosProgram::starfield; }

    [[nodiscard]] VideoMode video_mode(Size canvas) const override {
        // Seeking replays the spawns. This frame is a week in, and takes about ten seconds to
        // reach.
        const int64_t cost_per_frame = (count + 50) * (1 + 40 * speed / start_depth);
        return VideoMode{.grid = canvas.area() > 0 ? canvas : mode_13h,
                         .frames_per_second = vga_hz,
                         .last_frame = 13'000'000'000 / cost_per_frame};
    }

    [[nodiscard]] std::unique_ptr<ClassicProgram> make_program(Size grid,
                                                               uint32_t seed) const override {
        return std::make_unique<OutlawProgram>(*this, grid, seed);
    }
};

}  // namespace

Polymorphic<Effect> make_outlaw() {
    return Polymorphic<Effect>(std::in_place_type<Outlaw>);
}

}  // namespace starwheel
