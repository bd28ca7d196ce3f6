#include "export/output.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

namespace starwheel {
namespace {

namespace fs = std::filesystem;

// A link is kept and its target replaced, even a target that does not exist yet.
fs::path past_links(fs::path path) {
    std::error_code not_a_link;
    for (fs::path target; !(target = fs::read_symlink(path, not_a_link)).empty();) {
        path = path.parent_path() / target;
    }
    return path;
}

}  // namespace

int write_all(int descriptor, std::span<const uint8_t> bytes, const Cancel& cancel) {
    while (!bytes.empty()) {
        if (cancel) return EINTR;
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) bytes = bytes.subspan(static_cast<size_t>(count));
    }
    return 0;
}

void widen_pipe([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
    ::fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

Result<std::unique_ptr<Output>> Output::open(const std::string& path) {
    std::unique_ptr<Output> output(new Output(path == "-" ? "standard output" : path));
    if (path == "-") {
        output->descriptor_ = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    } else if (auto failure = output->open_file()) {
        return *failure;
    }
    if (output->descriptor_ < 0) return output->error(errno, ErrorCode::bad_input);
    if (::isatty(output->descriptor_) != 0) {
        return Error{"frames are binary data, and this is a terminal",
                     "pipe them to a program, or name a file",
                     {output->name_}};
    }
    widen_pipe(output->descriptor_);
    return output;
}

Failure Output::open_file() {
    if (name_.empty()) return Error{"the output has no name"};
    struct stat existing {};
    const bool exists = ::stat(name_.c_str(), &existing) == 0;
    if (!exists && errno != ENOENT) return error(errno, ErrorCode::bad_input);
    // Names such as /dev/stdout stand for a file that is already open, whatever its kind.
    const bool already_open =
        name_ == "/dev/stdout" || name_.starts_with("/dev/fd/") || name_.starts_with("/proc/");
    if (exists && (!S_ISREG(existing.st_mode) || already_open)) {
        descriptor_ =
            ::open(name_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | (already_open ? O_APPEND : 0));
        return std::nullopt;
    }
    if (exists && ::access(name_.c_str(), W_OK) != 0) return error(errno, ErrorCode::bad_input);

    const fs::path target = past_links(name_);
    const fs::path draft =
        target.parent_path() / fmt::format(".starwheel-{:08x}.part", std::random_device()());
    descriptor_ = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) return error(errno, ErrorCode::bad_input);
    if (exists) ::fchmod(descriptor_, existing.st_mode & 0777);
    final_path_ = target;
    draft_path_ = draft;
    return std::nullopt;
}

Output::~Output() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!draft_path_.empty()) ::unlink(draft_path_.c_str());
}

Error Output::error(int number, ErrorCode code) const {
    return {"cannot write here: " + std::generic_category().message(number), "", {name_}, code};
}

Failure Output::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    if (const int number = write_all(descriptor_, bytes, cancel))
        return error(number, ErrorCode::failed);
    written_ += bytes.size();
    return std::nullopt;
}

Result<uint64_t> Output::commit() {
    if (draft_path_.empty()) return written_;
    struct stat draft {};
    if (::fstat(descriptor_, &draft) != 0 || ::close(std::exchange(descriptor_, -1)) != 0 ||
        ::rename(draft_path_.c_str(), final_path_.c_str()) != 0) {
        return error(errno, ErrorCode::failed);
    }
    draft_path_.clear();
    return static_cast<uint64_t>(draft.st_size);
}

}  // namespace starwheel
