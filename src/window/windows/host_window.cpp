#include "window/host_window.h"

#include "platform/windows/system.h"

namespace starwheel {
namespace {

HWND as_window(uint64_t id) {
    return reinterpret_cast<HWND>(id);  // NOLINT(performance-no-int-to-ptr): it came as a number.
}

}  // namespace

// SDL can take over only a window of our own process, so this puts one inside the host's. Being
// disabled, it leaves the mouse and the keys to the host.
HostWindow::HostWindow(uint64_t id) : id_(id) {
    // The host may count in other pixels than we do.
    ::SetThreadDpiAwarenessContext(::GetWindowDpiAwarenessContext(as_window(id)));
    WNDCLASSW kind{};
    kind.lpfnWndProc = ::DefWindowProcW;
    kind.hInstance = ::GetModuleHandleW(nullptr);
    kind.lpszClassName = L"StarwheelPreview";
    ::RegisterClassW(&kind);
    RECT area{};
    if (::GetClientRect(as_window(id), &area) == 0) return;
    own_ =
        ::CreateWindowExW(0, kind.lpszClassName, L"", WS_CHILD | WS_VISIBLE | WS_DISABLED, 0, 0,
                          area.right, area.bottom, as_window(id), nullptr, kind.hInstance, nullptr);
}

HostWindow::~HostWindow() {
    ::DestroyWindow(static_cast<HWND>(own_));
}

void* HostWindow::drawable() const {
    return own_;
}

// The host ends a preview by destroying either window.
Size HostWindow::size() const {
    RECT area{};
    if (::IsWindow(as_window(id_)) != 0) ::GetClientRect(static_cast<HWND>(own_), &area);
    return {area.right, area.bottom};
}

bool HostWindow::is_viewable() const {
    return ::IsWindowVisible(as_window(id_)) != 0;
}

}  // namespace starwheel
