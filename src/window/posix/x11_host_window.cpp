#include "window/host_window.h"

#include <X11/Xlib.h>

namespace starwheel {
namespace {

// All zeros if the window is gone.
XWindowAttributes attributes_of(void* connection, uint64_t id) {
    XWindowAttributes window{};
    const bool found = connection != nullptr &&
                       XGetWindowAttributes(static_cast<::Display*>(connection), id, &window) != 0;
    return found ? window : XWindowAttributes{};
}

}  // namespace

HostWindow::HostWindow(uint64_t id) : own_(XOpenDisplay(nullptr)), id_(id) {
    // The window may be destroyed at any time, and Xlib's default handler would then exit.
    XSetErrorHandler([](::Display* /*connection*/, XErrorEvent* /*error*/) { return 0; });
}

HostWindow::~HostWindow() {
    if (own_ != nullptr) XCloseDisplay(static_cast<::Display*>(own_));
}

void* HostWindow::drawable() const {
    return reinterpret_cast<void*>(id_);  // NOLINT(performance-no-int-to-ptr): as SDL takes it.
}

Size HostWindow::size() const {
    const XWindowAttributes window = attributes_of(own_, id_);
    return {window.width, window.height};
}

bool HostWindow::is_viewable() const {
    return attributes_of(own_, id_).map_state == IsViewable;
}

}  // namespace starwheel
