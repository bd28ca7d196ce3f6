#include "export/file_set.h"

namespace starwheel {

namespace fs = std::filesystem;

FileSetWriter::FileSetWriter(const Clip& clip, const Cancel& cancel)
    : clip_(clip), cancel_(cancel), folder_(fs::path(clip.options.path).parent_path()) {}

FileSetWriter::~FileSetWriter() {
    std::error_code ignored;
    if (!drafts_.empty()) fs::remove_all(drafts_, ignored);
}

Failure FileSetWriter::start() {
    const fs::path drafts = temporary_name(folder_);
    std::error_code error;
    if (!fs::create_directory(drafts, error))
        return cannot_write(clip_.options.path, error, ErrorCode::bad_input);
    drafts_ = drafts;
    return std::nullopt;
}

Failure FileSetWriter::check_room(double times) const {
    return starwheel::check_room(drafts_, times * static_cast<double>(bytes_), clip_.options.path);
}

Failure FileSetWriter::add_file(const std::string& name, ByteView bytes) {
    // Whatever would stop a file from taking its place must show before any has.
    const std::string path = path_of(name);
    std::error_code error;
    const fs::file_status existing = fs::status(path, error);
    if (fs::exists(existing)) {
        if (auto failure = check_not_input(path, clip_.options.inputs)) return failure;
        if (!fs::is_regular_file(existing)) return Error{"this is not a plain file", "", {path}};
        if (const auto refusal = check_writable(path))
            return cannot_write(path, refusal, ErrorCode::bad_input);
    }
    File file;
    error = file.open(drafts_ / name, File::Mode::create_new);
    if (!error) error = file.write(bytes, cancel_);
    if (!error) error = file.close();
    if (error) return cannot_write(path, error, ErrorCode::failed);
    if (fs::exists(existing))
        fs::permissions(drafts_ / name, existing.permissions() & fs::perms::all, error);
    bytes_ += bytes.size();
    return std::nullopt;
}

Result<Written> FileSetWriter::commit(std::string names) {
    // Some file systems skip entries of a folder that changes while it is read.
    while (!fs::is_empty(drafts_)) {
        for (const fs::directory_entry& draft : fs::directory_iterator(drafts_)) {
            const std::string path = path_of(draft.path().filename());
            std::error_code error;
            fs::rename(draft.path(), path, error);
            if (error) return cannot_write(path, error, ErrorCode::failed);
        }
    }
    return Written{bytes_, std::move(names)};
}

}  // namespace starwheel
