#include "platform/pipe_reader.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#ifndef __GLIBC__
extern "C" char** environ;
#endif

namespace starwheel {
namespace {

// A program that another thread starts must not inherit it, which only pipe2 makes certain.
int open_pipe(std::array<int, 2>& ends) {
#ifdef __linux__
    return pipe2(ends.data(), O_CLOEXEC);
#else
    if (pipe(ends.data()) != 0) return -1;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return 0;
#endif
}

class Pipe {
public:
    Pipe() : error_(open_pipe(ends_) == 0 ? 0 : errno) {}
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close_writing_end();
        if (ends_[0] >= 0) close(ends_[0]);
    }

    [[nodiscard]] int error() const { return error_; }
    [[nodiscard]] int reading_end() const { return ends_[0]; }
    [[nodiscard]] int writing_end() const { return ends_[1]; }
    void close_writing_end() {
        if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
    }

private:
    std::array<int, 2> ends_ = {-1, -1};
    int error_;
};

// Killed if it is destroyed before it ends.
class ChildProgram {
public:
    ChildProgram() = default;
    ChildProgram(const ChildProgram&) = delete;
    ChildProgram& operator=(const ChildProgram&) = delete;
    ~ChildProgram() {
        if (id_ == 0) return;
        kill(id_, SIGKILL);
        wait();
    }

    // Returns an error number.
    int start(std::vector<std::string>& arguments, Pipe& output, Pipe& messages) {
        if (output.error() != 0) return output.error();
        if (messages.error() != 0) return messages.error();
        std::vector<char*> argv(arguments.size() + 1);
        for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, output.writing_end(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, messages.writing_end(), STDERR_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        pid_t started = 0;
        const int error = posix_spawnp(&started, argv[0], &actions, nullptr, argv.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        output.close_writing_end();
        messages.close_writing_end();
        if (error == 0) id_ = started;
        return error;
    }

    // Whether it exited with 0. A host that reaps all its children leaves that unknown, which
    // counts as yes.
    bool wait() {
        int status = 0;
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
        return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    }

private:
    pid_t id_ = 0;
};

// Reads what is ready, and stops watching a pipe that has ended.
size_t read_ready(pollfd& pipe, void* into, size_t most) {
    if (pipe.revents == 0) return 0;
    const ssize_t count = read(pipe.fd, into, most);
    if (count == 0 || (count < 0 && errno != EINTR)) pipe.fd = -1;
    return count > 0 ? static_cast<size_t>(count) : 0;
}

}  // namespace

Result<ProgramExit> read_program_output(std::vector<std::string> arguments,
                                        std::span<uint8_t> block,
                                        const std::function<Failure(size_t bytes)>& take) {
    Pipe output;
    Pipe messages;
    ChildProgram child;
    if (const int error = child.start(arguments, output, messages)) {
        return Error{fmt::format("cannot run {}: {}", arguments.front(),
                                 std::generic_category().message(error))};
    }
    std::array<pollfd, 2> pipes = {
        {{output.reading_end(), POLLIN, 0}, {messages.reading_end(), POLLIN, 0}}};
    std::string text;
    std::array<char, 4096> part{};
    for (size_t filled = 0; pipes[0].fd >= 0 || pipes[1].fd >= 0;) {
        if (poll(pipes.data(), pipes.size(), -1) < 0) continue;
        const size_t count = read_ready(pipes[1], part.data(), part.size());
        if (text.size() < part.size()) text.append(part.data(), count);
        filled += read_ready(pipes[0], block.data() + filled, block.size() - filled);
        if (filled == 0 || (filled < block.size() && pipes[0].fd >= 0)) continue;
        if (auto failure = take(std::exchange(filled, 0))) return *failure;
    }
    return ProgramExit{child.wait(), std::move(text)};
}

}  // namespace starwheel
