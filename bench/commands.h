#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

// Runs and times the real program.
namespace starwheel::bench {

// A temporary folder with links to the program and the scenes. It is the working folder while this
// object lives.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    std::filesystem::path folder_;
};

using Job = std::function<void()>;
Job shell(std::string command);
Job render(std::string_view arguments);

// Returns each job's median seconds, taking turns. Job i starts with an empty folder named i, and
// with the disk's cache flushed.
std::vector<double> time_jobs(const std::vector<Job>& jobs, int turns);

}  // namespace starwheel::bench
