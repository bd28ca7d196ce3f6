#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "base/error.h"

namespace starwheel {

// Set from a signal handler or another thread to end a job early.
using Cancel = std::atomic<bool>;

// Writes all the bytes, and returns 0 or an errno; EINTR means cancelled.
int write_all(int descriptor, std::span<const uint8_t> bytes, const Cancel& cancel);

// Asks for a bigger buffer if the descriptor is a pipe, so that a frame takes fewer wake-ups.
void widen_pipe(int descriptor);

// A new, hidden name in the folder.
std::filesystem::path draft_name(const std::filesystem::path& folder);

Error cannot_write(const std::string& name, int number, ErrorCode code);

// Refuses to replace a file that the scene came from.
Failure check_not_input(const std::string& path, std::span<const std::string> inputs);

// Refuses if the disk that holds `draft` lacks room for that many more bytes.
Failure check_room(const std::string& draft, double more_bytes, const std::string& name);

// Where a job's bytes go. A regular file is written under another name and takes its own only on
// `commit`, so that a failure leaves what was there. Devices, FIFOs and standard output ("-") are
// written in place.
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
    [[nodiscard]] int descriptor() const { return descriptor_; }
    // The file being written, which another program may open and seek in; empty for a stream.
    [[nodiscard]] const std::string& draft_path() const { return draft_path_; }

    Failure write(std::span<const uint8_t> bytes, const Cancel& cancel);
    // Changes bytes of a draft that were written before.
    Failure patch(uint64_t offset, std::span<const uint8_t> bytes);
    // Writes all that another's draft holds.
    Failure append(const Output& other, const Cancel& cancel);
    // So far, where it is known.
    [[nodiscard]] uint64_t size() const;
    // Returns the size.
    Result<uint64_t> commit();

private:
    explicit Output(std::string name) : name_(std::move(name)) {}
    Failure open_file();
    Failure open_draft(const std::filesystem::path& folder);
    [[nodiscard]] Error error(int number, ErrorCode code) const {
        return cannot_write(name_, number, code);
    }

    std::string name_;
    std::string final_path_;
    std::string draft_path_;
    int descriptor_ = -1;
    uint64_t written_ = 0;
};

// A whole file, or none of it.
Failure save_file(const std::string& path, std::span<const uint8_t> bytes);

// STEM.EXTENSION, or if that exists STEM-2.EXTENSION, and so on.
std::string unused_name(const std::string& stem, std::string_view extension);

}  // namespace starwheel
