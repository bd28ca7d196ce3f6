#include "platform/file_stamp.h"

#include <sys/stat.h>

namespace starwheel {

FileStamp stamp_of(const std::string& path) {
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0) return {};
#ifdef __APPLE__
    const timespec changed = file.st_ctimespec;
#else
    const timespec changed = file.st_ctim;
#endif
    return {static_cast<int64_t>(file.st_ino), file.st_size, changed.tv_sec, changed.tv_nsec};
}

}  // namespace starwheel
