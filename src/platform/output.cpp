#include "platform/output.h"

#include <fmt/format.h>

#include <random>
#include <vector>

namespace starwheel {

namespace fs = std::filesystem;

fs::path temporary_name(const fs::path& folder) {
    return folder / fmt::format(".starwheel-{:08x}.part", std::random_device()());
}

std::string unused_name(const std::string& stem, std::string_view extension) {
    const std::string ending = extension.empty() ? "" : '.' + std::string(extension);
    std::string name = stem + ending;
    for (int number = 2; name_is_taken(name); ++number)
        name = fmt::format("{}-{}{}", stem, number, ending);
    return name;
}

Error cannot_write(const std::string& name, std::error_code reason, ErrorCode code) {
    return {"cannot write here: " + reason.message(),
            reason == held_open ? "close it there, or choose another name" : "",
            {name},
            code};
}

Error cannot_replace(const std::string& target, std::error_code reason, const fs::path& finished,
                     const std::string& stem, std::string_view extension) {
    Error error = cannot_write(target, reason, ErrorCode::failed);
    if (reason != held_open) return error;
    const std::string kept = unused_name(stem, extension);
    if (!move_file(finished, kept)) error.hint = "what was made is kept as " + kept;
    return error;
}

Result<std::unique_ptr<Output>> Output::scratch(const Output& other) {
    std::error_code error;
    const bool beside = !other.temporary_path_.empty();
    const fs::path folder =
        beside ? fs::path(other.temporary_path_).parent_path() : fs::temp_directory_path(error);
    std::unique_ptr<Output> output(new Output(beside ? other.name_ : "the temporary folder"));
    if (!error) error = output->open_temporary(folder);
    if (error) return cannot_write(output->name_, error, ErrorCode::bad_input);
    return output;
}

Result<std::unique_ptr<Output>> Output::open(const std::string& path, bool is_text) {
    if (path.empty()) return Error{"the output has no name"};
    std::unique_ptr<Output> output(new Output(path == "-" ? "standard output" : path));
    if (const std::error_code error =
            path == "-" ? output->file_.open_standard_output() : output->open_named_file())
        return cannot_write(output->name_, error, ErrorCode::bad_input);
    if (!is_text && output->file_.is_terminal()) {
        return Error{"the output is binary data, and this is a terminal",
                     "pipe it to a program, or name a file",
                     {output->name_}};
    }
    enlarge_pipe_buffer(output->file_.descriptor());
    return output;
}

std::error_code Output::open_named_file() {
    const FileStatus existing = status_of(name_);
    if (existing.error && existing.error != std::errc::no_such_file_or_directory)
        return existing.error;
    const bool exists = !existing.error;
    // Names such as /dev/stdout stand for a file that is already open, whatever its kind.
    const bool already_open = name_ == "/dev/stdout" || name_ == "/dev/stderr" ||
                              name_.starts_with("/dev/fd/") || name_.starts_with("/proc/");
    if (exists && (existing.kind != FileStatus::Kind::regular || already_open))
        return file_.open(name_, already_open ? File::Mode::append : File::Mode::write);
    if (const auto refusal = exists ? check_writable(name_) : std::error_code()) return refusal;

    // A link is kept, and its target replaced.
    const fs::path target = follow_links(name_);
    if (const auto refusal = open_temporary(target.parent_path())) return refusal;
    if (exists) copy_permissions(name_, temporary_path_);
    final_path_ = target.string();
    return {};
}

std::error_code Output::open_temporary(const fs::path& folder) {
    const fs::path path = temporary_name(folder);
    const std::error_code error = file_.open(path, File::Mode::create_new);
    if (error) return error;
    temporary_path_ = path.string();
    cleanup_.emplace(path);
    return {};
}

Output::~Output() {
    file_.close();
    if (!temporary_path_.empty()) remove_path(temporary_path_);
}

Failure Output::write_failure(std::error_code reason) const {
    return reason ? cannot_write(name_, reason, ErrorCode::failed) : Failure{};
}

Failure Output::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    written_ += bytes.size();
    return write_failure(file_.write(bytes, cancel));
}

Failure Output::patch(uint64_t offset, std::span<const uint8_t> bytes) {
    return write_failure(file_.write_at(offset, bytes));
}

Failure Output::append(const Output& other, const Cancel& cancel) {
    std::vector<uint8_t> buffer(size_t{1} << 20);
    for (uint64_t offset = 0;;) {
        std::span<uint8_t> block = buffer;
        if (auto failure = other.write_failure(other.file_.read_at(offset, block))) return failure;
        if (block.empty()) return std::nullopt;
        if (auto failure = write(block, cancel)) return failure;
        offset += block.size();
    }
}

uint64_t Output::size() const {
    const FileStatus file = status_of(temporary_path_);
    return file.error ? written_ : file.size;
}

Result<uint64_t> Output::commit() {
    const uint64_t bytes = size();
    if (temporary_path_.empty()) return bytes;
    if (auto failure = write_failure(file_.close())) return *failure;
    if (const std::error_code error = move_file(temporary_path_, final_path_)) {
        const std::string ending = fs::path(final_path_).extension().string();
        return cannot_replace(name_, error, temporary_path_,
                              final_path_.substr(0, final_path_.size() - ending.size()) + "-new",
                              ending.empty() ? "" : ending.substr(1));
    }
    temporary_path_.clear();
    return bytes;
}

}  // namespace starwheel
