#include <fmt/format.h>

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "commands.h"
#include "engine/flash_check.h"
#include "export/threads.h"
#include "measure.h"
#include "platform/process.h"
#include "scene/presets.h"

namespace starwheel::bench {
namespace {

// The real program's peak memory, by GNU time: a child of this process would inherit our own peak.
double peak_megabytes(const std::string& scene, const std::string& size, const std::string& frames,
                      const std::vector<std::string>& flags) {
    const Cancel never;
    std::vector<std::string> command = {
        "time",     "-f",  "%M",     "-o",        "/dev/stdout", STARWHEEL_PROGRAM,
        "render",   scene, "--size", size,        "--frames",    frames,
        "--format", "y4m", "-o",     "/dev/null", "--quiet"};
    command.insert(command.end(), flags.begin(), flags.end());
    auto child = Process::start({command});
    const auto kibibytes = child ? (*child)->read_all(never) : child.error();
    if (!kibibytes) throw std::runtime_error(describe(kibibytes.error()));
    return std::stod(*kibibytes) * 1024 / 1e6;
}

}  // namespace

void time_budgets() {
    fmt::print("| Job, on one thread | Measured | Limit | Verdict |\n|---|--:|--:|---|\n");
    const auto row = [](std::string_view job, double measured, double limit,
                        std::string_view unit) {
        fmt::print("| {0} | {1:.3g} {3} | {2} {3} | {4} |\n", job, measured, limit, unit,
                   verdict(measured <= limit));
    };
    Player large(workload_scene("spiral"), {{"size", "4k"}});
    const auto ms = time_in_turns({std::ref(large), clear_frame(large.renderer.timing().size)});
    row("A 4K spiral", ms[0] / ms[1], 1.2, "memsets");
    // A fixed threshold makes glibc fetch new pages for every big block, as a new process does.
    ::mallopt(M_MMAP_THRESHOLD, 128 << 10);
    row("A 1080p spiral's first frame, from loading the scene",
        time_in_turns({[](int) { Player(workload_scene("plain-spiral"), {})(0); }})[0], 10, "ms");
    row("An hour into outlaw", time_in_turns({[](int) { Player("outlaw", {})(70 * 3600); }})[0],
        1000, "ms");

    for (const auto& [size, limit] : {std::pair{"1080p", 0.3}, {"640x360", 0.06}}) {
        for (const char* name : {"warp", "spiral"}) {
            Player player(name, {{"size", size}});
            FlashCheck check(player.renderer.timing().size);
            std::vector<double> times;
            for (int frame = 0; frame < 480; ++frame) {
                player(frame);
                const auto start = std::chrono::steady_clock::now();
                if (const Failure failure = check.add(player.frame.image(), frame / 60.0))
                    throw std::runtime_error(describe(*failure));
                times.push_back(std::chrono::duration<double, std::milli>(
                                    std::chrono::steady_clock::now() - start)
                                    .count());
            }
            std::sort(times.begin(), times.end());
            row(fmt::format("The flash check on a frame of {} at {}", name, size),
                times[times.size() / 2], limit, "ms");
        }
    }
}

void time_threads() {
    Threads two(2);
    const Workers workers = two.workers();
    fmt::print(
        "| Frame | One thread, ms | Two, ms | Gain | At least 1.8x | Gain of two separate "
        "renderers |\n|---|--:|--:|--:|---|--:|\n");
    const auto row = [&](const std::string& label, const std::string& scene,
                         const Overrides& overrides) {
        Player alone(scene, overrides);
        Player paired(scene, overrides, workers);
        // Two independent renderers measure how much a second core can give on this machine now.
        Player separate[] = {{scene, overrides}, {scene, overrides}};
        const auto both = [&](int frame) {
            workers.parallel_for(2, [&](size_t i) { separate[i](frame); });
        };
        const auto ms = time_in_turns({std::ref(alone), std::ref(paired), both});
        if (ms[0] <= 1) return;
        fmt::print("| {} | {:.2f} | {:.2f} | {:.2f}x | {} | {:.2f}x |\n", label, ms[0], ms[1],
                   ms[0] / ms[1], verdict(ms[0] / ms[1] >= 1.8), 2 * ms[0] / ms[2]);
    };
    row("points 1000000", workload_scene("points"), {{"count", "370000"}});
    row("discs 200000", workload_scene("discs"), {{"count", "74000"}});
    row("streaks 20000", workload_scene("streaks"), {{"count", "7400"}});
    row("streaks 200000", workload_scene("streaks"), {{"count", "74000"}});
    for (const Preset& preset : presets())
        row(std::string(preset.name), std::string(preset.name), {});
    row("retro at 4K", "retro", {{"size", "4k"}});
}

void time_growth() {
    fmt::print(
        "| Shape | 100,000 stars at 1080p, ms | Ten times the stars | Four times the pixels "
        "|\n|---|--:|--:|--:|\n");
    for (const char* name : {"points", "discs", "streaks"}) {
        Player base(workload_scene(name), {{"count", "100000"}});
        Player more(workload_scene(name), {{"count", "1000000"}});
        Player larger(workload_scene(name), {{"count", "100000"}, {"size", "4k"}});
        const auto ms = time_in_turns({std::ref(base), std::ref(more), std::ref(larger)});
        fmt::print("| {} | {:.2f} | {:.1f}x | {:.1f}x |\n", name, ms[0], ms[1] / ms[0],
                   ms[2] / ms[0]);
    }
}

void measure_memory() {
    fmt::print(
        "| Scene | 1080p, MB | Ten times the frames | Under 250 | 4K, MB | Under 600 "
        "|\n|---|--:|--:|---|--:|---|\n");
    const auto row = [](std::string_view label, const std::string& scene,
                        const std::vector<std::string>& flags) {
        const double brief = peak_megabytes(scene, "1080p", "0:4", flags);
        const double longer = peak_megabytes(scene, "1080p", "0:40", flags);
        const double large = peak_megabytes(scene, "4k", "0:4", flags);
        fmt::print("| {} | {:.0f} | {:.0f} | {} | {:.0f} | {} |\n", label, brief, longer,
                   verdict(longer < 250), large, verdict(large < 600));
    };
    for (const std::string_view name : {"points", "discs", "streaks"})
        row(fmt::format("A million {}", name), workload_scene(name),
            {"--set", "count=1000000", "--allow-flashing"});
    for (const Preset& preset : presets()) row(preset.name, std::string(preset.name), {});
}

void time_first_frames() {
    fmt::print(
        "| Preset | From the program's start to a 1080p frame, s | Within 0.3 s "
        "|\n|---|--:|---|\n");
    const ScratchFolder scratch;
    for (const Preset& preset : presets()) {
        const double s = time_jobs(
            {render(fmt::format("{} --size 1080p --frames 0:1 --format rgba -o - >/dev/null",
                                preset.name))},
            3)[0];
        fmt::print("| {} | {:.3f} | {} |\n", preset.name, s, verdict(s <= 0.3));
    }
}

}  // namespace starwheel::bench
