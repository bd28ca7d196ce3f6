// Without X11, no other program has a window to offer.
#include "window/host_window.h"

namespace starwheel {

HostWindow::HostWindow(uint64_t id) : id_(id) {}

HostWindow::~HostWindow() = default;

void* HostWindow::drawable() const {
    return own_;
}

Size HostWindow::size() const {
    return {};
}

bool HostWindow::is_viewable() const {
    return false;
}

}  // namespace starwheel
