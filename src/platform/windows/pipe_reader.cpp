#include "platform/pipe_reader.h"

#include <fmt/format.h>

#include <array>
#include <thread>
#include <utility>

#include "platform/module.h"
#include "platform/windows/system.h"

namespace starwheel {
namespace {

// The program splits its command line again: backslashes count double only before a quote.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        size_t backslashes = 0;
        for (const char letter : argument) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return to_utf16(line);
}

struct ChildPipe {
    std::error_code open() {
        HANDLE ends[2];
        if (::CreatePipe(&ends[0], &ends[1], nullptr, 1 << 20) == 0) return windows_error();
        ours.reset(ends[0]);
        theirs.reset(ends[1]);
        ::SetHandleInformation(ends[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        return {};
    }

    // Waits for some bytes. There are none once the pipe has ended.
    size_t read(void* into, size_t most) const {
        DWORD count = 0;
        while (count == 0) {
            if (::ReadFile(ours.get(), into, static_cast<DWORD>(most), &count, nullptr) == 0) break;
        }
        return count;
    }

    OwnedHandle ours;
    OwnedHandle theirs;
};

// Killed if it is destroyed before it ends.
struct EndProcess {
    void operator()(HANDLE process) const {
        ::TerminateProcess(process, 1);
        ::CloseHandle(process);
    }
};
using ChildProcess = std::unique_ptr<void, EndProcess>;

// The child gets no console, and none of the host's handles.
std::error_code start_child(const std::vector<std::string>& arguments, ChildPipe& output,
                            ChildPipe& messages, ChildProcess& child) {
    for (ChildPipe* const pipe : {&output, &messages}) {
        if (const std::error_code error = pipe->open()) return error;
    }
    const OwnedHandle ends[] = {std::move(output.theirs), std::move(messages.theirs)};
    HANDLE inherited[] = {ends[0].get(), ends[1].get()};
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> attributes(size);
    STARTUPINFOEXW startup{};
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    ::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    ::UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                inherited, sizeof inherited, nullptr, nullptr);
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdOutput = inherited[0];
    startup.StartupInfo.hStdError = inherited[1];

    const std::wstring program = to_utf16(find_program(arguments.front()));
    std::wstring line = command_line_of(arguments);
    PROCESS_INFORMATION started{};
    const BOOL has_started = ::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                              DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT,
                                              nullptr, nullptr, &startup.StartupInfo, &started);
    const std::error_code error = has_started != 0 ? std::error_code() : windows_error();
    ::DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (error) return error;
    ::CloseHandle(started.hThread);
    child.reset(started.hProcess);
    return {};
}

}  // namespace

Result<ProgramExit> read_program_output(std::vector<std::string> arguments,
                                        std::span<uint8_t> block,
                                        const std::function<Failure(size_t bytes)>& take) {
    ChildPipe output;
    ChildPipe messages;
    std::string text;
    std::jthread message_reader;
    ChildProcess child;  // Last, since the reader ends only when the child has.
    if (const std::error_code error = start_child(arguments, output, messages, child))
        return Error{fmt::format("cannot run {}: {}", arguments.front(), error.message())};
    message_reader = std::jthread([&] {
        std::array<char, 4096> part{};
        while (const size_t count = messages.read(part.data(), part.size())) {
            if (text.size() < part.size()) text.append(part.data(), count);
        }
    });
    for (size_t filled = 0, count = 1; count > 0;) {
        count = output.read(block.data() + filled, block.size() - filled);
        filled += count;
        if (filled == 0 || (filled < block.size() && count > 0)) continue;
        if (auto failure = take(std::exchange(filled, 0))) return *failure;
    }
    message_reader.join();
    DWORD status = 1;
    ::WaitForSingleObject(child.get(), INFINITE);
    ::GetExitCodeProcess(child.get(), &status);
    return ProgramExit{status == 0, std::move(text)};
}

}  // namespace starwheel
