#include "window/host_window.h"

#include <X11/Xlib.h>

namespace starwheel {

HostWindow::HostWindow(uint64_t id) : connection_(XOpenDisplay(nullptr)), id_(id) {
    // The window may go at any time, which by default ends the program with a page of numbers.
    XSetErrorHandler([](::Display* /*connection*/, XErrorEvent* /*error*/) { return 0; });
}

HostWindow::~HostWindow() {
    if (connection_ != nullptr) XCloseDisplay(static_cast<::Display*>(connection_));
}

Size HostWindow::size() const {
    XWindowAttributes window{};
    const bool found =
        connection_ != nullptr &&
        XGetWindowAttributes(static_cast<::Display*>(connection_), id_, &window) != 0;
    return found ? Size{window.width, window.height} : Size{};
}

}  // namespace starwheel
