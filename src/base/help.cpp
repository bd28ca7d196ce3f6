#include "base/help.h"

starwheel::Help::Help(const char* line) : text(line) {}
