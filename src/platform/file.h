#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <system_error>

#include "platform/cancel.h"

namespace starwheel {

// An open file, pipe or device, without a buffer. Child processes do not inherit it.
class File {
public:
    enum class Mode {
        create_new,  // For reading and writing. Fails if the name is taken.
        nameless,    // The same, for a child to write and us to read. It is gone once closed.
        read,
        write,  // The file must exist.
        append,
    };

    File() = default;
    // Takes over the descriptor.
    explicit File(int descriptor) : descriptor_(descriptor) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { close(); }

    std::error_code open(const std::filesystem::path& path, Mode mode);
    std::error_code open_standard_output();
    // Some file systems report a failed write only here.
    std::error_code close();

    // Writes all the bytes, unless it is cancelled.
    std::error_code write(std::span<const uint8_t> bytes, const Cancel& cancel);
    std::error_code write_at(uint64_t offset, std::span<const uint8_t> bytes);
    // Shortens `bytes` to what was read, which is nothing at the end of the file.
    std::error_code read_at(uint64_t offset, std::span<uint8_t>& bytes) const;

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] bool is_terminal() const;

private:
    int descriptor_ = -1;
};

// Asks for a bigger buffer if the descriptor is a pipe, so that a frame takes fewer wake-ups.
void enlarge_pipe_buffer(int descriptor);

}  // namespace starwheel
