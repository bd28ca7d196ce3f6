// Linked in place of base/help.cpp.
#include "base/help.h"

starwheel::Help::Help(const char* /*line*/) {}
