#include "platform/output.h"

#include <fmt/format.h>

#include <random>
#include <vector>

namespace starwheel {

namespace fs = std::filesystem;

fs::path temporary_name(const fs::path& folder) {
    return folder / fmt::format(".starwheel-{:08x}.part", std::random_device()());
}

fs::path follow_links(fs::path path) {
    constexpr int most_links = 64;  // Ends a chain that leads back to itself.
    std::error_code not_a_link;
    for (int count = 0; count < most_links; ++count) {
        const fs::path target = fs::read_symlink(path, not_a_link);
        if (target.empty()) break;
        path = path.parent_path() / target;
    }
    return path;
}

Error cannot_write(const std::string& name, std::error_code reason, ErrorCode code) {
    return {"cannot write here: " + reason.message(), "", {name}, code};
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
    std::error_code error;
    const fs::file_status existing = fs::status(name_, error);
    if (error && error != std::errc::no_such_file_or_directory) return error;
    const bool exists = !error;
    // Names such as /dev/stdout stand for a file that is already open, whatever its kind.
    const bool already_open = name_ == "/dev/stdout" || name_ == "/dev/stderr" ||
                              name_.starts_with("/dev/fd/") || name_.starts_with("/proc/");
    if (exists && (!fs::is_regular_file(existing) || already_open))
        return file_.open(name_, already_open ? File::Mode::append : File::Mode::write);
    if (const auto refusal = exists ? check_writable(name_) : std::error_code()) return refusal;

    // A link is kept, and its target replaced.
    const fs::path target = follow_links(name_);
    if (const auto refusal = open_temporary(target.parent_path())) return refusal;
    if (exists) fs::permissions(temporary_path_, existing.permissions() & fs::perms::all, error);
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
    std::error_code ignored;
    if (!temporary_path_.empty()) fs::remove(temporary_path_, ignored);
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
    std::error_code is_stream;
    const uint64_t bytes = fs::file_size(temporary_path_, is_stream);
    return is_stream ? written_ : bytes;
}

Result<uint64_t> Output::commit() {
    const uint64_t bytes = size();
    if (temporary_path_.empty()) return bytes;
    std::error_code error = file_.close();
    if (!error) fs::rename(temporary_path_, final_path_, error);
    if (auto failure = write_failure(error)) return *failure;
    temporary_path_.clear();
    return bytes;
}

}  // namespace starwheel
