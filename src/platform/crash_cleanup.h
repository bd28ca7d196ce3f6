#pragma once

#include <filesystem>
#include <functional>

namespace starwheel {

// While this lives, its action is among those of `clean_up_after_crash`.
class CrashCleanup {
public:
    explicit CrashCleanup(std::function<void()> action);
    // The action removes this file or folder.
    explicit CrashCleanup(const std::filesystem::path& temporary);
    CrashCleanup(const CrashCleanup&) = delete;
    CrashCleanup& operator=(const CrashCleanup&) = delete;
    ~CrashCleanup();

private:
    std::function<void()> action_;
};

// For a program that must exit without running destructors. It runs the actions, newest first.
// From then on, a thread that calls this, or makes or destroys a CrashCleanup, waits for the exit.
void clean_up_after_crash();

}  // namespace starwheel
