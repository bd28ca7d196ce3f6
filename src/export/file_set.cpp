#include "export/file_set.h"

namespace starwheel {

namespace fs = std::filesystem;

FileSetWriter::FileSetWriter(const Clip& clip, const Cancel& cancel)
    : clip_(clip), cancel_(cancel), folder_(fs::path(clip.options.path).parent_path()) {}

FileSetWriter::~FileSetWriter() {
    if (!staging_.empty()) remove_path(staging_);
}

Failure FileSetWriter::start() {
    if (const auto leftovers = removable_leftovers(); !leftovers) return leftovers.error();
    const fs::path staging = temporary_name(folder_);
    if (const std::error_code error = make_folder(staging))
        return cannot_write(clip_.options.path, error, ErrorCode::bad_input);
    staging_ = staging;
    cleanup_.emplace(staging_);
    return std::nullopt;
}

Failure FileSetWriter::check_room(double times) const {
    return starwheel::check_room(staging_.string(), times * static_cast<double>(bytes_),
                                 clip_.options.path);
}

Failure FileSetWriter::check_replaceable(const std::string& path) const {
    if (auto failure = check_not_input(path, clip_.options.inputs)) return failure;
    if (!is_file(path)) return Error{"this is not a plain file", "", {path}};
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
    const bool exists = path_exists(path);
    if (auto failure = exists ? check_replaceable(path) : std::nullopt) return failure;
    File file;
    std::error_code error = file.open(staging_ / name, File::Mode::create_new);
    // If not even the first can be made, its name is at fault.
    if (error && bytes_ == 0) return cannot_write(path, error, ErrorCode::bad_input);
    if (!error) error = file.write(bytes, cancel_);
    if (!error) error = file.close();
    if (error) return cannot_write(path, error, ErrorCode::failed);
    if (exists) copy_permissions(path, staging_ / name);
    bytes_ += bytes.size();
    return std::nullopt;
}

Result<Written> FileSetWriter::commit(std::string names) {
    // The folder may have changed while the frames were drawn.
    const auto leftovers = removable_leftovers();
    if (!leftovers) return leftovers.error();
    const auto refusal = [&](const std::string& name, std::error_code reason) {
        return cannot_replace(path_of(name), reason, staging_, path_of("new-frames"), "");
    };
    // A file that another program has opened meanwhile must show before any is replaced.
    const std::vector<std::string> new_names = names_beside(staging_ / "");
    for (const std::string& name : new_names) {
        if (const std::error_code error = check_writable(path_of(name)); error == held_open)
            return refusal(name, error);
    }
    for (const std::string& name : new_names) {
        if (const std::error_code error = move_file(staging_ / name, path_of(name)))
            return refusal(name, error);
    }
    if (new_names.empty() || !names_beside(staging_ / "").empty())
        return Error{"cannot list the new files", "", {clip_.options.path}, ErrorCode::failed};
    for (const std::string& path : *leftovers) {
        if (const std::error_code error = remove_path(path))
            return cannot_write(path, error, ErrorCode::failed);
    }
    return Written{bytes_, std::move(names), leftovers->size()};
}

}  // namespace starwheel
