#include "platform/process.h"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <optional>
#include <utility>

#include "base/text.h"
#include "platform/crash_cleanup.h"
#include "platform/module.h"
#include "platform/uv_error.h"

namespace starwheel {
namespace {

template <class Handle>
uv_handle_t* as_handle(Handle& handle) {
    return reinterpret_cast<uv_handle_t*>(&handle);
}

uv_stream_t* as_stream(uv_pipe_t& pipe) {
    return reinterpret_cast<uv_stream_t*>(&pipe);
}

void close_handle(uv_handle_t* handle, void* /*unused*/ = nullptr) {
    if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
}

// Makes a pipe, opens `ours` on one end, and leaves the child's end in `theirs`. The socket that
// libuv would make by itself has a smaller buffer, and cannot be opened as /dev/stdin.
int connect_pipe(uv_pipe_t& ours, bool we_write, std::optional<File>& theirs) {
    uv_file ends[2];
    if (const int result =
            uv_pipe(ends, we_write ? 0 : UV_NONBLOCK_PIPE, we_write ? UV_NONBLOCK_PIPE : 0))
        return result;
    enlarge_pipe_buffer(ends[0]);
    theirs.emplace(ends[we_write ? 0 : 1]);
    return uv_pipe_open(&ours, ends[we_write ? 1 : 0]);
}

}  // namespace

// Each process has an event loop of its own, which runs only while a caller waits.
struct Process::State {
    template <class Handle>
    static State& of(Handle* handle) {
        return *static_cast<State*>(handle->loop->data);
    }

    int spawn();
    void take_messages(std::string_view text);
    [[nodiscard]] Error failure(const std::string& how) const;
    Failure wait_until(const std::function<bool()>& is_done, const Cancel& cancel);

    ProcessOptions options;
    uv_loop_t loop = {};
    uv_process_t process = {};
    uv_pipe_t input = {};
    uv_pipe_t output = {};
    uv_pipe_t messages = {};
    uv_timer_t timer = {};
    uv_write_t write_request = {};
    std::optional<CrashCleanup> cleanup;
    bool has_loop = false;
    bool is_running = false;
    int64_t exit_status = 0;
    int exit_signal = 0;

    std::optional<int> write_result;
    std::span<uint8_t> unfilled;  // The part of the caller's buffer that `read` has yet to fill.
    bool output_ended = false;

