#include "export/file_set.h"

namespace starwheel {

namespace fs = std::filesystem;

std::vector<std::string> names_beside(const std::string& path) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator("." / fs::path(path).parent_path(), unreadable))
        names.push_back(entry.path().filename().string());
    return names;
}

FileSetWriter::FileSetWriter(const Clip& clip, const Cancel& cancel)
    : clip_(clip), cancel_(cancel), folder_(fs::path(clip.options.path).parent_path()) {}

FileSetWriter::~FileSetWriter() {
    std::error_code ignored;
    if (!staging_.empty()) fs::remove_all(staging_, ignored);
}

Failure FileSetWriter::start() {
    if (const auto leftovers = removable_leftovers(); !leftovers) return leftovers.error();
    const fs::path staging = temporary_name(folder_);
    std::error_code error;
    if (!fs::create_directory(staging, error))
        return cannot_write(clip_.options.path, error, ErrorCode::bad_input);
    staging_ = staging;
    cleanup_.emplace(staging_);
    return std::nullopt;
}

Failure FileSetWriter::check_room(double times) const {
    return starwheel::check_room(staging_, times * static_cast<double>(bytes_), clip_.options.path);
}

Failure FileSetWriter::check_replaceable(const std::string& path) const {
    if (auto failure = check_not_input(path, clip_.options.inputs)) return failure;
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return Error{"this is not a plain file", "", {path}};
    if (const auto refusal = check_writable(path))
        return cannot_write(path, refusal, ErrorCode::bad_input);
    return std::nullopt;
}

Result<std::vector<std::string>> FileSetWriter::removable_leftovers() const {
    auto leftovers = find_leftovers();
    if (!leftovers) return leftovers;
    for (const std::string& path : *leftovers) {
        if (auto failure = check_replaceable(path)) return *failure;
    }
    return leftovers;
}

Failure FileSetWriter::add_file(const std::string& name, ByteView bytes) {
    // Whatever would stop a file from taking its place must show before any has.
    const std::string path = path_of(name);
    std::error_code error;
    const fs::file_status existing = fs::status(path, error);
    if (auto failure = fs::exists(existing) ? check_replaceable(path) : std::nullopt)
        return failure;
    File file;
    error = file.open(staging_ / name, File::Mode::create_new);
    if (!error) error = file.write(bytes, cancel_);
    if (!error) error = file.close();
    if (error) return cannot_write(path, error, ErrorCode::failed);
    if (fs::exists(existing))
        fs::permissions(staging_ / name, existing.permissions() & fs::perms::all, error);
    bytes_ += bytes.size();
    return std::nullopt;
}

Result<Written> FileSetWriter::commit(std::string names) {
    // The folder may have changed while the frames were drawn.
    const auto leftovers = removable_leftovers();
    if (!leftovers) return leftovers.error();
    std::error_code error;
    for (const std::string& name : names_beside(staging_ / "")) {
        fs::rename(staging_ / name, path_of(name), error);
        if (error) return cannot_write(path_of(name), error, ErrorCode::failed);
    }
    if (!fs::is_empty(staging_, error))
        return Error{"cannot list the new files", "", {clip_.options.path}, ErrorCode::failed};
    for (const std::string& path : *leftovers) {
        fs::remove(path, error);
        if (error) return cannot_write(path, error, ErrorCode::failed);
    }
    return Written{bytes_, std::move(names), leftovers->size()};
}

}  // namespace starwheel
