#include "platform/signals.h"

#include <csignal>

namespace starwheel {
namespace {

Cancel interrupted;

}  // namespace

const Cancel& catch_interrupts() {
    // Without SA_RESTART, so that a blocked write returns.
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) ::sigaction(signal, &action, nullptr);
    // Under nohup, a closed terminal is no reason to stop.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
    return interrupted;
}

}  // namespace starwheel
