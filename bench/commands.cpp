#include "commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace starwheel::bench {

ScratchFolder::ScratchFolder()
    : folder_(fmt::format("{}/jobs-{}", BENCH_PICTURES, std::time(nullptr))) {
    std::filesystem::create_directories(folder_);
    std::filesystem::current_path(folder_);
    std::filesystem::create_symlink(STARWHEEL_PROGRAM, "starwheel");
    std::filesystem::create_directory_symlink(BENCH_SCENES, "scenes");
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
    std::filesystem::remove_all(folder_, ignored);
}

Job shell(std::string command) {
    return [command = std::move(command)] {
        if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
    };
}

Job render(std::string_view arguments) {
    return shell(fmt::format("./starwheel render -q {}", arguments));
}

std::vector<double> time_jobs(const std::vector<Job>& jobs, int turns) {
    std::vector<std::vector<double>> times(jobs.size());
    for (int turn = 0; turn < turns; ++turn) {
        for (size_t i = 0; i < jobs.size(); ++i) {
            shell(fmt::format("rm -rf {0}; mkdir {0}; sync", i))();
            const auto start = std::chrono::steady_clock::now();
            jobs[i]();
            times[i].push_back(
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
    }
    std::vector<double> medians;
    for (std::vector<double>& seconds : times) {
        std::ranges::sort(seconds);
        medians.push_back(seconds[seconds.size() / 2]);
    }
    return medians;
}

}  // namespace starwheel::bench
