#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/size.h"

namespace starwheel {

// The terminal that standard output goes to. No call blocks, except `wait` and `suspend`.
class TerminalDevice {
public:
    static bool is_present();
    struct Abilities {
        bool draws = false;
        bool true_color = false;
        bool unicode = false;
    };
    static Abilities abilities();
    // From now on, the signals that concern a terminal are reported by `take_signals`.
    static Result<std::unique_ptr<TerminalDevice>> open();
    TerminalDevice(const TerminalDevice&) = delete;
    TerminalDevice& operator=(const TerminalDevice&) = delete;
    ~TerminalDevice();

    // Keys arrive at once and without an echo, and output is sent as it is.
    void enter_raw_mode();
    void restore_mode();

    // In cells. A side that is not known is 0.
    [[nodiscard]] Size size() const;

    // Removes from `bytes` what could be sent, or everything if the terminal has gone.
    void write_some(std::string_view& bytes);
    // How much the system has yet to pass on.
    [[nodiscard]] int queued_bytes() const;
    void discard_queued_bytes();
    // Appends what was typed, and returns whether there was anything.
    bool read_some(std::string& bytes);

    struct Ready {
        bool to_read = false;
        bool to_write = false;
    };
    // Waits until it is ready in one of the wanted ways, a signal comes, or the time is up.
    Ready wait(Ready wanted, double seconds);

    struct Signals {
        bool quit = false;  // Also when the terminal has gone.
        bool suspend = false;
        bool redraw = false;  // It was resized, or the program was continued.
    };
    [[nodiscard]] bool has_signals() const;
    Signals take_signals();
    // Stops the program, and returns when the shell continues it.
    static void suspend();

private:
    struct State;
    TerminalDevice();

    std::unique_ptr<State> state_;
};

}  // namespace starwheel
