#include "terminal/tty.h"

#include <algorithm>

#include "effects/live_input.h"

namespace starwheel {
namespace {

// The alternate screen, no cursor and no wrapping; and back.
constexpr std::string_view entering = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[2J";
constexpr std::string_view leaving = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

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
    if (!TerminalDevice::is_present())
        return Error{"term draws on a terminal, and standard output is none",
                     "starwheel render writes files and pipes"};
    if (!TerminalDevice::abilities().draws)
        return Error{"TERM names no terminal that can draw", "set it, as in TERM=xterm-256color"};
    auto device = TerminalDevice::open();
    if (!device) return device.error();
    return std::unique_ptr<Tty>(new Tty(std::move(*device)));
}

Tty::Tty(std::unique_ptr<TerminalDevice> device) : device_(std::move(device)) {
    enter();
}

Tty::~Tty() {
    leave();
}

void Tty::enter() {
    device_->enter_raw_mode();
    send(entering);
}

void Tty::leave() {
    send(leaving);
    for (int tries = 0; !unsent_.empty() && tries < 20; ++tries) {
        // On a link that has stalled, restoring the terminal matters more than the last frame.
        if (tries == 10) device_->discard_queued_bytes();
        device_->wait({.to_write = true}, 0.1);
        device_->write_some(unsent_);
    }
    device_->restore_mode();
}

Size Tty::size() const {
    constexpr int most_cells = 2000;
    const Size size = device_->size();
    return {size.width > 0 ? std::min(size.width, most_cells) : 80,
            size.height > 0 ? std::min(size.height, most_cells) : 24};
}

void Tty::send(std::string_view bytes) {
    unsent_ = bytes;
    device_->write_some(unsent_);
}

bool Tty::is_idle() const {
    return unsent_.empty() && device_->queued_bytes() < 256;
}

void Tty::read_keys() {
    // Esc alone is told from the start of an arrow by a pause.
    constexpr double pause_s = 0.05;
    while (device_->read_some(unread_)) {
        parse_keys(unread_, false, events_.keys);
        if (unread_.empty() || !device_->wait({.to_read = true}, pause_s).to_read) break;
    }
    parse_keys(unread_, true, events_.keys);
}

const Tty::Events& Tty::wait(double seconds) {
    events_.keys.clear();
    const TerminalDevice::Ready ready = device_->wait(
        {.to_read = true, .to_write = !unsent_.empty()}, device_->has_signals() ? 0 : seconds);
    if (ready.to_read) read_keys();
    device_->write_some(unsent_);
    const TerminalDevice::Signals signals = device_->take_signals();
    if (signals.suspend) {
        leave();
        TerminalDevice::suspend();
        enter();
    }
    events_.must_repaint = signals.suspend || signals.redraw;
    events_.must_quit = signals.quit;
    return events_;
}

}  // namespace starwheel
