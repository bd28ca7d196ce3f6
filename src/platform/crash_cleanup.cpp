#include "platform/crash_cleanup.h"

#include <mutex>
#include <vector>

#include "platform/file_system.h"

namespace starwheel {
namespace {

std::mutex actions_mutex;
std::vector<const std::function<void()>*> crash_actions;

}  // namespace

CrashCleanup::CrashCleanup(std::function<void()> action) : action_(std::move(action)) {
    const std::lock_guard lock(actions_mutex);
    crash_actions.push_back(&action_);
}

CrashCleanup::CrashCleanup(const std::filesystem::path& temporary)
    : CrashCleanup([temporary] {
          // Another thread may still be adding to a folder.
          while (remove_path(temporary) == std::errc::directory_not_empty) {
          }
      }) {}

CrashCleanup::~CrashCleanup() {
    const std::lock_guard lock(actions_mutex);
    std::erase(crash_actions, &action_);
}

void clean_up_after_crash() {
    actions_mutex.lock();
    for (size_t i = crash_actions.size(); i-- > 0;) (*crash_actions[i])();
}

}  // namespace starwheel
