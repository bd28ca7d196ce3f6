#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "engine/renderer.h"
#include "export/threads.h"

namespace starwheel {
namespace {

class BenchCommand final : public Command {
public:
    explicit BenchCommand(CLI::App& app)
        : Command(app.add_subcommand("bench", "Measures milliseconds a frame on this machine.")),
          scene_flags_(parser()) {
        parser().add_flag("--alpha", transparent_, "With a transparent background.");
        add_threads_flag(parser(), threads_);
    }

    Failure run() override {
        const auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        Threads threads(threads_);
        Renderer renderer(*scene, {transparent_, threads.workers()});
        const std::vector<double> ms = sorted_frame_times(renderer);
        const double median = ms[ms.size() / 2];
        return print_data(fmt::format(
            "{:.3f} ms a frame ({:.0f} fps): {} at {} on {} thread{}; median of {}, best {:.3f}, "
            "worst {:.3f}\n",
            median, 1000 / median, printable(scene->origin), to_string(renderer.timing().size),
            threads.count(), threads.count() == 1 ? "" : "s", ms.size(), ms.front(), ms.back()));
    }

private:
    // Consecutive frames for a second, after one that sets up the memory.
    static std::vector<double> sorted_frame_times(Renderer& renderer) {
        using Clock = std::chrono::steady_clock;
        Frame frame;
        renderer.draw(0, frame);
        std::vector<double> ms;
        for (double total = 0; total < 1000 || ms.size() < 3; total += ms.back()) {
            const Clock::time_point start = Clock::now();
            renderer.draw(renderer.timing().time_of(static_cast<int64_t>(ms.size()) + 1), frame);
            ms.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        }
        std::sort(ms.begin(), ms.end());
        return ms;
    }

    SceneFlags scene_flags_;
    bool transparent_ = false;
    int threads_ = 0;
};

}  // namespace

std::unique_ptr<Command> add_bench(CLI::App& app) {
    return std::make_unique<BenchCommand>(app);
}

}  // namespace starwheel
