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
#include <vector>

#include "base/text.h"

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

fs::path draft_name(const fs::path& folder) {
    return folder / fmt::format(".starwheel-{:08x}.part", std::random_device()());
}

Error cannot_write(const std::string& name, int number, ErrorCode code) {
    return {"cannot write here: " + std::generic_category().message(number), "", {name}, code};
}

Failure check_not_input(const std::string& path, std::span<const std::string> inputs) {
    for (const std::string& input : inputs) {
        std::error_code absent;
        if (fs::equivalent(input, path, absent))
            return Error{"this is one of the scene's own files", "name another output", {path}};
    }
    return std::nullopt;
}

Failure check_room(const std::string& draft, double more_bytes, const std::string& name) {
    std::error_code unknown;
    const auto free_bytes = static_cast<double>(fs::space(draft, unknown).available);
    if (unknown || more_bytes <= free_bytes) return std::nullopt;
    return Error{fmt::format("this would take about {}, and the disk has {} free",
                             as_bytes(more_bytes), as_bytes(free_bytes)),
                 "make it shorter or smaller, or write it elsewhere",
                 {name}};
}

Result<std::unique_ptr<Output>> Output::scratch(const Output& other) {
    std::error_code no_folder;
    const bool beside = !other.draft_path_.empty();
    const fs::path folder =
        beside ? fs::path(other.draft_path_).parent_path() : fs::temp_directory_path(no_folder);
    std::unique_ptr<Output> output(new Output(beside ? other.name_ : "the temporary folder"));
    if (no_folder) return output->error(no_folder.value(), ErrorCode::bad_input);
    if (auto failure = output->open_draft(folder)) return *failure;
    return output;
}

Result<std::unique_ptr<Output>> Output::open(const std::string& path, bool is_text) {
    std::unique_ptr<Output> output(new Output(path == "-" ? "standard output" : path));
    if (path == "-") {
        output->descriptor_ = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    } else if (auto failure = output->open_file()) {
        return *failure;
    }
    if (output->descriptor_ < 0) return output->error(errno, ErrorCode::bad_input);
    if (!is_text && ::isatty(output->descriptor_) != 0) {
        return Error{"the output is binary data, and this is a terminal",
                     "pipe it to a program, or name a file",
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
    if (auto failure = open_draft(target.parent_path())) return failure;
    if (exists) ::fchmod(descriptor_, existing.st_mode & 0777);
    final_path_ = target;
    return std::nullopt;
}

Failure Output::open_draft(const fs::path& folder) {
    const fs::path draft = draft_name(folder);
    descriptor_ = ::open(draft.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) return error(errno, ErrorCode::bad_input);
    draft_path_ = draft;
    return std::nullopt;
}

Output::~Output() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!draft_path_.empty()) ::unlink(draft_path_.c_str());
}

Failure Output::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    if (const int number = write_all(descriptor_, bytes, cancel))
        return error(number, ErrorCode::failed);
    written_ += bytes.size();
    return std::nullopt;
}

Failure Output::patch(uint64_t offset, std::span<const uint8_t> bytes) {
    if (::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) < 0)
        return error(errno, ErrorCode::failed);
    return std::nullopt;
}

Failure Output::append(const Output& other, const Cancel& cancel) {
    std::vector<uint8_t> block(size_t{1} << 20);
    off_t offset = 0;
    for (ssize_t count = 0;
         (count = ::pread(other.descriptor_, block.data(), block.size(), offset)) != 0;
         offset += count) {
        if (count < 0) return other.error(errno, ErrorCode::failed);
        if (auto failure = write({block.data(), static_cast<size_t>(count)}, cancel))
            return failure;
    }
    return std::nullopt;
}

uint64_t Output::size() const {
    struct stat draft {};
    if (draft_path_.empty() || ::fstat(descriptor_, &draft) != 0) return written_;
    return static_cast<uint64_t>(draft.st_size);
}

Result<uint64_t> Output::commit() {
    const uint64_t bytes = size();
    if (draft_path_.empty()) return bytes;
    if (::close(std::exchange(descriptor_, -1)) != 0 ||
        ::rename(draft_path_.c_str(), final_path_.c_str()) != 0) {
        return error(errno, ErrorCode::failed);
    }
    draft_path_.clear();
    return bytes;
}

Failure save_file(const std::string& path, std::span<const uint8_t> bytes) {
    const auto output = Output::open(path);
    if (!output) return output.error();
    if (auto failure = (*output)->write(bytes, Cancel())) return failure;
    const auto written = (*output)->commit();
    return written ? Failure{} : written.error();
}

std::string unused_name(const std::string& stem, std::string_view extension) {
    std::error_code ignored;
    std::string name = fmt::format("{}.{}", stem, extension);
    for (int number = 2; fs::exists(fs::symlink_status(name, ignored)); ++number)
        name = fmt::format("{}-{}.{}", stem, number, extension);
    return name;
}

}  // namespace starwheel
