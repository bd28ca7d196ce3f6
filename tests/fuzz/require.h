#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/error.h"

namespace starwheel::fuzz {

inline void require(bool holds, const std::string& promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise.c_str());
    std::abort();
}

// Whether the input was taken. A refusal must have words, and none that drive a terminal.
template <class T>
bool accepted(const Result<T>& result) {
    if (result) return true;
    require(!result.error().message.empty(), "a refusal has a message");
    require(describe(result.error()).find('\x1b') == std::string::npos, "a message is printable");
    return false;
}

template <class T>
const T& required(const Result<T>& result, const std::string& promise) {
    require(bool(result), result ? promise : promise + ": " + describe(result.error()));
    return *result;
}

// Each fuzzer defines this.
void try_input(std::string_view input);

}  // namespace starwheel::fuzz
