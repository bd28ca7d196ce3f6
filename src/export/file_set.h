#pragma once

#include <filesystem>

#include "export/writer.h"

namespace starwheel {

// A format that is many files in one folder. They gather in a hidden folder, and take their places
// together at the end.
class FileSetWriter : public Writer {
public:
    FileSetWriter(const Clip& clip, const Cancel& cancel);
    FileSetWriter(const FileSetWriter&) = delete;
    FileSetWriter& operator=(const FileSetWriter&) = delete;
    ~FileSetWriter() override;

    Failure start();
    [[nodiscard]] Failure check_room(double times) const override;

protected:
    Failure add_file(const std::string& name, ByteView bytes);
    Result<Written> commit(std::string names);
    [[nodiscard]] std::string path_of(const std::string& name) const { return folder_ / name; }

    const Clip& clip_;

private:
    const Cancel& cancel_;
    std::filesystem::path folder_;
    std::filesystem::path drafts_;
    uint64_t bytes_ = 0;
};

template <class Kind>
OpenWriter open_file_set(const Clip& clip, const Cancel& cancel) {
    auto writer = std::make_unique<Kind>(clip, cancel);
    if (auto failure = writer->start()) return *failure;
    return std::unique_ptr<Writer>(std::move(writer));
}

}  // namespace starwheel
