#pragma once

#include <string>
#include <vector>

#include "platform/file_stamp.h"

namespace starwheel {

// Tells when any of a set of files has been written, replaced, made or removed. It polls, so it
// needs no thread or event loop in the program that hosts it.
class FileWatcher {
public:
    // Call it before the file is read if you can, so that no edit falls between the two.
    void add(const std::string& path);
    void clear() { files_.clear(); }

    // Whether a file differs from how it was when added.
    [[nodiscard]] bool has_changed() const;
    // The same, but only once the file is as it was at the previous call, so that a caller who
    // polls does not read half a save.
    bool has_changed_and_settled();

private:
    struct File {
        std::string path;
        FileStamp added;
        FileStamp polled = added;
    };

    std::vector<File> files_;
};

}  // namespace starwheel