    std::array<char, 4096> message_buffer = {};
    std::string line;
    std::string last_line;
    std::string first_error;  // It names the cause, and later ones its consequences.
    uint64_t first_error_ms = 0;
};

int Process::State::spawn() {
    if (const int result = uv_loop_init(&loop)) return result;
    has_loop = true;
    loop.data = this;
    for (uv_pipe_t* pipe : {&input, &output, &messages}) uv_pipe_init(&loop, pipe, 0);
    uv_timer_init(&loop, &timer);

    std::optional<File> child_ends[3];
    int result = connect_pipe(input, true, child_ends[0]);
    if (result == 0 && options.output == nullptr)
        result = connect_pipe(output, false, child_ends[1]);
    if (result == 0) result = connect_pipe(messages, false, child_ends[2]);
    if (result != 0) return result;
    std::vector<uv_stdio_container_t> streams;
    for (const File* file : std::initializer_list<const File*>{
             &*child_ends[0], child_ends[1] ? &*child_ends[1] : options.output, &*child_ends[2],
             options.attached}) {
        if (file != nullptr) streams.push_back({UV_INHERIT_FD, {.fd = file->descriptor()}});
    }
    std::vector<char*> argv(options.arguments.size() + 1);
    std::ranges::transform(options.arguments, argv.begin(),
                           [](std::string& argument) { return argument.data(); });

    const std::string program = find_program(options.arguments.front());
    uv_process_options_t how = {};
    how.file = program.c_str();
    how.args = argv.data();
    how.stdio = streams.data();
    how.stdio_count = static_cast<int>(streams.size());
    // libuv resets the child's signals, so in our process group a hang-up would end it even under
    // nohup. On Windows, this keeps a console from opening for it.
    how.flags = UV_PROCESS_DETACHED;
    how.exit_cb = [](uv_process_t* ended, int64_t status, int signal) {
        State& state = of(ended);
        state.cleanup.reset();
        state.is_running = false;
        state.exit_status = status;
        state.exit_signal = signal;
    };
    if (const int refusal = uv_spawn(&loop, &process, &how)) return refusal;
    is_running = true;
    cleanup.emplace([id = process.pid] { uv_kill(id, SIGKILL); });

    // Wakes the loop, because another thread may cancel.
    constexpr uint64_t tick_ms = 20;
    uv_timer_start(
        &timer, [](uv_timer_t* due) { uv_stop(due->loop); }, tick_ms, tick_ms);
    return uv_read_start(
        as_stream(messages),
        [](uv_handle_t* pipe, size_t /*suggested*/, uv_buf_t* buffer) {
            auto& room = of(pipe).message_buffer;
            *buffer = uv_buf_init(room.data(), static_cast<unsigned>(room.size()));
        },
        [](uv_stream_t* pipe, ssize_t count, const uv_buf_t* buffer) {
            if (count > 0) of(pipe).take_messages({buffer->base, static_cast<size_t>(count)});
        });
}

void Process::State::take_messages(std::string_view text) {
    constexpr size_t longest_line = 300;
    for (const char letter : text) {
        if (letter != '\n') {
            if (line.size() < longest_line) line += letter;
            continue;
        }
        if (!trimmed(line).empty()) last_line = trimmed(line);
        if (first_error.empty() && options.error_in_line) {
            first_error = options.error_in_line(trimmed(line));
            first_error_ms = uv_now(&loop);
        }
        line.clear();
    }
}

Error Process::State::failure(const std::string& how) const {
    const std::string& cause = first_error.empty() ? last_line : first_error;
    return {.message = fmt::format("{} {}{}{}", options.arguments.front(), how,
                                   cause.empty() ? "" : ": ", cause),
            .code = ErrorCode::failed};
}

Failure Process::State::wait_until(const std::function<bool()>& is_done, const Cancel& cancel) {
    constexpr uint64_t time_to_exit_ms = 1000;
    while (!is_done()) {
        if (cancel) return failure("was interrupted");
        if (!first_error.empty() && uv_now(&loop) > first_error_ms + time_to_exit_ms)
            return failure("failed");
        uv_run(&loop, UV_RUN_ONCE);
    }
    return std::nullopt;
}

Process::Process(ProcessOptions options) : state_(std::make_unique<State>()) {
    state_->options = std::move(options);
}

Result<std::unique_ptr<Process>> Process::start(ProcessOptions options) {
    std::unique_ptr<Process> process(new Process(std::move(options)));
    if (const std::error_code error = uv_error(process->state_->spawn())) {
        return Error{fmt::format("cannot run {}: {}", process->state_->options.arguments.front(),
                                 error.message())};
    }
    return process;
}

Process::~Process() {
    State& state = *state_;
    if (!state.has_loop) return;
    if (state.is_running) uv_process_kill(&state.process, SIGKILL);
    while (state.is_running) uv_run(&state.loop, UV_RUN_ONCE);
    uv_walk(&state.loop, close_handle, nullptr);
    while (uv_loop_close(&state.loop) == UV_EBUSY) uv_run(&state.loop, UV_RUN_NOWAIT);
}

Failure Process::write(std::span<const uint8_t> bytes, const Cancel& cancel) {
    State& state = *state_;
    const uv_buf_t buffer =
        uv_buf_init(const_cast<char*>(reinterpret_cast<const char*>(bytes.data())),
                    static_cast<unsigned>(bytes.size()));
    state.write_result.reset();
    const auto on_written = [](uv_write_t* request, int result) {
        State::of(request->handle).write_result = result;
        uv_stop(request->handle->loop);
    };
    if (const int result =
            uv_write(&state.write_request, as_stream(state.input), &buffer, 1, on_written))
        state.write_result = result;
    if (auto failure = state.wait_until([&] { return state.write_result.has_value(); }, cancel)) {
        close_handle(as_handle(state.input));  // The caller's bytes may not outlive this call.
        return failure;
    }
    if (state.write_result == 0) return std::nullopt;
    if (auto reason = finish(cancel)) return reason;
    return state.failure("stopped reading frames");
}

Result<size_t> Process::read(std::span<uint8_t> buffer, const Cancel& cancel) {
    State& state = *state_;
    if (state.output_ended || buffer.empty()) return size_t{0};
    state.unfilled = buffer;
    const int result = uv_read_start(
        as_stream(state.output),
        [](uv_handle_t* pipe, size_t /*suggested*/, uv_buf_t* room) {
            const std::span<uint8_t> rest = State::of(pipe).unfilled;
            *room = uv_buf_init(reinterpret_cast<char*>(rest.data()),
                                static_cast<unsigned>(rest.size()));
        },
        [](uv_stream_t* pipe, ssize_t count, const uv_buf_t* /*room*/) {
            State& reader = State::of(pipe);
            if (count < 0) reader.output_ended = true;
            if (count > 0) reader.unfilled = reader.unfilled.subspan(static_cast<size_t>(count));
            if (reader.unfilled.empty()) uv_read_stop(pipe);
        });
    if (result != 0) return state.failure("has no output to read");
    const Failure failure =
        state.wait_until([&] { return state.unfilled.empty() || state.output_ended; }, cancel);
    uv_read_stop(as_stream(state.output));
    if (failure) return *failure;
    return buffer.size() - state.unfilled.size();
}

Result<std::string> Process::read_all(const Cancel& cancel) {
    close_handle(as_handle(state_->input));
    std::string text;
    for (std::array<uint8_t, 4096> block{}; !state_->output_ended;) {
        const auto count = read(block, cancel);
        if (!count) return count.error();
        text.append(reinterpret_cast<const char*>(block.data()), *count);
    }
    if (auto failure = finish(cancel)) return *failure;
    return text;
}

Failure Process::finish(const Cancel& cancel, const std::function<void()>& meanwhile) {
    State& state = *state_;
    close_handle(as_handle(state.input));
    const auto has_ended = [&] {
        if (meanwhile) meanwhile();
        return !state.is_running;
    };
    if (auto failure = state.wait_until(has_ended, cancel)) return failure;
    // What it printed last may still be in the pipe, and may lack a line feed.
    uv_run(&state.loop, UV_RUN_NOWAIT);
    state.take_messages("\n");
    if (state.exit_signal != 0)
        return state.failure(fmt::format("was ended by signal {}", state.exit_signal));
    if (state.exit_status != 0)
        return state.failure(fmt::format("failed with status {}", state.exit_status));
    return state.first_error.empty() ? Failure{} : state.failure("failed");
}

Error Process::failure(const std::string& how) const {
    return state_->failure(how);
}

// Only on Linux does opening a descriptor's name start from the file's beginning.
std::string Process::attached_path([[maybe_unused]] const std::string& path) {
#ifdef __linux__
    return "/dev/fd/3";
#else
    return path;
#endif
}

}  // namespace starwheel
