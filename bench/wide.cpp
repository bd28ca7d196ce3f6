// Scenes far from the presets, to find what is slow.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "base/text.h"
#include "commands.h"
#include "measure.h"

namespace starwheel::bench {
namespace {

struct Case {
    std::string_view name;
    std::string_view size;
    std::string_view layer;  // Its keys. LONG stands for a long text, and SPRITE for a picture.
    int copies = 1;
};

constexpr Case cases[] = {
    {"10 glows", "64x64", "count = 10, shape = 'glow'"},
    {"3000 glows", "64x64", "shape = 'glow'"},
    {"10 glows", "8k", "count = 10, shape = 'glow'"},
    {"3000 streaks", "8k", "trail = 0.05"},
    {"3000 streaks", "720x2560", "trail = 0.05"},
    {"10 million pixels", "1080p", "count = 10000000, shape = 'pixel'"},
    {"10 million discs", "1080p", "count = 10000000"},
    {"100000 pixel trails", "4k", "count = 100000, shape = 'pixel', trail = 0.1"},
    {"100000 glows with spikes", "1080p",
     "count = 100000, shape = 'glow', magnitudes = 1, spikes = 12"},
    {"300 huge glows", "1080p",
     "count = 300, shape = 'glow', star_size = 30, max_size = 200, halo_size = 16"},
    {"300 huge glows", "4k",
     "count = 300, shape = 'glow', star_size = 30, max_size = 200, halo_size = 16"},
    {"300 huge glowing trails", "1080p",
     "count = 300, shape = 'glow', star_size = 12, max_size = 80, trail = 0.3"},
    {"300 huge discs", "1080p", "count = 300, star_size = 60, max_size = 400, brightness = 0.1"},
    {"3000 long trails", "1080p", "trail = 2, speed = 0.5"},
    {"3000 long curved glows", "1080p", "trail = 2, roll = 45, shape = 'glow'"},
    {"20000 in a tunnel", "1080p", "count = 20000, tunnel = 300, trail = 0.1, bend = 200"},
    {"2000 bubbles", "1080p", "count = 2000, shape = 'bubble'"},
    {"100 huge sprites", "4k",
     "count = 100, shape = 'sprite', sprite = 'SPRITE', star_size = 100, max_size = 500"},
    {"100000 small sprites", "1080p",
     "count = 100000, shape = 'sprite', sprite = 'SPRITE', star_size = 2"},
    {"polar, a million pixels", "1080p", "effect = 'polar', count = 1000000, shape = 'pixel'"},
    {"polar, 100000 discs", "1080p", "effect = 'polar', count = 100000"},
    {"polar, 10000 curved trails", "1080p",
     "effect = 'polar', count = 10000, spin = 90, trail = 0.3"},
    {"polar, 10000 clipped trails", "1080p",
     "effect = 'polar', count = 10000, trail = 0.1, clip_top = 0.2"},
    {"spiral", "8k", "effect = 'spiral'"},
    {"spiral, 64 arms", "4k", "effect = 'spiral', arms = 64, twist = 30, radius = 'squared'"},
    {"spiral, moving twist", "4k", "effect = 'spiral', twist = {wave = 'sine', from = 1, to = 2}"},
    {"nebula", "4k", "effect = 'nebula'"},
    {"nebula, small clouds", "1080p",
     "effect = 'nebula', cloud_size = 150, roughness = 1, drift = 300"},
    {"gradient", "8k", "effect = 'gradient', shape = 'radial'"},
    {"gradient, turning", "4k", "effect = 'gradient', angle = {wave = 'saw', from = 0, to = 360}"},
    {"image", "4k", "effect = 'image', file = 'SPRITE', fit = 'cover'"},
    {"long text", "4k", "effect = 'text', text = 'LONG', glow = 1, outline = 3"},
    {"long text, changing colour", "4k",
     "effect = 'text', text = 'LONG', colors = {wave = 'sine', from = 'red', to = 'gold'}"},
    {"title, growing", "4k",
     "effect = 'text', glow = 1, font_size = {wave = 'sine', from = 200, to = 300}"},
    {"long scroller", "8k", "effect = 'text', text = 'LONG', scroll = 300, wave = 80, glow = 1"},
    {"32 starfields", "1080p", "count = 500, shape = 'glow'", 32},
    {"32 starfields, screen", "1080p", "count = 500, blend = 'screen'", 32},
    {"32 starfields, multiply", "1080p", "count = 500, blend = 'multiply'", 32},
    {"32 spirals, add", "1080p", "effect = 'spiral', blend = 'add', opacity = 0.03", 32},
    {"32 nebulae", "1080p", "effect = 'nebula', opacity = 0.05", 32},
    {"32 titles, screen", "1080p", "effect = 'text', blend = 'screen'", 32},
    {"outlaw", "8k", "effect = 'outlaw'"},
    {"k29", "8k", "effect = 'k29', speed = 3"},
    {"k29-pascal", "4k", "effect = 'k29-pascal'"},
};

// Writes the scene to the build folder, where it stays for `starwheel bench` and a profiler.
std::string save(const Case& test) {
    std::string words;
    while (words.size() < 1900) words += "Greetings to all who still count cycles. ";
    const std::string keys =
        replace_all(replace_all(test.layer, "LONG", words), "SPRITE", "wide.png");
    std::string path = fmt::format("{}/wide-{:02}.toml", BENCH_PICTURES, &test - cases);
    std::ofstream file(path);
    file << fmt::format("size = '{}'\nallow_flashing = true\nlayer = [\n", test.size);
    for (int i = 0; i < test.copies; ++i) file << '{' << keys << "},\n";
    file << "]\n";
    return path;
}

// Some frames take seconds, so fewer are timed when they are slow.
double median_ms(const Draw& draw, int least, double enough_ms) {
    std::vector<double> times;
    for (double spent = 0; std::ssize(times) < least || spent < enough_ms; spent += times.back()) {
        const auto start = std::chrono::steady_clock::now();
        draw(static_cast<int>(times.size()) + 1);
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                .count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace

void time_wide() {
    shell("'" STARWHEEL_PROGRAM
          "' render fizz -q --alpha --size 512x512 --time 1 -o '" BENCH_PICTURES "/wide.png'")();
    std::vector<std::pair<double, std::string>> rows;
    for (const Case& test : cases) {
        std::optional<Player> player;
        const double first_ms =
            median_ms([&](int) { player.emplace(save(test), Overrides{})(0); }, 1, 0);
        const double ms = median_ms(std::ref(*player), 3, 300);
        const double memsets = ms / median_ms(clear_frame(player->renderer.timing().size), 3, 30);
        rows.emplace_back(
            memsets, fmt::format("| {:02} | {} | {} | {:.1f} | {:.2f} | {:.1f} |\n", &test - cases,
                                 test.name, test.size, first_ms, ms, memsets));
    }
    std::ranges::sort(rows, std::greater{});
    fmt::print(
        "| No. | Scene | Size | Loading and first frame, ms | A frame, ms | In memsets "
        "|\n|---|---|---|--:|--:|--:|\n");
    for (const auto& row : rows) fmt::print("{}", row.second);
}

void time_interfaces() {
    const ScratchFolder scratch;
    constexpr int frames = 60;
    constexpr std::string_view scenes[] = {
        "warp", "scenes/plain-rays.toml", "fizz", "starting-soon", "cracktro", "k29-pascal"};
    fmt::print("| Ms a frame |");
    for (const std::string_view scene : scenes) fmt::print(" `{}` |", scene);
    fmt::print("\n|---|--:|--:|--:|--:|--:|--:|\n");
    for (const std::string_view output :
         {"--format rgba -o - >/dev/null", "--depth 16 --format rgba -o - >/dev/null",
          "--format y4m -o - >/dev/null", "-o 0/%d.png", "--alpha -o 0/%d.png",
          "--sheet -o 0/a.png", "-o 0/a.apng", "-o 0/a.gif", "--alpha -o 0/a.gif", "-o 0/a.webp",
          "-o 0/a.mp4", "--codec hevc -o 0/a.mp4", "--codec av1 -o 0/a.mp4", "-o 0/a.webm",
          "--alpha -o 0/a.webm", "-o 0/a.mov", "--codec hap -o 0/a.mov", "-o 0/a.mkv"}) {
        fmt::print("| `{}` |", replace_all(replace_all(output, "0/", ""), " >/dev/null", ""));
        for (const std::string_view scene : scenes) {
            const Job job = render(
                fmt::format("{} --size 1000x700 --fps 50 --frames 0:{} {}", scene, frames, output));
            fmt::print(" {:.1f} |", 1000 * time_jobs({job}, 1)[0] / frames);
        }
        fmt::print("\n");
    }
}

}  // namespace starwheel::bench
