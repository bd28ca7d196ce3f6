#include "platform/standard_streams.h"

#include "platform/windows/system.h"

// Must follow windows.h.
#include <shellapi.h>

namespace starwheel {

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** const words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(words[i]));
    ::LocalFree(words);
    return arguments;
}

// A file that is opened later never takes a stream's place here.
void reserve_standard_streams() {}

std::error_code write_standard_stream(StandardStream stream, std::string_view bytes) {
    return write_to_handle(
        ::GetStdHandle(stream == StandardStream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE),
        bytes);
}

std::optional<int> error_terminal_columns() {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (::GetConsoleScreenBufferInfo(::GetStdHandle(STD_ERROR_HANDLE), &screen) == 0)
        return std::nullopt;
    return screen.dwSize.X;
}

}  // namespace starwheel
