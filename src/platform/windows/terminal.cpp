#include "platform/terminal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "platform/signals.h"
#include "platform/windows/system.h"

// Must follow windows.h.
#include <mmsystem.h>

namespace starwheel {

struct TerminalDevice::State {
    HANDLE output = ::GetStdHandle(STD_OUTPUT_HANDLE);
    OwnedHandle input;
    DWORD saved_output_mode = 0;
    DWORD saved_input_mode = 0;
    const Cancel& interrupted = catch_interrupts();
    bool was_resized = false;
    bool has_gone = false;
};

// A wait would otherwise end only at the next 16 ms, which is half a frame.
TerminalDevice::TerminalDevice() : state_(std::make_unique<State>()) {
    ::timeBeginPeriod(1);
}

TerminalDevice::~TerminalDevice() {
    ::timeEndPeriod(1);
}

bool TerminalDevice::is_present() {
    DWORD mode = 0;
    return ::GetConsoleMode(::GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
}

// Every console since Windows 10 has these.
TerminalDevice::Abilities TerminalDevice::abilities() {
    return {.draws = true, .true_color = true, .unicode = true};
}

Result<std::unique_ptr<TerminalDevice>> TerminalDevice::open() {
    const HANDLE input =
        ::CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                      nullptr, OPEN_EXISTING, 0, nullptr);
    if (input == INVALID_HANDLE_VALUE)
        return Error{"cannot open the terminal: " + windows_error().message()};
    std::unique_ptr<TerminalDevice> device(new TerminalDevice);
    device->state_->input.reset(input);
    return device;
}

void TerminalDevice::enter_raw_mode() {
    ::GetConsoleMode(state_->output, &state_->saved_output_mode);
    ::GetConsoleMode(state_->input.get(), &state_->saved_input_mode);
    ::SetConsoleMode(state_->output, state_->saved_output_mode | ENABLE_PROCESSED_OUTPUT |
                                         ENABLE_VIRTUAL_TERMINAL_PROCESSING |
                                         DISABLE_NEWLINE_AUTO_RETURN);
    // Arrows then arrive as they do from any other terminal, and Ctrl-C still interrupts.
    ::SetConsoleMode(state_->input.get(),
                     ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT);
}

void TerminalDevice::restore_mode() {
    ::SetConsoleMode(state_->output, state_->saved_output_mode);
    ::SetConsoleMode(state_->input.get(), state_->saved_input_mode);
}

Size TerminalDevice::size() const {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (::GetConsoleScreenBufferInfo(state_->output, &screen) == 0) return {};
    const SMALL_RECT shown = screen.srWindow;
    return {shown.Right - shown.Left + 1, shown.Bottom - shown.Top + 1};
}

// A console takes everything at once, so nothing is ever queued.
void TerminalDevice::write_some(std::string_view& bytes) {
    if (!bytes.empty() && write_to_handle(state_->output, std::exchange(bytes, {})))
        state_->has_gone = true;
}

int TerminalDevice::queued_bytes() const {
    return 0;
}

void TerminalDevice::discard_queued_bytes() {}

bool TerminalDevice::read_some(std::string& bytes) {
    std::array<INPUT_RECORD, 64> events;
    DWORD count = 0;
    if (::GetNumberOfConsoleInputEvents(state_->input.get(), &count) == 0) state_->has_gone = true;
    if (count == 0 ||
        ::ReadConsoleInputW(state_->input.get(), events.data(), events.size(), &count) == 0)
        return false;
    std::wstring typed;
    for (const INPUT_RECORD& event : std::span(events).first(count)) {
        const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
        if (event.EventType == WINDOW_BUFFER_SIZE_EVENT) state_->was_resized = true;
        if (event.EventType == KEY_EVENT && key.bKeyDown != 0 && key.uChar.UnicodeChar != 0)
            typed += key.uChar.UnicodeChar;
    }
    bytes += to_utf8(typed);
    return true;
}

TerminalDevice::Ready TerminalDevice::wait(Ready wanted, double seconds) {
    const auto most_ms = static_cast<DWORD>(std::ceil(std::max(seconds, 0.0) * 1000));
    const DWORD outcome = ::WaitForSingleObject(state_->input.get(), wanted.to_write ? 0 : most_ms);
    if (outcome == WAIT_FAILED) state_->has_gone = true;
    return {wanted.to_read && outcome == WAIT_OBJECT_0, wanted.to_write};
}

bool TerminalDevice::has_signals() const {
    return state_->has_gone || state_->interrupted || state_->was_resized;
}

TerminalDevice::Signals TerminalDevice::take_signals() {
    return {.quit = state_->has_gone || state_->interrupted,
            .redraw = std::exchange(state_->was_resized, false)};
}

// Windows has no Ctrl-Z, so this is never asked for.
void TerminalDevice::suspend() {}

}  // namespace starwheel
