// A few scenes through every format that the program writes.
#include <fmt/format.h>

#include "base/text.h"
#include "commands.h"
#include "measure.h"

namespace starwheel::bench {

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
