#include "export/file_set.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace starwheel {

namespace fs = std::filesystem;

FileSetWriter::FileSetWriter(const Clip& clip, const Cancel& cancel)
    : clip_(clip), cancel_(cancel), folder_(fs::path(clip.options.path).parent_path()) {}

FileSetWriter::~FileSetWriter() {
    std::error_code ignored;
    if (!drafts_.empty()) fs::remove_all(drafts_, ignored);
}

Failure FileSetWriter::start() {
    const fs::path drafts = draft_name(folder_);
    if (::mkdir(drafts.c_str(), 0777) != 0)
        return cannot_write(clip_.options.path, errno, ErrorCode::bad_input);
    drafts_ = drafts;
    return std::nullopt;
}

Failure FileSetWriter::check_room(double times) const {
    return starwheel::check_room(drafts_, times * static_cast<double>(bytes_), clip_.options.path);
}

Failure FileSetWriter::add_file(const std::string& name, ByteView bytes) {
    // Whatever would stop a file from taking its place must show before any has.
    const std::string path = path_of(name);
    struct stat existing {};
    const bool exists = ::stat(path.c_str(), &existing) == 0;
    if (exists) {
        if (auto failure = check_not_input(path, clip_.options.inputs)) return failure;
        if (!S_ISREG(existing.st_mode)) return Error{"this is not a plain file", "", {path}};
        if (::access(path.c_str(), W_OK) != 0)
            return cannot_write(path, errno, ErrorCode::bad_input);
    }
    const int file = ::open((drafts_ / name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) return cannot_write(path, errno, ErrorCode::failed);
    if (exists) ::fchmod(file, existing.st_mode & 0777);
    int number = write_all(file, bytes, cancel_);
    if (::close(file) != 0 && number == 0) number = errno;
    if (number != 0) return cannot_write(path, number, ErrorCode::failed);
    bytes_ += bytes.size();
    return std::nullopt;
}

Result<Written> FileSetWriter::commit(std::string names) {
    // Some file systems skip entries of a folder that changes while it is read.
    while (!fs::is_empty(drafts_)) {
        for (const fs::directory_entry& draft : fs::directory_iterator(drafts_)) {
            const std::string path = path_of(draft.path().filename());
            if (::rename(draft.path().c_str(), path.c_str()) != 0)
                return cannot_write(path, errno, ErrorCode::failed);
        }
    }
    return Written{bytes_, std::move(names)};
}

}  // namespace starwheel
