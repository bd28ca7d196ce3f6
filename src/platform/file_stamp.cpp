#include "platform/file_stamp.h"

#include <sys/stat.h>

namespace starwheel {

FileStamp stamp_of(const std::string& path) {
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0) return {};
    return {static_cast<int64_t>(file.st_ino), file.st_size, file.st_ctim.tv_sec,
            file.st_ctim.tv_nsec};
}

}  // namespace starwheel
