#include "platform/signals.h"

#include <cstdlib>

#include "base/error.h"
#include "platform/crash_cleanup.h"
#include "platform/windows/system.h"

namespace starwheel {
namespace {

Cancel stop_requested;

// This has a thread of its own. After a console is closed, Windows ends the program when this
// returns, or in five seconds. So it gives the job time to end by itself, and cleans up for one
// that is stuck, as in a write to a stalled reader.
BOOL WINAPI on_console_event(DWORD /*event*/) {
    stop_requested = true;
    ::Sleep(3000);
    clean_up_after_crash();
    std::_Exit(static_cast<int>(ErrorCode::failed));
}

}  // namespace

const Cancel& catch_interrupts() {
    ::SetConsoleCtrlHandler(on_console_event, TRUE);
    return stop_requested;
}

}  // namespace starwheel
