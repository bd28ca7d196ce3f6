#pragma once

#include <filesystem>

#include "export/writer.h"
#include "platform/crash_cleanup.h"

namespace starwheel {

// A format that is many files in one folder. They gather in a hidden folder, and at the end take
// the place of the set that was there.
class FileSetWriter : public Writer {
public:
    FileSetWriter(const Clip& clip, const Cancel& cancel);
    FileSetWriter(const FileSetWriter&) = delete;
    FileSetWriter& operator=(const FileSetWriter&) = delete;
    ~FileSetWriter() override;

    Failure start();
    [[nodiscard]] Failure check_room(double times) const override;

protected:
    // The paths of an earlier set's files that the new set does not replace, which must go. Fails
    // if a file is in the way that may be neither replaced nor removed.
    [[nodiscard]] virtual Result<std::vector<std::string>> find_leftovers() const = 0;

    Failure add_file(const std::string& name, ByteView bytes);
    Result<Written> commit(std::string names);
    [[nodiscard]] std::string path_of(const std::string& name) const {
        return (folder_ / name).string();
    }

    const Clip& clip_;

private:
    [[nodiscard]] Failure check_replaceable(const std::string& path) const;
    [[nodiscard]] Result<std::vector<std::string>> removable_leftovers() const;

    const Cancel& cancel_;
    std::filesystem::path folder_;
    std::filesystem::path staging_;
    std::optional<CrashCleanup> cleanup_;
    uint64_t bytes_ = 0;
};

template <class Kind>
OpenWriter open_file_set(const Clip& clip, const Cancel& cancel) {
    auto writer = std::make_unique<Kind>(clip, cancel);
    if (auto failure = writer->start()) return *failure;
    return std::unique_ptr<Writer>(std::move(writer));
}

}  // namespace starwheel
