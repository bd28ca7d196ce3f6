#pragma once

#include <termios.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/size.h"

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
    Tty() = default;
    void enter();
    void leave();
    void write_some();
    void read_keys();

    int descriptor_ = -1;
    termios original_ = {};
    std::string_view unsent_;
    std::string unread_;
    Events events_;
};

// Takes the keys from the front of the bytes. A sequence that is cut short is left, unless `final`.
void parse_keys(std::string& bytes, bool final, std::vector<int>& keys);

}  // namespace starwheel
