#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "platform/terminal.h"

namespace starwheel {

// The terminal, taken over until this is destroyed, and given back while the program is stopped.
class Tty {
public:
    static Result<std::unique_ptr<Tty>> open();
    Tty(const Tty&) = delete;
    Tty& operator=(const Tty&) = delete;
    ~Tty();

    struct Events {
        std::vector<int> keys;
        bool must_repaint = false;
        bool must_quit = false;
    };

    [[nodiscard]] Size size() const;
    // The bytes must last until it is idle. It never blocks.
    void send(std::string_view bytes);
    [[nodiscard]] bool is_idle() const;
    // Sends meanwhile, and returns early if anything happens.
    const Events& wait(double seconds);

private:
    explicit Tty(std::unique_ptr<TerminalDevice> device);
    void enter();
    void leave();
    void read_keys();

    std::unique_ptr<TerminalDevice> device_;
    std::string_view unsent_;
    std::string unread_;
    Events events_;
};

// Takes the keys from the front of the bytes. A sequence that is cut short is left, unless `final`.
void parse_keys(std::string& bytes, bool final, std::vector<int>& keys);

}  // namespace starwheel
