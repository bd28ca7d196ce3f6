#include "cli/open_window.h"
#include "platform/signals.h"

namespace starwheel {

void remember_arguments(char** /*argv*/) {}

Failure open_window(const WindowRequest& request) {
    using Kind = WindowRequest::Kind;
    const auto run = request.kind == Kind::player     ? run_player
                     : request.kind == Kind::designer ? run_designer
                                                      : run_screensaver;
    return run(request, catch_interrupts());
}

}  // namespace starwheel
