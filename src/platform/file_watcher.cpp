#include "platform/file_watcher.h"

#include <algorithm>
#include <utility>

namespace starwheel {

void FileWatcher::add(const std::string& path) {
    files_.push_back({path, stamp_of(path)});
}

bool FileWatcher::has_changed() const {
    return std::ranges::any_of(files_,
                               [](const File& file) { return stamp_of(file.path) != file.added; });
}

bool FileWatcher::has_changed_and_settled() {
    bool found = false;
    for (File& file : files_) {
        const FileStamp now = stamp_of(file.path);
        if (std::exchange(file.polled, now) == now && now != file.added) found = true;
    }
    return found;
}

}  // namespace starwheel
