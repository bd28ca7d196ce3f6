// Records an animation's points: from a classic's paths or pixels, or from the engine's primitives.
#include <algorithm>
#include <cstring>
#include <optional>

#include "bake/baked_animation.h"
#include "effects/polar/atari.h"
#include "engine/planner.h"

namespace starwheel {
namespace {

std::unique_ptr<ClassicProgram> start_classic(const BakedAnimation& animation) {
    return animation.scene.classic()->make_program(animation.screen,
                                                   animation.scene.classic_seed());
}

void record_paths(BakedAnimation& animation, const Workers& workers) {
    const auto program = start_classic(animation);
    const AtariPaths& paths = *program->star_paths();
    std::ranges::copy(paths.colors(), animation.st_palette.begin() + 1);
    const size_t count = paths.all().size();
    workers.for_each(0, animation.frames.size(), [&](size_t frame, size_t /*worker*/) {
        animation.frames[frame].resize(count);
    });

    const auto record_path = [&](size_t star) {
        const AtariPaths::Path& path = paths.all()[star];
        paths.trace(path, [&](int age, AtariPaths::Pixel at) {
            if (animation.has_bubbles && !bubble_fits(at.x, at.y, animation.screen)) return;
            const uint8_t index = animation.has_bubbles ? 2 : paths.star_index(age);
            const int frame = age - path.lag + (age < path.lag ? paths.frames() : 0);
            animation.frames[static_cast<size_t>(frame)][star] = {
                static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y), index,
                animation.st_palette[index]};
        });
    };
    // Neighbours share cache lines, so they go to one thread.
    constexpr size_t batch = 256;
    workers.for_each(0, (count + batch - 1) / batch, [&](size_t job, size_t /*worker*/) {
        for (size_t star = job * batch; star < std::min((job + 1) * batch, count); ++star)
            record_path(star);
    });
}

// Moves the lit pixels into the list, leaving the screen clear.
void take_lit_pixels(IndexedImage& screen, BakedFrame& points) {
    const auto width = static_cast<size_t>(screen.size.width);
    const std::span<uint8_t> indices = screen.indices;
    // Nearly all of a sky is dark, so most stretches are passed over at once.
    static constexpr std::array<uint8_t, 8> dark = {};
    for (size_t from = 0; from < indices.size(); from += dark.size()) {
        const size_t to = std::min(from + dark.size(), indices.size());
        if (to - from == dark.size() && std::memcmp(&indices[from], dark.data(), dark.size()) == 0)
            continue;
        for (size_t at = from; at < to; ++at) {
            const uint8_t index = std::exchange(indices[at], 0);
            if (index == 0) continue;
            points.push_back({static_cast<uint16_t>(at % width), static_cast<uint16_t>(at / width),
                              index, screen.palette[index]});
        }
    }
}

void record_screens(BakedAnimation& animation, const Workers& workers) {
    struct Copy {
        std::unique_ptr<ClassicProgram> program;
        IndexedImage screen;
    };
    std::vector<Copy> copies(workers.count);
    workers.for_each(0, animation.frames.size(), [&](size_t frame, size_t worker) {
        Copy& own = copies[worker];
        if (!own.program) own = {start_classic(animation), {animation.screen}};
        own.program->draw(static_cast<int64_t>(frame), {}, own.screen);
        take_lit_pixels(own.screen, animation.frames[frame]);
    });
}

// The 8-bit level that each amount of light shows as.
std::vector<uint8_t> levels_by_light() {
    std::vector<uint8_t> levels;
    for (int level = 0; level < 255; ++level)
        levels.resize(static_cast<size_t>(light_at(level + 0.5)) + 1, static_cast<uint8_t>(level));
    levels.resize(size_t{1} << 16, 255);
    return levels;
}

// Collects the primitives of a scene whose stars are all points.
class PointRecorder final : public PrimitiveSink {
public:
    explicit PointRecorder(const Scene& scene)
        : timing_(timing_of(scene)), planner_(scene, {.transparent = true, .no_haze = true}) {}

    BakedFrame take(int64_t frame) {
        points_.clear();
        plan_ = &planner_.plan(timing_.time_of(frame)).layers;
        for (const Job& job : plan_->jobs) job.animation->emit(job.index, *this);
        return points_;
    }

    void add(size_t brush, std::span<const Point> points) override {
        const Brush& style = plan_->brushes[brush];
        for (const Point& point : points) {
            const auto shown = [&](uint32_t tint) { return levels_[tint * point.level >> 16]; };
            const LinearRgba16& tint = style.tints[point.tint];
            const Color color{shown(tint.red), shown(tint.green), shown(tint.blue)};
            if (color == Color{}) continue;
            points_.push_back({static_cast<uint16_t>(point.x * style.block),
                               static_cast<uint16_t>(point.y * style.block), shade_of(color),
                               color});
        }
    }
    void add(size_t /*brush*/, std::span<const Dot> /*dots*/) override {}
    void add(size_t /*brush*/, std::span<const Streak> /*streaks*/) override {}
    void add(size_t /*brush*/, std::span<const Sprite> /*sprites*/) override {}

private:
    Timing timing_;
    Planner planner_;
    std::vector<uint8_t> levels_ = levels_by_light();
    const FramePlan* plan_ = nullptr;
    BakedFrame points_;
};

void record_points(BakedAnimation& animation, const Workers& workers) {
    std::vector<std::optional<PointRecorder>> recorders(workers.count);
    workers.for_each(0, animation.frames.size(), [&](size_t frame, size_t worker) {
        if (!recorders[worker]) recorders[worker].emplace(animation.scene);
        animation.frames[frame] = recorders[worker]->take(static_cast<int64_t>(frame));
    });
}

}  // namespace

void record(BakedAnimation& animation, const Workers& workers) {
    switch (animation.source) {
        case BakedAnimation::Source::atari_paths:
            record_paths(animation, workers);
            break;
        case BakedAnimation::Source::classic_screens:
            record_screens(animation, workers);
            break;
        case BakedAnimation::Source::primitives:
            record_points(animation, workers);
            break;
    }
    for (const BakedFrame& points : animation.frames)
        animation.stars = std::max(animation.stars, points.size());
}

}  // namespace starwheel
