// libuv's terminal is not used, because its raw mode turns off Ctrl-C and Ctrl-Z.
#include "platform/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "base/text.h"

namespace starwheel {
namespace {

std::atomic<uint64_t> caught_signals;  // A bit for each signal's number.

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return lower_case(value != nullptr ? value : "");
}

// With none of these set, the locale is POSIX's, which is ASCII.
bool locale_is_utf8() {
    for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        const std::string locale = variable(name);
        if (!locale.empty()) return locale.find("utf") != std::string::npos;
    }
    return false;
}

}  // namespace

struct TerminalDevice::State {
    int descriptor = -1;
    termios saved_mode = {};
    bool has_gone = false;
};

TerminalDevice::TerminalDevice() : state_(std::make_unique<State>()) {}

TerminalDevice::~TerminalDevice() {
    ::close(state_->descriptor);
}

bool TerminalDevice::is_present() {
    return ::ttyname(STDOUT_FILENO) != nullptr;
}

TerminalDevice::Abilities TerminalDevice::abilities() {
    const std::string kind = variable("TERM");
    const std::string colors = variable("COLORTERM");
    return {.draws = !kind.empty() && kind != "dumb",
            .true_color = colors == "truecolor" || colors == "24bit" || kind.ends_with("-direct"),
            .unicode = locale_is_utf8()};
}

Result<std::unique_ptr<TerminalDevice>> TerminalDevice::open() {
    // Opened afresh, so that the shell's own descriptor never stops blocking.
    const char* const name =
        ::tcgetsid(STDOUT_FILENO) == ::getsid(0) ? "/dev/tty" : ::ttyname(STDOUT_FILENO);
    const int descriptor =
        name != nullptr ? ::open(name, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return Error{"cannot open the terminal: " + std::generic_category().message(errno)};
    struct sigaction action {};
    action.sa_handler = [](int signal) { caught_signals |= uint64_t{1} << signal; };
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH})
        ::sigaction(signal, &action, nullptr);
    std::unique_ptr<TerminalDevice> device(new TerminalDevice);
    device->state_->descriptor = descriptor;
    return device;
}

void TerminalDevice::enter_raw_mode() {
    ::tcgetattr(state_->descriptor, &state_->saved_mode);
    termios raw = state_->saved_mode;
    raw.c_lflag &= ~tcflag_t{ICANON | ECHO};
    // Ctrl-C must not throw away half a frame.
    raw.c_lflag |= NOFLSH;
    raw.c_iflag &= ~tcflag_t{IXON};
    // Looking at each byte on its way out costs more than drawing it.
    raw.c_oflag &= ~tcflag_t{OPOST};
    raw.c_cc[VMIN] = 1;
    ::tcsetattr(state_->descriptor, TCSANOW, &raw);
}

void TerminalDevice::restore_mode() {
    ::tcsetattr(state_->descriptor, TCSANOW, &state_->saved_mode);
}

Size TerminalDevice::size() const {
    winsize size{};
    ::ioctl(state_->descriptor, TIOCGWINSZ, &size);
    return {size.ws_col, size.ws_row};
}

void TerminalDevice::write_some(std::string_view& bytes) {
    const ssize_t count =
        bytes.empty() ? 0 : ::write(state_->descriptor, bytes.data(), bytes.size());
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) bytes = {};
}

int TerminalDevice::queued_bytes() const {
    int queued = 0;
    ::ioctl(state_->descriptor, TIOCOUTQ, &queued);
    return queued;
}

void TerminalDevice::discard_queued_bytes() {
    ::tcflush(state_->descriptor, TCOFLUSH);
}

bool TerminalDevice::read_some(std::string& bytes) {
    char typed[256];
    const ssize_t count = ::read(state_->descriptor, typed, sizeof typed);
    if (count > 0) bytes.append(typed, static_cast<size_t>(count));
    return count > 0;
}

TerminalDevice::Ready TerminalDevice::wait(Ready wanted, double seconds) {
    pollfd watched{
        state_->descriptor,
        static_cast<short>((wanted.to_read ? POLLIN : 0) | (wanted.to_write ? POLLOUT : 0)), 0};
    ::poll(&watched, 1, static_cast<int>(std::max(seconds, 0.0) * 1000 + 0.999));
    if ((watched.revents & (POLLHUP | POLLERR)) != 0) state_->has_gone = true;
    return {(watched.revents & POLLIN) != 0, (watched.revents & POLLOUT) != 0};
}

bool TerminalDevice::has_signals() const {
    return state_->has_gone || caught_signals != 0;
}

TerminalDevice::Signals TerminalDevice::take_signals() {
    const uint64_t mask = caught_signals.exchange(0);
    const auto came = [&](int signal) { return (mask >> signal & 1) != 0; };
    return {
        .quit = state_->has_gone || came(SIGINT) || came(SIGTERM) || came(SIGHUP) || came(SIGQUIT),
        .suspend = came(SIGTSTP),
        .redraw = came(SIGCONT) || came(SIGWINCH)};
}

void TerminalDevice::suspend() {
    ::raise(SIGSTOP);
}

}  // namespace starwheel
