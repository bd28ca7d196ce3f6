#include "export/child.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "base/text.h"

namespace starwheel {

Result<std::unique_ptr<Child>> Child::start(std::vector<std::string> arguments, int standard_output,
                                            int attached) {
    std::unique_ptr<Child> child(new Child(arguments.front()));
    const auto cannot_run = [&](int number) {
        return Error{fmt::format("cannot run {}: {}", child->name_,
                                 std::generic_category().message(number))};
    };
    int pipe_ends[2];
    child->messages_ = std::tmpfile();
    if (child->messages_ == nullptr || ::pipe2(pipe_ends, O_CLOEXEC) != 0) return cannot_run(errno);
    child->input_ = pipe_ends[1];
    widen_pipe(child->input_);
    ::fcntl(child->input_, F_SETFL, O_NONBLOCK);

    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe_ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, standard_output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ::fileno(child->messages_), STDERR_FILENO);
    if (attached >= 0) posix_spawn_file_actions_adddup2(&actions, attached, attachment);
    pid_t pid = -1;
    const int number = ::posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    ::close(pipe_ends[0]);
    if (number != 0) return cannot_run(number);
    child->pid_ = pid;
    return child;
}

Child::~Child() {
    if (pid_ > 0) {
        ::kill(pid_, SIGKILL);
        while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
    if (input_ >= 0) ::close(input_);
    if (messages_ != nullptr) std::fclose(messages_);
}

// The first line names the cause, and the rest its consequences. Some encoders chat as they start.
std::string Child::complaint() const {
    std::string printed(size_t{1} << 14, '\0');
    printed.resize(static_cast<size_t>(
        std::max<ssize_t>(::pread(::fileno(messages_), printed.data(), printed.size(), 0), 0)));
    for (const std::string_view line : split(printed, '\n')) {
        const bool is_chat = line.starts_with("Svt[info]") || line.starts_with("Svt[warn]") ||
                             line.starts_with("set_mempolicy");
        if (!is_chat && !trimmed(line).empty()) return std::string(trimmed(line).substr(0, 300));
    }
    return {};
}

// SVT-AV1 hangs after an error elsewhere in ffmpeg.
bool Child::is_stuck() {
    const auto now = std::chrono::steady_clock::now();
    if (!complained_at_ && !complaint().empty()) complained_at_ = now;
    return complained_at_ && now - *complained_at_ > std::chrono::seconds(1);
}

Error Child::failure(const std::string& how) const {
    const std::string cause = complaint();
    return {.message = fmt::format("{} {}{}{}", name_, how, cause.empty() ? "" : ": ", cause),
            .code = ErrorCode::failed};
}

Failure Child::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    while (!bytes.empty() && !cancel) {
        const ssize_t count = ::write(input_, bytes.data(), bytes.size());
        if (count < 0 && errno != EAGAIN && errno != EINTR) break;
        if (count > 0) bytes = bytes.subspan(static_cast<size_t>(count));
        pollfd pipe{input_, POLLOUT, 0};
        if (!bytes.empty() && ::poll(&pipe, 1, 100) == 0 && is_stuck()) return failure("failed");
    }
    if (bytes.empty()) return std::nullopt;
    if (auto reason = finish(cancel)) return reason;
    return failure("stopped reading frames");
}

Failure Child::finish(const Cancel& cancel, const std::function<void()>& meanwhile) {
    ::close(std::exchange(input_, -1));
    int status = 0;
    // Polling, because another thread may cancel.
    for (pid_t ended = 0; (ended = ::waitpid(pid_, &status, WNOHANG)) != pid_;) {
        if (ended < 0) return failure("was lost");
        if (cancel) return failure("was interrupted");
        if (is_stuck()) return failure("failed");
        if (meanwhile) meanwhile();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    pid_ = -1;
    if (WIFSIGNALED(status))
        return failure(fmt::format("was ended by signal {}", WTERMSIG(status)));
    if (WEXITSTATUS(status) != 0)
        return failure(fmt::format("failed with status {}", WEXITSTATUS(status)));
    // ffmpeg 5 exits with 0 even when it could not write the end of its file.
    return complaint().empty() ? Failure{} : failure("failed");
}

}  // namespace starwheel
