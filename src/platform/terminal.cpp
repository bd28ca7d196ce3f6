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
#include <system_error>

namespace starwheel {
namespace {

std::atomic<uint64_t> caught_signals;  // A bit for each signal's number.

}  // namespace

struct TerminalDevice::SavedMode : termios {};

TerminalDevice::TerminalDevice(int descriptor)
    : descriptor_(descriptor), saved_mode_(std::make_unique<SavedMode>()) {}

TerminalDevice::~TerminalDevice() {
    ::close(descriptor_);
}

bool TerminalDevice::is_present() {
    return ::ttyname(STDOUT_FILENO) != nullptr;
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
    return std::unique_ptr<TerminalDevice>(new TerminalDevice(descriptor));
}

void TerminalDevice::enter_raw_mode() {
    ::tcgetattr(descriptor_, saved_mode_.get());
    SavedMode raw = *saved_mode_;
    raw.c_lflag &= ~tcflag_t{ICANON | ECHO};
    // Ctrl-C must not throw away half a frame.
    raw.c_lflag |= NOFLSH;
    raw.c_iflag &= ~tcflag_t{IXON};
    // Looking at each byte on its way out costs more than drawing it.
    raw.c_oflag &= ~tcflag_t{OPOST};
    raw.c_cc[VMIN] = 1;
    ::tcsetattr(descriptor_, TCSANOW, &raw);
}

void TerminalDevice::restore_mode() {
    ::tcsetattr(descriptor_, TCSANOW, saved_mode_.get());
}

Size TerminalDevice::size() const {
    winsize size{};
    ::ioctl(descriptor_, TIOCGWINSZ, &size);
    return {size.ws_col, size.ws_row};
}

void TerminalDevice::write_some(std::string_view& bytes) {
    const ssize_t count = bytes.empty() ? 0 : ::write(descriptor_, bytes.data(), bytes.size());
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) bytes = {};
}

int TerminalDevice::queued_bytes() const {
    int queued = 0;
    ::ioctl(descriptor_, TIOCOUTQ, &queued);
    return queued;
}

void TerminalDevice::discard_queued_bytes() {
    ::tcflush(descriptor_, TCOFLUSH);
}

bool TerminalDevice::read_some(std::string& bytes) {
    char typed[256];
    const ssize_t count = ::read(descriptor_, typed, sizeof typed);
    if (count > 0) bytes.append(typed, static_cast<size_t>(count));
    return count > 0;
}

TerminalDevice::Ready TerminalDevice::wait(Ready wanted, double seconds) {
    pollfd watched{
        descriptor_,
        static_cast<short>((wanted.to_read ? POLLIN : 0) | (wanted.to_write ? POLLOUT : 0)), 0};
    ::poll(&watched, 1, static_cast<int>(std::max(seconds, 0.0) * 1000 + 0.999));
    if ((watched.revents & (POLLHUP | POLLERR)) != 0) has_gone_ = true;
    return {(watched.revents & POLLIN) != 0, (watched.revents & POLLOUT) != 0};
}

bool TerminalDevice::has_signals() const {
    return has_gone_ || caught_signals != 0;
}

TerminalDevice::Signals TerminalDevice::take_signals() {
    const uint64_t mask = caught_signals.exchange(0);
    const auto came = [&](int signal) { return (mask >> signal & 1) != 0; };
    return {.quit = has_gone_ || came(SIGINT) || came(SIGTERM) || came(SIGHUP) || came(SIGQUIT),
            .suspend = came(SIGTSTP),
            .redraw = came(SIGCONT) || came(SIGWINCH)};
}

void TerminalDevice::suspend() {
    ::raise(SIGSTOP);
}

}  // namespace starwheel
