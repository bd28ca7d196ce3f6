#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "base/error.h"
#include "platform/crash_cleanup.h"
#include "platform/file.h"
#include "platform/file_system.h"

namespace starwheel {

// A new, hidden name in the folder.
std::filesystem::path temporary_name(const std::filesystem::path& folder);

// STEM.EXTENSION, or if that exists STEM-2.EXTENSION, and so on. The extension may be empty.
std::string unused_name(const std::string& stem, std::string_view extension);

Error cannot_write(const std::string& name, std::error_code reason, ErrorCode code);

// For a finished file or folder that could not take the place of `target`. If that is because
// another program has the target open, the work is kept under a name made of `stem` and
// `extension`.
Error cannot_replace(const std::string& target, std::error_code reason,
                     const std::filesystem::path& finished, const std::string& stem,
                     std::string_view extension);

// Where a job's bytes go. A regular file is written atomically: under a temporary name, which
// becomes its own only on `commit`, so that a failure leaves what was there. Devices, FIFOs and
// standard output ("-") are written in place.
class Output {
public:
    // Only text may go to a terminal.
    static Result<std::unique_ptr<Output>> open(const std::string& path, bool is_text = false);
    // A file that is never kept: beside `other` if that is a file, else in the temporary folder.
    static Result<std::unique_ptr<Output>> scratch(const Output& other);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const File& file() const { return file_; }
    // The file being written, which another program may open and seek in; empty for a stream.
    [[nodiscard]] const std::string& temporary_path() const { return temporary_path_; }

    Failure write(std::span<const uint8_t> bytes, const Cancel& cancel);
    // Changes bytes that were written before. Not for a stream.
    Failure patch(uint64_t offset, std::span<const uint8_t> bytes);
    // Writes all that another's temporary file holds.
    Failure append(const Output& other, const Cancel& cancel);
    // So far, where it is known.
    [[nodiscard]] uint64_t size() const;
    // Returns the size.
    Result<uint64_t> commit();

private:
    explicit Output(std::string name) : name_(std::move(name)) {}
    std::error_code open_named_file();
    std::error_code open_temporary(const std::filesystem::path& folder);
    [[nodiscard]] Failure write_failure(std::error_code reason) const;

    std::string name_;
    std::string final_path_;
    std::string temporary_path_;
    std::optional<CrashCleanup> cleanup_;
    File file_;
    uint64_t written_ = 0;
};

}  // namespace starwheel
