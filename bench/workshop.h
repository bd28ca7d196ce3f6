#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

// Running the real program.
namespace starwheel::bench {

// The working folder while it lives, with links to the program and the scenes.
class Workshop {
public:
    Workshop();
    ~Workshop();

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    std::filesystem::path folder_;
};

using Job = std::function<void()>;
Job shell(std::string command);
Job render(std::string_view arguments);

// Median seconds, taking turns. Job i starts with an empty folder named i, and nothing to write
// back.
std::vector<double> race_jobs(const std::vector<Job>& jobs, int turns);

}  // namespace starwheel::bench
