#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "export/png/encoder.h"
#include "measure.h"
#include "rivals/rivals.h"

namespace starwheel::bench {
namespace {

struct Workload {
    std::string_view name;
    int stars;
    double target;  // Against the hand-written loop.
};

constexpr Workload workloads[] = {
    {"points", 10'000, 2},  {"points", 1'000'000, 4}, {"discs", 2'000, 3},
    {"discs", 20'000, 3},   {"discs", 200'000, 4},    {"streaks", 2'000, 2},
    {"streaks", 20'000, 3}, {"streaks", 200'000, 4},  {"spiral", 0, 3},
};
constexpr Size full_hd{1920, 1080};

Image image_of(const rivals::Target& target) {
    Image image{full_hd};
    std::transform(target.pixels.begin(), target.pixels.end(), image.pixels.begin(),
                   [](uint32_t p) {
                       return Rgba{static_cast<uint8_t>(p), static_cast<uint8_t>(p >> 8),
                                   static_cast<uint8_t>(p >> 16), 255};
                   });
    return image;
}

double lit_pixels(const Image& image) {
    return static_cast<double>(
        std::count_if(image.pixels.begin(), image.pixels.end(),
                      [](Rgba pixel) { return (pixel.red | pixel.green | pixel.blue) != 0; }));
}

void save(const Image& image, const Workload& workload, std::string_view author) {
    const std::string path =
        fmt::format("{}/{}-{}-{}.png", BENCH_PICTURES, workload.name, workload.stars, author);
    if (const Failure failure = save_png(image, false, path))
        throw std::runtime_error(describe(*failure));
}

void compare(const Workload& workload, bool with_libraries) {
    const bool points = workload.name == "points";
    const bool streaks = workload.name == "streaks";
    const bool spiral = workload.name == "spiral";
    Player ours(
        workload_scene(workload.name),
        spiral ? Overrides{} : Overrides{{"count", std::to_string(workload.stars / 100 * 37)}});
    std::vector<rivals::Target> targets(3, {full_hd.width, full_hd.height, workload.stars});
    const Draw loop = spiral   ? rivals::lutSpiral(targets[0])
                      : points ? rivals::erasePoints(targets[0])
                               : rivals::plainShapes(targets[0], streaks);
    std::vector<Draw> candidates = {std::ref(ours), loop, clear_frame(full_hd)};
    if (with_libraries) {
        candidates.push_back(spiral   ? rivals::glSpiral(targets[1])
                             : points ? rivals::glPoints(targets[1])
                                      : rivals::glQuads(targets[1], streaks));
        if (!points && !spiral) candidates.push_back(rivals::cairoStars(targets[2], streaks));
    }
    const std::vector<double> ms = time_in_turns(candidates);

    double our_light = 0;
    double their_light = 0;
    for (int frame = 0; frame < 400; frame += 50) {
        ours(frame);
        candidates[1](frame);
        our_light += lit_pixels(ours.frame.image());
        their_light += lit_pixels(image_of(targets[0]));
    }
    save(ours.frame.image(), workload, "starwheel");
    save(image_of(targets[0]), workload, "loop");

    const auto ratio = [&](size_t i) {
        return i < ms.size() ? fmt::format("{:.1f}x", ms[i] / ms[0]) : "";
    };
    const double lit = our_light / their_light;
    fmt::print("| {} {} | {:.3f} | {:.3f} | {:.2f}x | {}x | {:.0f}% | {} | {} | {} | {:.1f} |\n",
               workload.name, workload.stars, ms[0], ms[1], ms[1] / ms[0], workload.target,
               100 * lit, verdict(ms[1] / ms[0] >= workload.target && lit >= 0.9), ratio(3),
               ratio(4), ms[0] / ms[2]);
}

}  // namespace

void compare_workloads(bool with_libraries) {
    ::setenv("LP_NUM_THREADS", "0", 1);  // llvmpipe gets one thread, like the rest.
    fmt::print(
        "| Workload (N) | Ours, ms | Loop, ms | Against the loop | Target | Pixels lit | Verdict "
        "| Against llvmpipe | Against Cairo | In memsets "
        "|\n|---|--:|--:|--:|--:|--:|---|--:|--:|--:|\n");
    for (const Workload& workload : workloads) compare(workload, with_libraries);
}

void compare_volume() {
    ::setenv("LP_NUM_THREADS", "0", 1);  // llvmpipe gets one thread, like ours.
    Player ours(workload_scene("volume"), {});
    rivals::Target target{full_hd.width, full_hd.height, 0};
    const auto ms = time_in_turns({std::ref(ours), rivals::glVolume(target)});
    save(ours.frame.image(), {"volume", 0, 0}, "starwheel");
    save(image_of(target), {"volume", 0, 0}, "llvmpipe");
    const double lit = lit_pixels(ours.frame.image()) / lit_pixels(image_of(target));
    fmt::print(
        "| Workload | Ours, ms | Ray-marching on llvmpipe, ms | Against it | Target | Pixels lit | "
        "Verdict "
        "|\n|---|--:|--:|--:|--:|--:|---|\n"
        "| A bare `nebula3d` in flight | {:.2f} | {:.0f} | {:.1f}x | 40x | {:.0f}% | {} |\n",
        ms[0], ms[1], ms[1] / ms[0], 100 * lit, verdict(ms[1] / ms[0] >= 40 && lit >= 0.9));
}

void compare_sprites() {
    Image ball{{128, 128}};
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) {
            const double inside = std::clamp(64 - std::hypot(x - 63.5, y - 63.5), 0.0, 1.0);
            ball.row(y)[x] = {static_cast<uint8_t>(2 * x), static_cast<uint8_t>(2 * y), 200,
                              static_cast<uint8_t>(200 * inside)};
        }
    }
    save(ball, {"sprite", 1, 0}, "source");
    const char* const png = BENCH_PICTURES "/sprite-1-source.png";
    Player ours(workload_scene("sprites"), {{"sprite", png}});
    std::vector<rivals::Target> targets(2, {full_hd.width, full_hd.height, 2000 * 100 / 37});
    const auto ms = time_in_turns({std::ref(ours), rivals::cairoSprites(targets[0], png, false),
                                   rivals::cairoSprites(targets[1], png, true)});
    const double lit = lit_pixels(ours.frame.image()) / lit_pixels(image_of(targets[0]));
    fmt::print(
        "| Sprites on screen | Ours, ms | Against Cairo | Target | Pixels lit | Verdict | Against "
        "Cairo set to bilinear |\n|---|--:|--:|--:|--:|---|--:|\n"
        "| 2000 | {:.2f} | {:.1f}x | 4x | {:.0f}% | {} | {:.1f}x |\n",
        ms[0], ms[1] / ms[0], 100 * lit, verdict(ms[1] / ms[0] >= 4 && lit >= 0.9), ms[2] / ms[0]);
}

}  // namespace starwheel::bench
