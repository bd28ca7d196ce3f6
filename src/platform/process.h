#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "platform/file.h"

namespace starwheel {

struct ProcessOptions {
    // The first goes through `find_program`. No shell is involved.
    std::vector<std::string> arguments;
    // Takes the standard output. If this is null, `Process::read` does.
    const File* output = nullptr;
    // A file that the process gets as descriptor 3.
    const File* attached = nullptr;
    // Picks the error out of a line of standard error, or returns nothing for a harmless line. A
    // process that prints an error has failed, even if it then hangs or exits with 0.
    std::function<std::string(std::string_view line)> error_in_line = {};
};

// A child process with pipes. It is killed if it is destroyed before it ends. An error quotes
// the cause that it printed.
class Process {
public:
    // A name by which the process can open the attached file at `path` again and again.
    static std::string attached_path(const std::string& path);

    static Result<std::unique_ptr<Process>> start(ProcessOptions options);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // Writes all the bytes to its standard input.
    Failure write(std::span<const uint8_t> bytes, const Cancel& cancel);
    // Fills the buffer from its standard output. The count is smaller only once that has ended.
    Result<size_t> read(std::span<uint8_t> buffer, const Cancel& cancel);
    // Reads to the end of its standard output, then calls `finish`.
    Result<std::string> read_all(const Cancel& cancel);
    // Ends its input and waits for it, calling `meanwhile` now and then.
    Failure finish(const Cancel& cancel, const std::function<void()>& meanwhile = {});
    // "NAME `how`: the cause that it printed".
    [[nodiscard]] Error failure(const std::string& how) const;

private:
    struct State;
    explicit Process(ProcessOptions options);

    std::unique_ptr<State> state_;
};

}  // namespace starwheel
