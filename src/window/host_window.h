#pragma once

#include <cstdint>

#include "base/size.h"

namespace starwheel {

// Another program's window.
class HostWindow {
public:
    explicit HostWindow(uint64_t id);
    HostWindow(const HostWindow&) = delete;
    HostWindow& operator=(const HostWindow&) = delete;
    ~HostWindow();

    // What SDL is to draw in.
    [[nodiscard]] void* drawable() const;
    // 0 x 0 if the window is gone.
    [[nodiscard]] Size size() const;
    // Whether it and all its parents are mapped.
    [[nodiscard]] bool is_viewable() const;

private:
    void* own_ = nullptr;  // A connection to the X server, or on Windows a window in the host's.
    uint64_t id_;
};

}  // namespace starwheel
