#pragma once

#include "window/window.h"

namespace starwheel {

// The program that has SDL opens the window. Except on Windows there is a second, which hands its
// arguments over to that one.
void remember_arguments(char** argv);
Failure open_window(const WindowRequest& request);

}  // namespace starwheel
