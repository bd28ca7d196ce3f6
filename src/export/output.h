#pragma once

#include <atomic>
#include <cstdint>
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

// Where a job's bytes go. A regular file is written under another name and takes its own only on
// `commit`, so that a failure leaves what was there. Devices, FIFOs and standard output ("-") are
// written in place.
class Output {
public:
    static Result<std::unique_ptr<Output>> open(const std::string& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    // The file being written, which another program may open and seek in; empty for a stream.
    [[nodiscard]] const std::string& draft_path() const { return draft_path_; }

    Failure write(std::span<const uint8_t> bytes, const Cancel& cancel);
    // Returns the size, where it is known.
    Result<uint64_t> commit();

private:
    explicit Output(std::string name) : name_(std::move(name)) {}
    Failure open_file();
    [[nodiscard]] Error error(int number, ErrorCode code) const;

    std::string name_;
    std::string final_path_;
    std::string draft_path_;
    int descriptor_ = -1;
    uint64_t written_ = 0;
};

}  // namespace starwheel
