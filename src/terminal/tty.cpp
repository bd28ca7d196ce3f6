#include "terminal/tty.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "effects/live_input.h"

namespace starwheel {
namespace {

// The other screen, no cursor and no wrapping; and back.
constexpr std::string_view entering = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[2J";
constexpr std::string_view leaving = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
std::atomic<uint64_t> caught;

void catch_signal(int number) {
    struct sigaction action {};
    action.sa_handler = [](int signal) { caught |= uint64_t{1} << signal; };
    ::sigaction(number, &action, nullptr);
}

short await(int descriptor, short events, double seconds) {
    pollfd watched{descriptor, events, 0};
    ::poll(&watched, 1, static_cast<int>(std::max(seconds, 0.0) * 1000 + 0.999));
    return watched.revents;
}

}  // namespace

void parse_keys(std::string& bytes, bool final, std::vector<int>& keys) {
    constexpr std::pair<std::string_view, int> sequences[] = {
        {"A", key::up},   {"B", key::down},  {"C", key::right},    {"D", key::left},
        {"H", key::home}, {"1~", key::home}, {"5~", key::page_up}, {"6~", key::page_down},
        {"P", key::f1},   {"11~", key::f1}};
    size_t at = 0;
    while (at < bytes.size()) {
        const std::string_view rest = std::string_view(bytes).substr(at);
        const bool is_sequence = rest.starts_with("\x1b[") || rest.starts_with("\x1bO");
        const size_t last = is_sequence ? rest.find_first_not_of("0123456789;", 2) : 0;
        if (!final && (rest == "\x1b" || last == std::string_view::npos)) break;
        if (!is_sequence) {
            keys.push_back(static_cast<unsigned char>(rest[0]));
        }
        for (const auto& [ending, key] : sequences) {
            if (is_sequence && rest.substr(2, last - 1) == ending) keys.push_back(key);
        }
        at += std::min(last, rest.size() - 1) + 1;
    }
    bytes.erase(0, at);
}

Result<std::unique_ptr<Tty>> Tty::open() {
    const char* const name = ::ttyname(STDOUT_FILENO);
    if (name == nullptr)
        return Error{"term draws on a terminal, and standard output is none",
                     "starwheel render writes files and pipes"};
    const char* const kind = std::getenv("TERM");
    if (kind == nullptr || *kind == '\0' || std::string_view(kind) == "dumb")
        return Error{"TERM names no terminal that can draw", "set it, as in TERM=xterm-256color"};
    // Opened afresh, so that the shell's own descriptor never stops blocking.
    std::unique_ptr<Tty> tty(new Tty);
    constexpr int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    tty->descriptor_ = ::open(::tcgetsid(STDOUT_FILENO) == ::getsid(0) ? "/dev/tty" : name, flags);
    if (tty->descriptor_ < 0)
        return Error{"cannot open the terminal: " + std::generic_category().message(errno)};
    for (const int number : signals) catch_signal(number);
    tty->enter();
    return tty;
}

Tty::~Tty() {
    if (descriptor_ < 0) return;
    leave();
    ::close(descriptor_);
}

void Tty::enter() {
    ::tcgetattr(descriptor_, &original_);
    termios raw = original_;
    raw.c_lflag &= ~tcflag_t{ICANON | ECHO};
    // Ctrl-C must not throw away half a frame.
    raw.c_lflag |= NOFLSH;
    raw.c_iflag &= ~tcflag_t{IXON};
    // Looking at each byte on its way out costs more than drawing it.
    raw.c_oflag &= ~tcflag_t{OPOST};
    raw.c_cc[VMIN] = 1;
    ::tcsetattr(descriptor_, TCSANOW, &raw);
    send(entering);
}

void Tty::leave() {
    send(leaving);
    for (int tries = 0; !unsent_.empty() && tries < 20; ++tries) {
        // On a link that has stalled, the picture gives way.
        if (tries == 10) ::tcflush(descriptor_, TCOFLUSH);
        await(descriptor_, POLLOUT, 0.1);
        write_some();
    }
    ::tcsetattr(descriptor_, TCSANOW, &original_);
}

Size Tty::size() const {
    constexpr int most_cells = 2000;
    winsize size{};
    ::ioctl(descriptor_, TIOCGWINSZ, &size);
    return {size.ws_col > 0 ? std::min<int>(size.ws_col, most_cells) : 80,
            size.ws_row > 0 ? std::min<int>(size.ws_row, most_cells) : 24};
}

void Tty::send(std::string_view bytes) {
    unsent_ = bytes;
    write_some();
}

void Tty::write_some() {
    const ssize_t count =
        unsent_.empty() ? 0 : ::write(descriptor_, unsent_.data(), unsent_.size());
    if (count > 0) unsent_.remove_prefix(static_cast<size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) unsent_ = {};
}

bool Tty::is_idle() const {
    int queued = 0;
    ::ioctl(descriptor_, TIOCOUTQ, &queued);
    return unsent_.empty() && queued < 256;
}

void Tty::read_keys() {
    // Esc alone is told from the start of an arrow by a pause.
    constexpr double pause_s = 0.05;
    do {
        char bytes[256];
        const ssize_t count = ::read(descriptor_, bytes, sizeof bytes);
        if (count <= 0) break;
        unread_.append(bytes, static_cast<size_t>(count));
        parse_keys(unread_, false, events_.keys);
    } while (!unread_.empty() && await(descriptor_, POLLIN, pause_s) != 0);
    parse_keys(unread_, true, events_.keys);
}

const Tty::Events& Tty::wait(double seconds) {
    events_.keys.clear();
    const short ready =
        await(descriptor_, unsent_.empty() ? POLLIN : POLLIN | POLLOUT, caught == 0 ? seconds : 0);
    if ((ready & POLLIN) != 0) read_keys();
    write_some();
    const uint64_t mask = caught.exchange(0);
    const auto came = [&](int number) { return (mask >> number & 1) != 0; };
    if (came(SIGTSTP)) {
        leave();
        ::raise(SIGSTOP);
        enter();
    }
    events_.must_repaint = came(SIGTSTP) || came(SIGCONT) || came(SIGWINCH);
    events_.must_quit = came(SIGINT) || came(SIGTERM) || came(SIGHUP) || came(SIGQUIT) ||
                        (ready & (POLLHUP | POLLERR)) != 0;
    return events_;
}

}  // namespace starwheel
